#pragma once

#include <algorithm>
#include <array>

#include "simd/batch_view.hpp"
#include "simd/row_products.hpp"

// AdamW (Loshchilov and Hutter, 2019) on one block of a look-up network's weights. A block sums its
// gradient over the rows in their order, and is updated while that is in the first-level cache.
namespace lasius::detail::LASIUS_ISA {

/// 1 / sqrt(x) within 3.5%, by halving the exponent (Lomont, 2003). That is close enough for the
/// size of a step, and unlike the CPU's own estimate, it is the same on every make.
inline Floats rough_inverse_root(const Floats& x) {
  return reinterpret<float>(Words(0x5f375a86U) - (reinterpret<std::uint32_t>(x) >> 1));
}

class BlockDescent {
 public:
  BlockDescent(const LookupStep& step, const WeightBlock& block, float* scratch)
      : step_(step),
        block_(block),
        view_{step.topology, step.batch},
        scratch_(scratch),
        weights_(step.weights),
        means_(step.means),
        squares_(step.squares),
        rows_(step.batch.size),
        width_(view_.table_width()),
        rate_(step.rate * block.rate),
        kept_(1 - step.shrinkage * block.decay),
        mean_gain_(step.mean_gain),
        square_gain_(step.square_gain) {}

  void run() const {
    switch (block_.kind) {
      case WeightBlock::Kind::curve: return descend_curve();
      case WeightBlock::Kind::labels: return descend_labels();
      case WeightBlock::Kind::terms: return descend_terms();
      case WeightBlock::Kind::inputs: return descend_inputs();
      case WeightBlock::Kind::biases: return descend_biases();
      case WeightBlock::Kind::outputs: return descend_outputs();
    }
  }

 private:
  /// Updates both means at this offset, and returns mean / sqrt(mean square).
  [[nodiscard]] Floats direction(std::size_t at, const Floats& gradient) const {
    constexpr float epsilon_squared = 1e-14F;
    const Floats old_mean = load(means_ + at);
    const Floats old_square = load(squares_ + at);
    const Floats mean = multiply_add(mean_gain_, gradient - old_mean, old_mean);
    const Floats excess = multiply_add(gradient, gradient, -old_square);
    const Floats square = multiply_add(square_gain_, excess, old_square);
    mean.store_aligned(means_ + at);
    square.store_aligned(squares_ + at);
    return mean * rough_inverse_root(square + epsilon_squared);
  }

  void move(std::size_t at, const Floats& change) const {
    multiply_add(load(weights_ + at), kept_, change).store_aligned(weights_ + at);
  }

  void update(std::size_t offset, const float* gradient, std::size_t count, float rate) const {
    for (std::size_t w = 0; w < count; w += lanes) {
      move(offset + w, direction(offset + w, load(gradient + w)) * -rate);
    }
  }

  /// Adds the deltas of some rows that lie between the same two knots to the sums of both.
  template <std::size_t Vectors>
  void sum_segment(std::size_t first_row, const std::uint8_t* rows, std::size_t count,
                   std::size_t column, float* below) const {
    const std::size_t stride = view_.cells_a_row();
    const float* fractions = step_.batch.fractions + first_row * stride + block_.index;
    const float* deltas = view_.deltas(step_.topology.layers[0], first_row) + column;
    const bool interpolated = block_.index < step_.examples.interpolated;
    std::array<Floats, Vectors> whole;
    std::array<Floats, Vectors> upper;
    unroll<Vectors>([&](auto v) { whole[v] = upper[v] = Floats(0.F); });
    for (std::size_t i = 0; i < count; ++i) {
      const Floats fraction(interpolated ? fractions[rows[i] * stride] : 0.F);
      unroll<Vectors>([&](auto v) {
        const Floats delta = in_register(load(deltas + rows[i] * width_ + v * lanes));
        whole[v] += delta;
        upper[v] = multiply_add(delta, fraction, upper[v]);
      });
    }
    unroll<Vectors>([&](auto v) {
      float* sum = below + column + v * lanes;
      (load(sum) + (whole[v] - upper[v])).store_aligned(sum);
      (load(sum + width_) + upper[v]).store_aligned(sum + width_);
    });
  }

  /// Leaves the gradient of a curve's rows in the scratch. The batch's rows are first grouped by
  /// the knot below them, so that their sums stay in registers.
  void sum_curve_gradient() const {
    const std::size_t segments = block_.end - block_.begin + 1;  // the last is for gaps
    const std::size_t floats = (segments + 1) * width_;
    for (std::size_t at = 0; at < floats; at += lanes) Floats(0.F).store_aligned(scratch_ + at);
    auto* groups = reinterpret_cast<std::uint8_t*>(scratch_ + floats);
    std::uint8_t* counts = groups + segments * grouped_rows;
    const std::size_t stride = view_.cells_a_row();
    const std::size_t first_knot = block_.begin;
    for (std::size_t first = 0; first < rows_; first += grouped_rows) {
      const std::int32_t* cells = step_.batch.cells + first * stride + block_.index;
      const std::size_t count = rows_ - first < grouped_rows ? rows_ - first : grouped_rows;
      __builtin_memset(counts, 0, segments);
      for (std::size_t row = 0; row < count; ++row) {
        const std::size_t k = cells[row * stride] - first_knot;
        groups[k * grouped_rows + counts[k]++] = static_cast<std::uint8_t>(row);
      }
      for_each_slice<vector_registers / 4>(width_, [&](auto vectors, std::size_t column) {
        for (std::size_t k = 0; k < segments; ++k) {
          if (counts[k] == 0) continue;
          sum_segment<vectors>(first, groups + k * grouped_rows, counts[k], column,
                               scratch_ + k * width_);
        }
      });
    }
  }

  /// Adam does not see a curve's rows T, but a slope s and an increment u_j above each knot j:
  ///   T_k = s line_k + sum over j < k of u_j - sum over all j of upper_share_j u_j
  /// So a step at one knot moves all above it, and the curve stays centred. The slope's means are
  /// kept in the place of the last knot, which has no increment.
  template <std::size_t Vectors>
  void update_knots(std::size_t column) const {
    using Slice = std::array<Floats, Vectors>;
    const std::size_t knots = block_.end - block_.begin;
    const float* rates = step_.guide.rates + block_.begin;
    const float* lines = step_.guide.lines + block_.begin;
    const float* upper_shares = step_.guide.upper_shares + block_.begin;
    const std::size_t first = block_.begin * width_ + column;
    float* sums = scratch_ + column;

    Slice total;
    Slice slope;
    unroll<Vectors>([&](auto v) { total[v] = slope[v] = Floats(0.F); });
    for (std::size_t k = 0; k < knots; ++k) {
      unroll<Vectors>([&](auto v) {
        const Floats gradient = load(sums + k * width_ + v * lanes);
        total[v] += gradient;
        slope[v] = multiply_add(gradient, Floats(lines[k]), slope[v]);
      });
    }

    // Each knot's gradient gives way to the step of its increment.
    Slice above = total;
    Slice change;
    unroll<Vectors>([&](auto v) { change[v] = Floats(0.F); });
    for (std::size_t k = 0; k + 1 < knots; ++k) {
      const Floats share(-upper_shares[k]);
      const Floats rate(-rate_ * rates[k]);
      unroll<Vectors>([&](auto v) {
        const std::size_t at = k * width_ + v * lanes;
        above[v] -= load(sums + at);
        const Floats step = direction(first + at, multiply_add(share, total[v], above[v])) * rate;
        change[v] = multiply_add(share, step, change[v]);
        step.store_aligned(sums + at);
      });
    }

    const std::size_t last = knots - 1;
    unroll<Vectors>([&](auto v) {
      slope[v] = direction(first + last * width_ + v * lanes, slope[v]) * (-rate_ * rates[last]);
    });
    for (std::size_t k = 0; k < knots; ++k) {
      const Floats line(lines[k]);
      unroll<Vectors>([&](auto v) {
        const std::size_t at = k * width_ + v * lanes;
        move(first + at, multiply_add(slope[v], line, change[v]));
        change[v] += load(sums + at);
      });
    }
  }

  void descend_curve() const {
    const std::size_t knots = block_.end - block_.begin;
    sum_curve_gradient();
    for_each_slice<vector_registers / 8>(
        width_, [&](auto vectors, std::size_t column) { update_knots<vectors>(column); });
    const float gap_rate = rate_ * step_.guide.rates[block_.end];
    if (gap_rate > 0) update(block_.end * width_, scratch_ + knots * width_, width_, gap_rate);
  }

  /// Updates only the table rows that the batch has used. `for_each_use` calls its argument with
  /// the batch's row, the table's row, and the factor.
  template <class Uses>
  void descend_used_rows(const Uses& for_each_use) const {
    const float* deltas = view_.deltas(step_.topology.layers[0]);
    float* gradients = step_.table_gradient;
    std::uint8_t* touched = step_.touched;
    for_each_use([&](std::size_t row, std::size_t table_row, float factor) {
      float* gradient = gradients + table_row * width_;
      for (std::size_t unit = 0; unit < width_; unit += lanes) {
        const Floats delta = load(deltas + row * width_ + unit);
        multiply_add(delta, Floats(factor), load(gradient + unit)).store_aligned(gradient + unit);
      }
      touched[table_row] = 1;
    });
    for_each_use([&](std::size_t /*row*/, std::size_t table_row, float /*factor*/) {
      if (touched[table_row] == 0) return;
      touched[table_row] = 0;
      const Floats rate(-rate_ * step_.guide.rates[table_row]);
      for (std::size_t at = table_row * width_; at < (table_row + 1) * width_; at += lanes) {
        move(at, direction(at, load(gradients + at)) * rate);
        Floats(0.F).store_aligned(gradients + at);
      }
    });
  }

  void descend_labels() const {
    const std::size_t stride = view_.cells_a_row();
    const std::int32_t* cells = step_.batch.cells + block_.index;
    descend_used_rows([&](const auto& use) {
      for (std::size_t row = 0; row < rows_; ++row) use(row, cells[row * stride], 1.F);
    });
  }

  void descend_terms() const {
    const LookupRows& examples = step_.examples;
    descend_used_rows([&](const auto& use) {
      for (std::size_t row = 0; row < rows_; ++row) {
        const std::size_t* starts = examples.term_starts + step_.batch.rows[row];
        for (std::size_t term = starts[0]; term < starts[1]; ++term) {
          const std::size_t table_row = examples.term_rows[term];
          if (table_row < block_.begin || table_row >= block_.end) continue;
          use(row, table_row, examples.term_values[term]);
        }
      }
    });
  }

  void descend_inputs() const {
    const RowLayer& below = step_.topology.layers[block_.index - 1];
    const RowLayer& layer = step_.topology.layers[block_.index];
    const std::size_t inputs = block_.end - block_.begin;
    multiply({.left = view_.outputs(below) + block_.begin,
              .left_row_step = 1,
              .left_inner_step = below.width,
              .right = view_.deltas(layer),
              .start = nullptr,
              .result = scratch_,
              .rows = inputs,
              .inner = rows_,
              .width = layer.width});
    const std::size_t offset = layer.offset + block_.begin * layer.width;
    update(offset, scratch_, inputs * layer.width, rate_);

    float* transposed = step_.transposed + layer.transposed + block_.begin;
    const float* weights = weights_ + offset;
    const std::size_t width = layer.width;
    for (std::size_t unit = 0; unit < layer.units; ++unit, transposed += below.width) {
      for (std::size_t input = 0; input < inputs; ++input) {
        transposed[input] = weights[input * width + unit];
      }
    }
  }

  void descend_biases() const {
    const RowLayer& layer = step_.topology.layers[block_.index];
    constexpr float one = 1;
    multiply({.left = &one,
              .left_row_step = 0,
              .left_inner_step = 0,
              .right = view_.deltas(layer),
              .start = nullptr,
              .result = scratch_,
              .rows = 1,
              .inner = rows_,
              .width = layer.width});
    update(layer.offset + layer.inputs * layer.width, scratch_, layer.width, rate_);
  }

  void descend_outputs() const {
    const RowLayer& layer = view_.last_layer();
    const std::size_t outputs = block_.end - block_.begin;
    multiply({.left = view_.delta_column(block_.begin),
              .left_row_step = step_.batch.capacity,
              .left_inner_step = 1,
              .right = view_.outputs(layer),
              .start = nullptr,
              .result = scratch_,
              .rows = outputs,
              .inner = rows_,
              .width = layer.width});
    const std::size_t offset = step_.topology.output_offset + block_.begin * layer.width;
    update(offset, scratch_, outputs * layer.width, rate_);

    for (std::size_t output = 0; output < whole_vectors(outputs); ++output) {
      Floats sum(0.F);
      for (std::size_t row = 0; output < outputs && row < rows_; row += lanes) {
        sum += load(view_.delta_column(block_.begin + output) + row);
      }
      scratch_[output] = sum_lanes(sum);
    }
    for (std::size_t output = 0; output < outputs; output += lanes) {
      const std::size_t at = view_.output_biases() + block_.begin + output;
      const Floats change = direction(at, load(scratch_ + output)) * -rate_;
      (load(weights_ + at) + change).store_aligned(weights_ + at);
    }
  }

  const LookupStep& step_;
  const WeightBlock& block_;
  BatchView view_;
  // Copies, which the compiler need not load again after each store.
  float* scratch_;
  float* weights_;
  float* means_;
  float* squares_;
  std::size_t rows_;
  std::size_t width_;
  float rate_;
  Floats kept_;
  Floats mean_gain_;
  Floats square_gain_;
};

inline void run_lookup_step(const LookupStep& step, const WeightBlock& block, float* scratch) {
  BlockDescent(step, block, scratch).run();
}

inline void move_average(float* average, const float* values, std::size_t count, float gain) {
  for (std::size_t at = 0; at < count; at += lanes) {
    const Floats old = load(average + at);
    multiply_add(Floats(gain), load(values + at) - old, old).store_aligned(average + at);
  }
}

}  // namespace lasius::detail::LASIUS_ISA
