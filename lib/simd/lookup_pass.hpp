#pragma once

#include <algorithm>
#include <array>

#include "simd/batch_view.hpp"
#include "simd/heads.hpp"
#include "simd/noise.hpp"
#include "simd/row_products.hpp"
#include "simd/row_units.hpp"

// The forward pass and back-propagation of a look-up network. With a table T, a feature at the
// position k + f adds (1 - f) T[k] + f T[k + 1] to the first layer's net inputs. That is a dense
// layer on a piecewise-linear encoding (Gorishniy, Rubachev and Babenko, 2022).
namespace lasius::detail::LASIUS_ISA {

class LookupShard {
 public:
  explicit LookupShard(const LookupPass& pass)
      : pass_(pass),
        view_{pass.topology, pass.batch},
        begin_(pass.begin),
        end_(whole_vectors(pass.end)) {}

  void forward() const {
    for (std::size_t row = begin_; row < end_; ++row) decode(row);
    for_each_slice<slice_vectors>(view_.table_width(), [&](auto vectors, std::size_t column) {
      for (std::size_t row = begin_; row < end_; ++row) {
        if (column == 0) prefetch(row);
        look_up<vectors>(row, column);
      }
    });
    for (std::size_t depth = 0; depth < pass_.topology.depth; ++depth) {
      if (depth > 0) feed_forward(pass_.topology.layers[depth - 1], pass_.topology.layers[depth]);
      activate(pass_.topology.layers[depth]);
      if (pass_.dropout > 0) drop_units(pass_.topology.layers[depth], depth);
    }
  }

  /// Leaves the network's outputs and their deltas.
  [[nodiscard]] Floats losses() const {
    Floats sum(0.F);
    for (std::size_t row = begin_; row < end_; row += lanes) {
      for (std::size_t output = 0; output < pass_.topology.outputs; ++output) {
        net_inputs(output, row).store_aligned(view_.output_column(output) + row);
      }
      sum += head(row).apply(pass_.topology.head);
    }
    return sum;
  }

  /// delta = slope (W^T delta above). The forward pass has left the slopes in the deltas' place.
  void backward() const {
    const LookupTopology& topology = pass_.topology;
    for (std::size_t depth = topology.depth; depth-- > 0;) {
      const RowLayer& layer = topology.layers[depth];
      RowProduct product{.left = view_.delta_column(0) + begin_,
                         .left_row_step = 1,
                         .left_inner_step = pass_.batch.capacity,
                         .right = pass_.weights + topology.output_offset,
                         .start = nullptr,
                         .result = view_.deltas(layer, begin_),
                         .rows = end_ - begin_,
                         .inner = topology.outputs,
                         .width = layer.width,
                         .multiplies_result = true};
      if (depth + 1 < topology.depth) {
        const RowLayer& above = topology.layers[depth + 1];
        product.left = view_.deltas(above, begin_);
        product.left_row_step = above.width;
        product.left_inner_step = 1;
        product.right = pass_.transposed + above.transposed;
        product.inner = above.units;
      }
      multiply(product);
    }
  }

 private:
  /// Padding repeats the batch's last row, with a weight of 0.
  [[nodiscard]] std::size_t example_at(std::size_t row) const {
    return pass_.batch.rows[std::min(row, pass_.batch.size - 1)];
  }

  /// A batch's rows lie all over a long table, so they are asked for a shard ahead.
  void prefetch(std::size_t row) const {
    constexpr std::size_t positions_a_line = 32;
    const LookupRows& examples = pass_.examples;
    const std::size_t features = pass_.topology.features;
    const std::size_t example = example_at(row + (end_ - begin_));
    __builtin_prefetch(examples.targets + example);
    __builtin_prefetch(examples.weights + example);
    for (std::size_t feature = 0; feature < features; feature += positions_a_line) {
      __builtin_prefetch(examples.positions + example * features + feature);
    }
    __builtin_prefetch(examples.positions + (example + 1) * features);
  }

  /// Splits a row's positions into table rows and fractions.
  void decode(std::size_t row) const {
    const LookupRows& examples = pass_.examples;
    const std::size_t features = pass_.topology.features;
    const std::size_t example = example_at(row);
    view_.targets()[row] = examples.targets[example];
    view_.shares()[row] = row < pass_.batch.size ? examples.weights[example] : 0;
    for (std::size_t feature = 0; feature < features; feature += lanes) {
      using Counts [[gnu::vector_size(lanes * sizeof(std::uint16_t))]] = std::uint16_t;
      using WideCounts [[gnu::vector_size(lanes * sizeof(std::int32_t))]] = std::int32_t;
      Counts counts;
      __builtin_memcpy(&counts, examples.positions + example * features + feature, sizeof counts);
      const WideCounts wide = __builtin_convertvector(counts, WideCounts);
      const Floats positions = Floats(__builtin_convertvector(wide, Floats::register_type)) *
                               Floats::load_unaligned(examples.units + feature);
      const Vector<std::int32_t> whole = xsimd::to_int(positions);
      const std::size_t cell = row * view_.cells_a_row() + feature;
      (whole + load(pass_.topology.first_rows + feature)).store_aligned(pass_.batch.cells + cell);
      (positions - xsimd::to_float(whole)).store_aligned(pass_.batch.fractions + cell);
    }
  }

  template <std::size_t Vectors>
  void look_up(std::size_t row, std::size_t column) const {
    const RowLayer& layer = pass_.topology.layers[0];
    const LookupRows& examples = pass_.examples;
    const float* table = pass_.weights + column;
    const std::int32_t* cells = pass_.batch.cells + row * view_.cells_a_row();
    const float* fractions = pass_.batch.fractions + row * view_.cells_a_row();
    const std::size_t width = layer.width;

    std::array<Floats, Vectors> sums;
    unroll<Vectors>([&](auto v) { sums[v] = load(table + layer.offset + v * lanes); });
    for (std::size_t feature = 0; feature < examples.interpolated; ++feature) {
      const float* knot = table + cells[feature] * width;
      const Floats fraction(fractions[feature]);
      unroll<Vectors>([&](auto v) {
        const Floats below = in_register(load(knot + v * lanes));
        sums[v] += multiply_add(fraction, load(knot + width + v * lanes) - below, below);
      });
    }
    for (std::size_t feature = examples.interpolated; feature < pass_.topology.features;
         ++feature) {
      const float* chosen = table + cells[feature] * width;
      unroll<Vectors>([&](auto v) { sums[v] += load(chosen + v * lanes); });
    }
    if (examples.term_starts != nullptr) {
      const std::size_t* starts = examples.term_starts + example_at(row);
      for (std::size_t term = starts[0]; term < starts[1]; ++term) {
        const float* chosen = table + examples.term_rows[term] * width;
        const Floats value(examples.term_values[term]);
        unroll<Vectors>(
            [&](auto v) { sums[v] = multiply_add(value, load(chosen + v * lanes), sums[v]); });
      }
    }
    float* net = view_.outputs(layer, row) + column;
    unroll<Vectors>([&](auto v) { sums[v].store_aligned(net + v * lanes); });
  }

  void feed_forward(const RowLayer& below, const RowLayer& layer) const {
    const float* weights = pass_.weights + layer.offset;
    multiply({.left = view_.outputs(below, begin_),
              .left_row_step = below.width,
              .left_inner_step = 1,
              .right = weights,
              .start = weights + layer.inputs * layer.width,
              .result = view_.outputs(layer, begin_),
              .rows = end_ - begin_,
              .inner = layer.inputs,
              .width = layer.width});
  }

  void activate(const RowLayer& layer) const {
    float* outputs = view_.outputs(layer, begin_);
    float* slopes = view_.deltas(layer, begin_);
    const std::size_t count = (end_ - begin_) * layer.width;
    with_row_unit(pass_.topology.unit, [&](const auto& function) {
      for (std::size_t at = 0; at < count; at += lanes) {
        const ValueAndSlope unit = function(load(outputs + at));
        unit.value.store_aligned(outputs + at);
        unit.slope.store_aligned(slopes + at);
      }
    });
    // Padding must give 0, or the output layer would learn to use it.
    for (std::size_t unit = layer.units; unit < layer.width; ++unit) {
      for (std::size_t at = unit; at < count; at += layer.width) outputs[at] = 0;
    }
  }

  /// Inverted dropout (Srivastava and others, 2014). Each lane draws from a xorshift generator
  /// (Marsaglia, 2003), which is much cheaper than the cipher that seeds it.
  void drop_units(const RowLayer& layer, std::size_t depth) const {
    float* outputs = view_.outputs(layer, begin_);
    float* slopes = view_.deltas(layer, begin_);
    const Floats chance(pass_.dropout);
    const Floats gain(1 / (1 - pass_.dropout));
    Words bits = threefry(pass_.dropout_key + depth, counting_from(begin_))[0] | Words(1U);
    const std::size_t count = (end_ - begin_) * layer.width;
    for (std::size_t at = 0; at < count; at += lanes) {
      bits = bits ^ (bits << 13);
      bits = bits ^ (bits >> 17);
      bits = bits ^ (bits << 5);
      const Floats factor = add_where(to_uniform(bits) >= chance, Floats(0.F), gain);
      (load(outputs + at) * factor).store_aligned(outputs + at);
      (load(slopes + at) * factor).store_aligned(slopes + at);
    }
  }

  /// The net inputs of one output, for a vector of rows.
  [[nodiscard]] Floats net_inputs(std::size_t output, std::size_t row) const {
    const RowLayer& layer = view_.last_layer();
    const float* weights = pass_.weights + pass_.topology.output_offset + output * layer.width;
    const float* hidden = view_.outputs(layer, row);
    std::array<Floats, lanes> sums;
    unroll<lanes>([&](auto r) { sums[r] = Floats(0.F); });
    for (std::size_t unit = 0; unit < layer.width; unit += lanes) {
      const Floats weight = load(weights + unit);
      unroll<lanes>([&](auto r) {
        sums[r] = multiply_add(weight, load(hidden + r * layer.width + unit), sums[r]);
      });
    }
    return sum_each(sums.data()) + pass_.weights[view_.output_biases() + output];
  }

  [[nodiscard]] OutputRows<1> head(std::size_t row) const {
    return {.outputs = view_.output_column(0) + row,
            .deltas = view_.delta_column(0) + row,
            .units = pass_.topology.outputs,
            .stride = pass_.batch.capacity,
            .targets = view_.targets() + row,
            .weights = view_.shares() + row};
  }

  const LookupPass& pass_;
  BatchView view_;
  std::size_t begin_;
  std::size_t end_;
};

inline double run_lookup_pass(const LookupPass& pass) {
  const LookupShard shard(pass);
  shard.forward();
  const Floats losses = shard.losses();
  if (pass.transposed != nullptr) shard.backward();
  return sum_lanes(losses);
}

}  // namespace lasius::detail::LASIUS_ISA
