#pragma once

#include <array>
#include <cstdint>

#include "simd/kernels.hpp"
#include "simd/maths.hpp"

namespace lasius::detail::LASIUS_ISA {

/// The gradient and the curvature of a loss with one score.
inline std::array<Floats, 2> derivatives_of(Head head, const Floats& score, const Floats& target) {
  // The absolute loss has no curvature, so it gets that of reweighted least squares.
  constexpr float corner = 0.05F;
  constexpr float largest_logarithm = 30;
  if (head == Head::linear_squared) return {score - target, Floats(1.F)};
  if (head == Head::linear_absolute) {
    const Floats curvature = Floats(1.F) / xsimd::max(xsimd::abs(score - target), Floats(corner));
    return {(score - target) * curvature, curvature};
  }
  if (head == Head::linear_poisson) {
    const Floats mean = exponential(within(score, largest_logarithm));
    return {mean - target, mean};
  }
  if (head == Head::linear_gamma || head == Head::linear_tweedie) {
    const float power = head == Head::linear_gamma ? 2 : head.power;
    const Floats log_mean = within(score, largest_logarithm);
    const Floats of_mean = exponential(log_mean * (2 - power));
    const Floats of_both = target * exponential(log_mean * (1 - power));
    // With this curvature, a step is near log(target / mean) on either side of the target.
    return {of_mean - of_both, (of_mean + of_both) * 0.5F};
  }
  const Floats chance = logistic(score);
  return {chance - target, chance - chance * chance};
}

inline void softmax_gradients(const TreeGradients& job) {
  constexpr float least_logarithm = -40;
  for (std::size_t row = 0; row < job.count; row += lanes) {
    const std::size_t end = job.width * job.stride;
    Floats largest = load(job.scores + row);
    for (std::size_t at = row; at < end; at += job.stride)
      largest = xsimd::max(largest, load(job.scores + at));
    Floats total(0.F);
    for (std::size_t at = row; at < end; at += job.stride) {
      const Floats odds =
          exponential(xsimd::max(load(job.scores + at) - largest, Floats(least_logarithm)));
      odds.store_aligned(job.gradients + at);
      total += odds;
    }
    const Floats inverse = Floats(1.F) / total;
    const Floats weight = load(job.weights + row);
    for (std::size_t k = 0; k < job.width; ++k) {
      const std::size_t at = k * job.stride + row;
      const Floats chance = load(job.gradients + at) * inverse;
      const auto is_target = load(job.targets + row) == Floats(static_cast<float>(k));
      (weight * add_where(is_target, chance, Floats(-1.F))).store_aligned(job.gradients + at);
      (weight * (chance - chance * chance)).store_aligned(job.curvatures + at);
    }
  }
}

inline void tree_gradients(const TreeGradients& given) {
  const TreeGradients job = given;  // which stores cannot alias
  if (job.width > 1) softmax_gradients(job);
  for (std::size_t row = 0; job.width == 1 && row < job.count; row += lanes) {
    const auto [gradient, curvature] =
        derivatives_of(job.head, load(job.scores + row), load(job.targets + row));
    const Floats weight = load(job.weights + row);
    (weight * gradient).store_aligned(job.gradients + row);
    (weight * curvature).store_aligned(job.curvatures + row);
  }
  for (std::size_t k = 0; k < job.width; ++k) {
    Floats size(0.F);
    for (std::size_t row = 0; row < job.count; row += lanes)
      size += xsimd::abs(load(job.gradients + k * job.stride + row));
    job.sizes[k] = sum_lanes(size);
  }
}

template <std::size_t Columns>
std::size_t sample_columns(const TreeSampling job) {
  std::size_t taken = 0;
  for (std::size_t first = 0; first < job.count; first += tree_row_unit) {
    alignas(Floats) std::array<float, tree_row_unit> factors;
    alignas(Floats) std::array<float, tree_row_unit> eligible;
    for (std::size_t i = 0; i < tree_row_unit; ++i)
      eligible[i] = job.roles[first + i] == 0 ? 1.F : 0.F;
    std::uint64_t drawn = 0;
    for (std::size_t i = 0; i < tree_row_unit; i += lanes) {
      Floats size(0.F);
      unroll<Columns>([&](auto c) { size += xsimd::abs(load(job.gradients[c] + first + i)); });
      const Floats chance = xsimd::min(size * job.slope + job.floor, Floats(1.F));
      const Floats uniform = Floats::load_unaligned(job.uniforms + first + i);
      drawn |= std::uint64_t{lane_bits(uniform < chance * load(&eligible[i]))} << i;
      (Floats(1.F) / chance).store_aligned(&factors[i]);
    }
    for (; drawn != 0; drawn &= drawn - 1, ++taken) {
      const auto i = static_cast<std::size_t>(__builtin_ctzll(drawn));
      float* derivatives = job.derivatives + taken * (Columns + 1);
      float curvature = 0;
      unroll<Columns>([&](auto c) {
        derivatives[c] = factors[i] * job.gradients[c][first + i];
        curvature += job.curvatures[c][first + i];
      });
      derivatives[Columns] = factors[i] * curvature * (1.F / Columns);
      job.rows[taken] = static_cast<std::uint32_t>(job.first_row + first + i);
    }
  }
  return taken;
}

inline std::size_t sample_rows(const TreeSampling& job) {
  return job.columns == 1 ? sample_columns<1>(job) : sample_columns<3>(job);
}

using FourFloats [[gnu::vector_size(16)]] = float;
using TwoDoubles [[gnu::vector_size(16)]] = double;

/// Adds a cell of 2 or 4 floats, some gradients and their curvature, in one instruction.
template <std::size_t Width>
void add_cell(float* sums, const float* terms) {
  // Loaded as a vector of their own, two floats would take a detour through an integer register.
  const auto load_cell = [](const float* cell) {
    std::conditional_t<Width == 2, double, FourFloats> bits;
    __builtin_memcpy(&bits, cell, sizeof(bits));
    if constexpr (Width == 2) {
      return __builtin_bit_cast(FourFloats, TwoDoubles{bits, 0});
    } else {
      return bits;
    }
  };
  const FourFloats sum = load_cell(sums) + load_cell(terms);
  if constexpr (Width == 2) {
    const double bits = __builtin_bit_cast(TwoDoubles, sum)[0];
    __builtin_memcpy(sums, &bits, sizeof(bits));
  } else {
    __builtin_memcpy(sums, &sum, sizeof(sum));
  }
}

/// Sums the sample into `size` floats, with `step` for each bin. Rows that follow each other into
/// one cell must wait, so they take turns among copies of a small histogram.
template <std::size_t Width>
void fill_histogram(const CutSearch& job, std::size_t step, std::size_t size) {
  constexpr std::size_t rows_a_round = 256;
  const std::size_t copies =
      size <= most_copied_floats && size * histogram_copies <= job.count ? histogram_copies : 1;
  float* const histogram = job.histogram;
  for (std::size_t at = 0; at < copies * size; at += lanes)
    Floats(0.F).store_aligned(histogram + at);
  const auto bin_step = static_cast<std::uint32_t>(step);
  const auto copy_step = static_cast<std::uint32_t>(copies > 1 ? size : 0);
  std::array<std::uint32_t, rows_a_round> places;
  for (std::size_t first = 0; first < job.count; first += rows_a_round) {
    const auto count = static_cast<std::uint32_t>(
        job.count - first < rows_a_round ? job.count - first : rows_a_round);
    std::uint8_t* const bins = job.sampled_bins + first;
    const std::uint8_t* const leaves = job.leaves + first;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) bins[i] = job.bins[job.rows[first + i]];
    for (std::uint32_t i = 0; i < count; ++i) {
      places[i] = ((bins[i] + job.offset) >> job.shift) * bin_step +
                  leaves[i] * std::uint32_t{Width} +
                  i % std::uint32_t{histogram_copies} * copy_step;
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i)
      add_cell<Width>(histogram + places[i], job.derivatives + (first + i) * Width);
  }
  for (std::size_t copy = size; copy < copies * size; copy += size) {
    for (std::size_t at = 0; at < size; at += lanes)
      (load(histogram + at) + load(histogram + copy + at)).store_aligned(histogram + at);
  }
}

/// In each cell's last lane is its curvature. This copies that to all its lanes.
template <std::size_t Width>
Floats curvatures_of(const Floats& cells) {
  return [&]<std::size_t... Lane>(std::index_sequence<Lane...>) {
    return Floats(__builtin_shufflevector(cells.data, cells.data, (Lane | (Width - 1))...));
  }(std::make_index_sequence<lanes>{});
}

template <std::size_t Width>
BestCut search_cut(const CutSearch job) {
  const std::size_t step = job.leaf_count * Width < lanes ? lanes : job.leaf_count * Width;
  const std::size_t top = (job.top_bin + job.offset) >> job.shift;
  float* const histogram = job.histogram;
  fill_histogram<Width>(job, step, (top + 1) * step);
  for (std::size_t first = 0; first < step; first += lanes) {
    Floats running(0.F);
    for (std::size_t at = first; at < (top + 1) * step; at += step) {
      running += load(histogram + at);
      running.store_aligned(histogram + at);
    }
  }

  const Floats is_gradient = []<std::size_t... Lane>(std::index_sequence<Lane...>) {
    return Floats(Floats::register_type{(Lane % Width + 1 < Width ? 1.F : 0.F)...});
  }(std::make_index_sequence<lanes>{});
  BestCut best{-1, 0};
  for (std::size_t cut = 0; cut < top; ++cut) {
    Floats scores(0.F);
    for (std::size_t at = 0; at < step; at += lanes) {
      const Floats low = load(histogram + cut * step + at);
      const Floats high = load(histogram + top * step + at) - low;
      const Floats below = curvatures_of<Width>(low) + job.ridge;
      const Floats above = curvatures_of<Width>(high) + job.ridge;
      scores += (low * low * above + high * high * below) / (below * above);
    }
    const float score = sum_lanes(scores * is_gradient);
    if (score <= best.score) continue;
    best = {score, static_cast<std::uint8_t>(((cut + 1) << job.shift) - job.offset - 1)};
  }
  return best;
}

inline BestCut best_cut(const CutSearch& job) {
  return job.columns == 1 ? search_cut<2>(job) : search_cut<4>(job);
}

// The compiler turns the loops over bytes into vectors, which xsimd 8 lacks on AVX-512.
inline void split_leaves(const std::uint8_t* __restrict bins, std::uint8_t cut, std::size_t level,
                         std::size_t count, std::uint8_t* __restrict leaves) {
  const auto bit = static_cast<std::uint8_t>(1U << level);
  for (std::size_t i = 0; i < count; ++i) leaves[i] |= bins[i] > cut ? bit : std::uint8_t{0};
}

inline void place_rows(const LeafPlacement& job) {
  __builtin_memcpy(job.leaves, job.roles, job.count);
  for (std::size_t level = 0; level < tree_depth; ++level)
    split_leaves(job.bins[level], job.cuts[level], level, job.count, job.leaves);
}

inline void sum_leaves(const std::uint8_t* leaves, const float* gradients, const float* curvatures,
                       std::size_t count, float* sums) {
  // Neighbouring rows often share a leaf, and would wait for each other in one table.
  constexpr std::size_t tables = 4;
  constexpr std::size_t size = 2 * leaves_of_all_roles;
  std::array<float, tables * size> partial{};
  for (std::size_t first = 0; first < count; first += tables) {
    unroll<tables>([&](auto t) {
      const std::array terms{gradients[first + t], curvatures[first + t]};
      add_cell<2>(&partial[t * size + std::size_t{2} * leaves[first + t]], terms.data());
    });
  }
  for (std::size_t at = 0; at < size; ++at)
    sums[at] = partial[at] + partial[size + at] + partial[2 * size + at] + partial[3 * size + at];
}

inline void add_leaves(const std::uint8_t* __restrict leaves, const float* __restrict values,
                       std::size_t count, float* __restrict scores) {
  for (std::size_t i = 0; i < count; i += lanes)
    (load(scores + i) + look_up_64(values, leaves + i)).store_aligned(scores + i);
}

}  // namespace lasius::detail::LASIUS_ISA
