#include "program/forest.hpp"

#include <array>
#include <bit>
#include <cstring>

namespace lasius::detail {
namespace {

using BlockBytes [[gnu::vector_size(Forest::bins_a_feature)]] = std::uint8_t;

/// The leaf of one row, or with one comparison for each level, those of a block of rows.
template <std::size_t Rows>
std::array<std::uint8_t, Rows> leaves_in(const Cut* cuts, const std::uint8_t* bins) {
  if constexpr (Rows == 1) {
    unsigned leaf = 0;
    for (std::size_t level = 0; level < tree_depth; ++level)
      leaf |= static_cast<unsigned>(bins[cuts[level].feature] > cuts[level].border) << level;
    return {static_cast<std::uint8_t>(leaf)};
  } else {
    BlockBytes leaves{};
    for (std::size_t level = 0; level < tree_depth; ++level) {
      BlockBytes own;
      std::memcpy(&own, bins + cuts[level].feature * Rows, Rows);
      const auto bit = static_cast<std::uint8_t>(1U << level);
      leaves |= std::bit_cast<BlockBytes>(own > cuts[level].border) & bit;
    }
    return std::bit_cast<std::array<std::uint8_t, Rows>>(leaves);
  }
}

template <std::size_t Rows>
void add_single_values(const Forest& forest, const std::uint8_t* bins, std::size_t rows,
                       float* units, std::size_t step) {
  std::array<float, Rows> sums{};
  for (std::size_t tree = 0; tree < forest.trees(); ++tree) {
    const auto leaves = leaves_in<Rows>(&forest.cuts[tree * tree_depth], bins);
    const float* values = &forest.leaves[tree * tree_leaves];
    for (std::size_t row = 0; row < Rows; ++row) sums[row] += values[leaves[row]];
  }
  for (std::size_t row = 0; row < rows; ++row) units[row * step] += sums[row];
}

template <std::size_t Rows>
void add_values(const Forest& forest, const std::uint8_t* bins, std::size_t rows, float* units,
                std::size_t step) {
  const std::size_t width = forest.width;
  if (width == 1) return add_single_values<Rows>(forest, bins, rows, units, step);
  for (std::size_t tree = 0; tree < forest.trees(); ++tree) {
    const auto leaves = leaves_in<Rows>(&forest.cuts[tree * tree_depth], bins);
    for (std::size_t row = 0; row < rows; ++row) {
      const float* values = &forest.leaves[(tree * tree_leaves + leaves[row]) * width];
      for (std::size_t k = 0; k < width; ++k) units[row * step + k] += values[k];
    }
  }
}

}  // namespace

void Forest::add_leaves(const std::uint8_t* bins, std::size_t rows, float* units,
                        std::size_t step) const {
  float* last_units = units + biases.size() - width;
  (rows == 1 ? add_values<1> : add_values<bins_a_feature>)(*this, bins, rows, last_units, step);
}

}  // namespace lasius::detail
