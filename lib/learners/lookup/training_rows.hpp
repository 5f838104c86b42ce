#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "data/input_cells.hpp"

namespace lasius::detail {

/// The rows that a features is fitted to.
struct TrainingRows {
  const InputCells& cells;
  Rows rows;
  std::size_t classes;  ///< 0 for a numeric target.
  // These three have an entry for each of the rows.
  std::vector<float> targets{};
  std::vector<float> weights{};       ///< The rows' own, with a mean of 1.
  std::vector<std::uint8_t> parts{};  ///< As in LabelledExamples, like the next.
  bool parts_are_periods = false;

  [[nodiscard]] std::vector<double> cells_of(std::size_t input) const;

  /// A numeric target, or for the commonest classes whether each row is of it.
  [[nodiscard]] std::vector<std::vector<float>> statistic_targets() const;
};

}  // namespace lasius::detail
