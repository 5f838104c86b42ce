#pragma once

#include <algorithm>

#include "simd/heads.hpp"
#include "simd/kernels.hpp"
#include "simd/maths.hpp"
#include "simd/products.hpp"

// The forward pass and back-propagation (Rumelhart, Hinton and Williams, 1986), on columns of rows.
// With a layer's weights W, inputs x, activation f and outputs y:
//   (1) y = f(W x)                      x ends with a 1, for the bias
//   (2) delta_below = slope_below W^T delta   delta is the loss's derivative by the net inputs
//   (3) gradient of W = the sum over the rows of delta x^T
namespace lasius::detail::LASIUS_ISA {

/// Where a layer's weights and columns are, in one pass.
struct LayerView {
  LayerView(const Pass& pass, std::size_t depth)
      : layer(pass.topology.layers[depth]),
        weights(pass.weights + layer.offset),
        inputs(depth == 0 ? pass.block.inputs : outputs_of(pass, depth - 1)),
        outputs(outputs_of(pass, depth)),
        ones(outputs + layer.units * pass.block.stride),
        deltas(ones + pass.block.stride) {}

  static float* outputs_of(const Pass& pass, std::size_t depth) {
    return pass.scratch + pass.topology.layers[depth].scratch_column * pass.block.stride;
  }

  const Layer& layer;
  const float* weights;
  const float* inputs;
  float* outputs;
  float* ones;
  float* deltas;
};

/// Rows that are taken through all layers while they are in the first-level cache.
struct Chunk {
  const Pass& pass;
  std::size_t begin;
  std::size_t end;
  std::size_t stride = pass.block.stride;

  /// Calls `body` with a few vectors of rows at a time: their count as a constant, and their first.
  template <class Body>
  void for_each_strip(const Body& body) const {
    for_strips(begin, end, body);
  }

  /// Sets each vector of `units` columns to `formula` of its offset. A strip's vectors are all
  /// computed before any is stored, so that their long chains of operations interleave.
  template <class Formula>
  void assign(float* columns, std::size_t units, const Formula& formula) const {
    for_each_strip([&](auto vectors, std::size_t row) {
      for (std::size_t at = row; at < units * stride; at += stride) {
        std::array<Floats, vectors> values;
        unroll<vectors>([&](auto v) { values[v] = formula(at + v * lanes); });
        unroll<vectors>([&](auto v) { values[v].store_aligned(columns + at + v * lanes); });
      }
    });
  }

  /// Replaces each net input by the value of its fraction. Dividing the widest vectors takes longer
  /// than all else in a unit, so there two units share a division.
  template <class FractionOf>
  void activate_by(const LayerView& view, const FractionOf& fraction_of) const {
    const std::size_t paired = lanes == widest_lanes ? view.layer.units / 2 * 2 : 0;
    for_each_strip([&](auto vectors, std::size_t row) {
      for (std::size_t unit = 0; unit < paired; unit += 2) {
        float* one = view.outputs + unit * stride + row;
        float* other = one + stride;
        std::array<std::array<Floats, 2>, vectors> values;
        unroll<vectors>([&](auto v) {
          values[v] =
              values_of(fraction_of(load(one + v * lanes)), fraction_of(load(other + v * lanes)));
        });
        unroll<vectors>([&](auto v) {
          values[v][0].store_aligned(one + v * lanes);
          values[v][1].store_aligned(other + v * lanes);
        });
      }
    });
    float* rest = view.outputs + paired * stride;
    assign(rest, view.layer.units - paired,
           [&](std::size_t at) { return fraction_of(load(rest + at)).value(); });
  }

  void activate(const LayerView& view) const {
    switch (view.layer.activation) {
      case Unit::logistic:
        return activate_by(view, [](const Floats& x) { return logistic_fraction(x); });
      case Unit::tanh: return activate_by(view, [](const Floats& x) { return tanh_fraction(x); });
      case Unit::relu:
        return assign(view.outputs, view.layer.units, [values = view.outputs](std::size_t at) {
          return xsimd::max(load(values + at), Floats(0.F));
        });
      case Unit::identity: return;
    }
  }

  /// Multiplies a layer's deltas by its units' slopes, which follow from their outputs y.
  void apply_slopes(const LayerView& view) const {
    const auto apply = [&, outputs = view.outputs, deltas = view.deltas](const auto& slope) {
      this->assign(deltas, view.layer.units,
                   [&](std::size_t at) { return load(deltas + at) * slope(load(outputs + at)); });
    };
    const Floats zero(0.F);
    const Floats one(1.F);
    switch (view.layer.activation) {
      case Unit::logistic: return apply([](const Floats& y) { return subtract_product(y, y, y); });
      case Unit::tanh: return apply([&](const Floats& y) { return subtract_product(one, y, y); });
      case Unit::relu:
        return apply([&](const Floats& y) { return xsimd::select(y > zero, one, zero); });
      case Unit::identity: return;
    }
  }

  /// Equation (1), for each layer.
  void forward() const {
    for (std::size_t depth = 0; depth < pass.topology.depth; ++depth) {
      const LayerView view(pass, depth);
      combine({.weights = view.weights,
               .unit_step = view.layer.inputs + 1,
               .term_step = 1,
               .biased = true,
               .in = view.inputs + begin,
               .terms = view.layer.inputs,
               .out = view.outputs + begin,
               .units = view.layer.units,
               .rows = end - begin,
               .stride = stride});
      activate(view);
    }
  }

  [[nodiscard]] Floats losses() const {
    const LayerView last(pass, pass.topology.depth - 1);
    Floats sum(0.F);
    for_each_strip([&](auto vectors, std::size_t row) {
      const OutputRows<vectors> rows{.outputs = last.outputs + row,
                                     .deltas = last.deltas + row,
                                     .units = last.layer.units,
                                     .stride = stride,
                                     .targets = pass.block.targets + row,
                                     .weights = pass.block.weights + row};
      sum += rows.apply(pass.topology.head);
    });
    return sum;
  }

  /// Equation (2), from the last layer down.
  void backward() const {
    for (std::size_t depth = pass.topology.depth - 1; depth > 0; --depth) {
      const LayerView view(pass, depth);
      const LayerView below(pass, depth - 1);
      combine({.weights = view.weights,
               .unit_step = 1,
               .term_step = view.layer.inputs + 1,
               .biased = false,
               .in = view.deltas + begin,
               .terms = view.layer.units,
               .out = below.deltas + begin,
               .units = below.layer.units,
               .rows = end - begin,
               .stride = stride});
      apply_slopes(below);
    }
  }
};

/// As many whole strips as the first-level cache holds, and at least one. A small network has so
/// little work in a strip that the CPU would otherwise wait for each layer's results.
inline std::size_t rows_a_chunk(const Topology& topology) {
  constexpr std::size_t cached_floats = 10'240;
  constexpr std::size_t strip_rows = tile_vectors * lanes;
  const Layer& first = topology.layers[0];
  const std::size_t columns = first.inputs + first.scratch_column + 2 * first.units;
  std::size_t rows = strip_rows;
  while (2 * rows * columns <= cached_floats) rows *= 2;
  return rows;
}

/// Equation (3), for each layer.
inline void accumulate_gradient(const Pass& pass) {
  const RowBlock& block = pass.block;
  for (std::size_t depth = 0; depth < pass.topology.depth; ++depth) {
    const LayerView view(pass, depth);
    correlate({.deltas = view.deltas,
               .units = view.layer.units,
               .in = view.inputs,
               .terms = view.layer.inputs + 1,
               .rows = block.rows,
               .stride = block.stride,
               .gradient = pass.gradient + view.layer.offset});
    if (depth + 1 == pass.topology.depth) return;
    for (std::size_t row = 0; row < block.rows; row += lanes) {
      Floats(1.F).store_aligned(view.ones + row);
    }
  }
}

inline double run_pass(const Pass& pass) {
  Floats losses(0.F);
  const std::size_t step = rows_a_chunk(pass.topology);
  for (std::size_t row = 0; row < pass.block.rows; row += step) {
    const Chunk chunk{pass, row, std::min(row + step, pass.block.rows)};
    chunk.forward();
    losses += chunk.losses();
    if (pass.gradient != nullptr) chunk.backward();
  }
  if (pass.gradient != nullptr) accumulate_gradient(pass);
  return sum_lanes(losses);
}

}  // namespace lasius::detail::LASIUS_ISA
