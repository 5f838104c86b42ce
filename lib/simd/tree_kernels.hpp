#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/head.hpp"

// What the kernels of boosted trees take. Their rows come in multiples of `tree_row_unit`.
namespace lasius::detail {

/// An oblivious tree makes the same cut in all nodes of a level, so its cuts index its leaves.
inline constexpr std::size_t tree_depth = 6;
inline constexpr std::size_t tree_leaves = std::size_t{1} << tree_depth;
inline constexpr std::size_t tree_row_unit = 64;

/// The first and second derivatives of each row's weighted loss by its scores.
struct TreeGradients {
  Head head;
  std::size_t width;   ///< The scores of a row. Two classes have one: the log odds of the second.
  std::size_t stride;  ///< From one score's column to the next.
  std::size_t count;
  const float* scores;
  const float* targets;
  const float* weights;
  float* gradients;
  float* curvatures;
  float* sizes;  ///< Receives the sum of each column's absolute gradients. Not aligned.
};

/// Gradient-based sampling. A row's chance is slope x its absolute gradients + floor, and its
/// derivatives are divided by that chance, so that their sums are unbiased.
struct TreeSampling {
  std::size_t count;
  std::size_t first_row;
  std::size_t columns;  ///< 1 or 3.
  const float* const* gradients;
  const float* const* curvatures;
  const std::uint8_t* roles;  ///< 0 for a row that may be drawn.
  const float* uniforms;      ///< One for each row. Not aligned.
  float slope;
  float floor;
  std::uint32_t* rows;  ///< Receives the rows that are drawn.
  float* derivatives;   ///< Receives their gradients, each followed by their mean curvature.
};

/// A histogram of few floats is summed in several copies, for which it needs room.
inline constexpr std::size_t histogram_copies = 8;
inline constexpr std::size_t most_copied_floats = 512;

/// The search for the best cut of one feature, on a histogram of sampled rows by bin and leaf.
struct CutSearch {
  std::size_t count;
  std::size_t columns;  ///< As in TreeSampling.
  const std::uint32_t* rows;
  const float* derivatives;
  const std::uint8_t* leaves;  ///< Of each sampled row, in the tree so far.
  std::size_t leaf_count;
  const std::uint8_t* bins;  ///< Of all rows.
  std::size_t top_bin;
  /// The histogram merges neighbouring bins, as (bin + offset) >> shift.
  unsigned offset;
  unsigned shift;
  float ridge;  ///< Added to the curvature of each leaf.
  float* histogram;
  std::uint8_t* sampled_bins;  ///< Receives the bin of each sampled row.
};

struct BestCut {
  float score;       ///< The sum over the new leaves of gradient^2 / (curvature + ridge).
  std::uint8_t bin;  ///< The highest bin on the lower side.
};

/// leaf = role + the sum over the levels of 2^level, where the row's bin is above that of the cut.
struct LeafPlacement {
  std::size_t count;
  const std::uint8_t* const* bins;  ///< A column for each level.
  const std::uint8_t* cuts;
  const std::uint8_t* roles;  ///< Multiples of `tree_leaves`, so that each role has its own leaves.
  std::uint8_t* leaves;
};

inline constexpr std::size_t leaves_of_all_roles = 3 * tree_leaves;

/// Whether a feature's number is above one of its borders.
struct TreeCut {
  std::uint32_t feature = 0;
  std::uint8_t border = 0;
};

inline constexpr std::size_t forest_block_rows = 16;

/// units += the leaves of some trees, for a few rows. No array needs alignment.
struct ForestBlock {
  const TreeCut* cuts;         ///< By tree and level.
  const float* leaves;         ///< By tree, leaf and unit.
  std::size_t width;           ///< The values in a leaf.
  const std::uint32_t* trees;  ///< Null stands for 0, 1, 2 and so on.
  std::size_t count;
  const std::uint8_t* bins;  ///< `forest_block_rows` for each feature, or one if there is one row.
  std::size_t rows;
  float* units;
  std::size_t step;  ///< From one row's units to the next one's.
};

}  // namespace lasius::detail
