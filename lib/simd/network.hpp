#pragma once

#include <algorithm>

#include "simd/heads.hpp"
#include "simd/kernels.hpp"
#include "simd/maths.hpp"
#include "simd/products.hpp"

// The forward pass and back-propagation.
namespace lasius::detail::LASIUS_ISA {

/// A cursor over the layers. Scratch holds the last layer first: for each, its outputs, a column of
/// ones (the next layer's bias input), its deltas and a spare column.
class Layer {
 public:
  static Layer first(const Pass& pass) {
    std::size_t columns = 0;
    for (std::size_t i = 2; i <= pass.topology.depth; ++i) {
      columns += 2 * (pass.topology.widths[i] + 1);
    }
    return {pass, 0, 0, pass.scratch + columns * pass.block.stride};
  }

  [[nodiscard]] Layer next() const {
    return {*pass_, index_ + 1, offset_ + units() * (terms() + 1), outputs_ - area(width(2))};
  }
  [[nodiscard]] Layer previous() const {
    const std::size_t below = pass_->topology.widths[index_ - 1];
    return {*pass_, index_ - 1, offset_ - terms() * (below + 1), outputs_ + area(units())};
  }

  [[nodiscard]] bool is_first() const { return index_ == 0; }
  [[nodiscard]] bool is_last() const { return index_ + 1 == pass_->topology.depth; }
  [[nodiscard]] std::size_t terms() const { return width(0); }
  [[nodiscard]] std::size_t units() const { return width(1); }
  [[nodiscard]] const float* weights() const { return pass_->weights + offset_; }
  [[nodiscard]] float* gradient() const { return pass_->gradient + offset_; }
  [[nodiscard]] const float* inputs() const {
    return is_first() ? pass_->block.inputs : outputs_ + area(units());
  }
  [[nodiscard]] float* outputs() const { return outputs_; }
  [[nodiscard]] float* ones() const { return outputs_ + units() * pass_->block.stride; }
  [[nodiscard]] float* deltas() const { return ones() + pass_->block.stride; }

 private:
  Layer(const Pass& pass, std::size_t index, std::size_t offset, float* outputs)
      : pass_(&pass), index_(index), offset_(offset), outputs_(outputs) {}

  [[nodiscard]] std::size_t width(std::size_t above) const {
    return pass_->topology.widths[index_ + above];
  }
  [[nodiscard]] std::size_t area(std::size_t units) const {
    return 2 * (units + 1) * pass_->block.stride;
  }

  const Pass* pass_;
  std::size_t index_;
  std::size_t offset_;
  float* outputs_;
};

/// A few vectors of rows, taken through all layers while they are in the first-level cache.
template <std::size_t Vectors>
struct Chunk {
  const Pass& pass;
  std::size_t row;
  std::size_t stride = pass.block.stride;

  /// Sets each vector of `units` columns to `formula` of its offset. A column's vectors are all
  /// computed before any is stored, so that their long chains of operations interleave.
  template <class Formula>
  void assign(float* columns, std::size_t units, const Formula& formula) const {
    for (std::size_t at = row, end = row + units * stride; at < end; at += stride) {
      std::array<Floats, Vectors> values;
      unroll<Vectors>([&](auto v) { values[v] = formula(at + v * lanes); });
      unroll<Vectors>([&](auto v) { values[v].store_aligned(columns + at + v * lanes); });
    }
  }

  void activate(const Layer& layer, Unit unit) const {
    const auto apply = [&, values = layer.outputs()](const auto& function) {
      assign(values, layer.units(), [&](std::size_t at) { return function(load(values + at)); });
    };
    switch (unit) {
      case Unit::logistic: return apply([](const Floats& x) { return logistic(x); });
      case Unit::tanh: return apply([](const Floats& x) { return hyperbolic_tangent(x); });
      case Unit::relu: return apply([](const Floats& x) { return xsimd::max(x, Floats(0.F)); });
    }
  }

  /// Multiplies a layer's deltas by its units' slopes, which follow from their outputs y.
  void apply_slopes(const Layer& layer) const {
    const auto apply = [&, outputs = layer.outputs(), deltas = layer.deltas()](const auto& slope) {
      assign(deltas, layer.units(),
             [&](std::size_t at) { return load(deltas + at) * slope(load(outputs + at)); });
    };
    const Floats zero(0.F);
    const Floats one(1.F);
    switch (pass.topology.unit) {
      case Unit::logistic: return apply([](const Floats& y) { return multiply_add(-y, y, y); });
      case Unit::tanh: return apply([&](const Floats& y) { return multiply_add(-y, y, one); });
      case Unit::relu:
        return apply([&](const Floats& y) { return xsimd::select(y > zero, one, zero); });
    }
  }

  /// Leaves `layer` at the last one.
  void forward(Layer& layer) const {
    while (true) {
      combine<Vectors>({layer.weights(), layer.terms() + 1, 1, true, layer.inputs() + row,
                        layer.terms(), layer.outputs() + row, layer.units(), stride});
      if (layer.is_last()) break;
      activate(layer, pass.topology.unit);
      layer = layer.next();
    }
    if (pass.topology.head == Head::logistic_squared) activate(layer, Unit::logistic);
  }

  [[nodiscard]] Floats losses(const Layer& last) const {
    return OutputRows<Vectors>{
        last.outputs() + row,     last.deltas() + row,     last.units(), stride,
        pass.block.targets + row, pass.block.weights + row}
        .apply(pass.topology.head);
  }

  void backward(Layer layer) const {
    while (!layer.is_first()) {
      const Layer below = layer.previous();
      combine<Vectors>({layer.weights(), 1, layer.terms() + 1, false, layer.deltas() + row,
                        layer.units(), below.deltas() + row, below.units(), stride});
      apply_slopes(below);
      layer = below;
    }
  }
};

inline void accumulate_gradient(const Pass& pass) {
  const RowBlock& block = pass.block;
  for (Layer layer = Layer::first(pass);; layer = layer.next()) {
    correlate({layer.deltas(), layer.units(), layer.inputs(), layer.terms() + 1, block.rows,
               block.stride, layer.gradient()});
    if (layer.is_last()) return;
    for (std::size_t row = 0; row < block.rows; row += lanes) {
      Floats(1.F).store_aligned(layer.ones() + row);
    }
  }
}

inline double run_pass(const Pass& pass) {
  const Layer first = Layer::first(pass);
  Floats losses(0.F);
  for (std::size_t row = 0; row < pass.block.rows; row += tile_vectors * lanes) {
    with_constant<tile_vectors>((pass.block.rows - row) / lanes, [&](auto vectors) {
      const Chunk<vectors> chunk{pass, row};
      Layer layer = first;
      chunk.forward(layer);
      losses += chunk.losses(layer);
      if (pass.gradient != nullptr) chunk.backward(layer);
    });
  }
  if (pass.gradient != nullptr) accumulate_gradient(pass);
  return sum_lanes(losses);
}

}  // namespace lasius::detail::LASIUS_ISA
