#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "program/features.hpp"
#include "simd/tree_kernels.hpp"

namespace lasius::detail {

/// A feature has at most this many borders, so that its bin fits a byte.
inline constexpr std::size_t most_borders = 255;

/// Only gaps are not above this border. Even minus infinity is.
inline constexpr double border_of_gaps = -greatest_number;

inline double least_number_above(double border) {
  return border == border_of_gaps ? -HUGE_VAL : std::nextafter(border, HUGE_VAL);
}

/// The number of borders below `number`. A gap is below them all.
inline std::uint8_t bin_of(std::span<const double> borders, double number) {
  if (number <= border_of_gaps) return borders.front() == border_of_gaps ? 1 : 0;
  std::size_t first = 0;
  for (std::size_t count = borders.size(); count > 1; count -= count / 2)
    first += borders[first + count / 2 - 1] < number ? count / 2 : 0;
  return static_cast<std::uint8_t>(first + (borders[first] < number ? 1 : 0));
}

/// units = biases + a leaf of each oblivious tree. They are those of one network.
struct Forest {
  /// Only curves and crosses. A curve's knots are its borders.
  Features features{};
  std::vector<float> biases{};
  /// The values in a leaf, which go to the last units. Two classes need only one.
  std::size_t width = 1;
  /// By tree and level. The cut of level n is bit n of a leaf's index.
  std::vector<TreeCut> cuts{};
  std::vector<float> leaves{};  ///< By tree, leaf and unit.

  [[nodiscard]] std::size_t trees() const { return cuts.size() / tree_depth; }
  [[nodiscard]] double border_of(const TreeCut& cut) const {
    return features.curves[cut.feature].knots[cut.border];
  }

  /// Sets one feature's part of `bins`, which has `bins_a_feature` for each feature, or one if
  /// there is only one row.
  template <class Cells>
  void write_bins(std::size_t feature, const Cells& cells, std::span<const std::size_t> rows,
                  std::uint8_t* bins) const {
    const Curve& curve = features.curves[feature];
    const std::size_t places = rows.size() == 1 ? 1 : bins_a_feature;
    std::uint8_t* own = bins + feature * places;
    std::fill_n(own, places, 0);
    for (std::size_t place = 0; place < rows.size(); ++place)
      own[place] = bin_of(curve.knots, features.number_of(curve, cells, rows[place]));
  }

  /// Adds the leaves of all trees, or of those chosen, to the units of each row, which are `step`
  /// apart.
  void add_leaves(const std::uint8_t* bins, std::size_t rows, float* units, std::size_t step,
                  const std::vector<std::uint32_t>* chosen = nullptr) const;
  static constexpr std::size_t bins_a_feature = forest_block_rows;
};

}  // namespace lasius::detail
