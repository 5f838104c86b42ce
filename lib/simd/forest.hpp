#pragma once

#include <array>
#include <cstdint>

#include "simd/kernels.hpp"
#include "simd/vector.hpp"

// Predicting with oblivious trees.
namespace lasius::detail::LASIUS_ISA {

using BlockBytes [[gnu::vector_size(forest_block_rows)]] = std::uint8_t;

/// The leaf of one row, or with one comparison for each level, those of a block of rows.
template <std::size_t Rows>
void find_leaves(const TreeCut* cuts, const std::uint8_t* bins, std::uint8_t* leaves) {
  if constexpr (Rows == 1) {
    unsigned leaf = 0;
    for (std::size_t level = tree_depth; level-- > 0;)
      leaf += leaf + static_cast<unsigned>(bins[cuts[level].feature] > cuts[level].border);
    *leaves = static_cast<std::uint8_t>(leaf);
  } else {
    BlockBytes all{};
    for (std::size_t level = 0; level < tree_depth; ++level) {
      BlockBytes own;
      __builtin_memcpy(&own, bins + cuts[level].feature * Rows, Rows);
      all = own > cuts[level].border ? all + static_cast<std::uint8_t>(1U << level) : all;
    }
    __builtin_memcpy(leaves, &all, Rows);
  }
}

/// Calls visit(values, leaves) for each tree.
template <std::size_t Rows, class Visit>
void for_each_tree(const ForestBlock job, const Visit& visit) {
  for (std::size_t place = 0; place < job.count; ++place) {
    const std::size_t tree = job.trees == nullptr ? place : job.trees[place];
    std::array<std::uint8_t, Rows> leaves;
    find_leaves<Rows>(job.cuts + tree * tree_depth, job.bins, leaves.data());
    visit(job.leaves + tree * tree_leaves * job.width, leaves.data());
  }
}

inline void add_single_values(const ForestBlock& job) {
  constexpr std::size_t vectors = forest_block_rows / lanes;
  std::array<Floats, vectors> sums;
  unroll<vectors>([&](auto v) { sums[v] = Floats(0.F); });
  for_each_tree<forest_block_rows>(job, [&](const float* values, const std::uint8_t* leaves) {
    unroll<vectors>([&](auto v) { sums[v] += look_up_64(values, leaves + v * lanes); });
  });
  for (std::size_t row = 0; row < job.rows; ++row)
    job.units[row * job.step] += sums[row / lanes].data[row % lanes];
}

/// The leaves are seldom in the cache, so each is asked for some trees before it is added.
inline void add_single_value(const ForestBlock& job) {
  constexpr std::size_t delay = 32;
  constexpr float nothing = 0;
  std::array<const float*, delay> waiting;
  for (const float*& value : waiting) value = &nothing;
  std::size_t turn = 0;
  float sum = 0;
  for_each_tree<1>(job, [&](const float* values, const std::uint8_t* leaf) {
    const float*& value = waiting[turn++ % delay];
    sum += *value;
    value = values + *leaf;
    __builtin_prefetch(value);
  });
  for (std::size_t left = 0; left < delay; ++left) sum += *waiting[turn++ % delay];
  *job.units += sum;
}

template <std::size_t Rows>
void add_several_values(const ForestBlock job) {
  for_each_tree<Rows>(job, [&](const float* values, const std::uint8_t* leaves) {
    for (std::size_t row = 0; row < job.rows; ++row) {
      const float* __restrict own = values + leaves[row] * job.width;
      float* __restrict units = job.units + row * job.step;
      for (std::size_t k = 0; k < job.width; ++k) units[k] += own[k];
    }
  });
}

inline void add_forest(const ForestBlock& job) {
  if (job.width == 1) return job.rows == 1 ? add_single_value(job) : add_single_values(job);
  job.rows == 1 ? add_several_values<1>(job) : add_several_values<forest_block_rows>(job);
}

}  // namespace lasius::detail::LASIUS_ISA
