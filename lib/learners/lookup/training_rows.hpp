#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "data/input_cells.hpp"

namespace lasius::detail {

/// The part of the user's own rows for validation, which no statistic learns from.
inline constexpr std::uint8_t validation_part = 255;

/// The rows that the features are fitted to.
struct TrainingRows {
  const InputCells& cells;
  Rows rows;
  std::size_t classes;  ///< 0 for a numeric target.
  // These three have an entry for each of the rows.
  std::vector<float> targets{};
  std::vector<float> weights{};       ///< The rows' own, with a mean of 1.
  std::vector<std::uint8_t> parts{};  ///< No row's label statistics use targets of its own part.
  bool parts_are_periods = false;
  std::vector<int> directions{};  ///< As `directions_of` gives them. Empty: all are 0.

  [[nodiscard]] int direction_of(std::size_t input) const {
    return directions.empty() ? 0 : directions[input];
  }
  [[nodiscard]] std::vector<double> cells_of(std::size_t input) const;

  /// The targets of label statistics: a numeric target, or indicators of the commonest classes.
  [[nodiscard]] std::vector<std::vector<float>> statistic_targets() const;
};

}  // namespace lasius::detail
