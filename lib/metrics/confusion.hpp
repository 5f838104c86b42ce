#pragma once

#include <cstddef>
#include <span>

#include "metrics/goal.hpp"

namespace lasius::detail {

/// A view of a confusion matrix: the weight of the rows of each actual class, then predicted class.
struct Confusion {
  std::span<const double> cells;
  std::size_t classes;

  [[nodiscard]] double at(std::size_t actual, std::size_t predicted) const {
    return cells[actual * classes + predicted];
  }
  [[nodiscard]] double accuracy() const;
  [[nodiscard]] double balanced_accuracy() const;
  [[nodiscard]] double macro_f1() const;
  [[nodiscard]] double mean_cost(const Costs& costs) const;
  /// The mean cost if there are costs, and else 1 - the metric, which is not ROC AUC.
  [[nodiscard]] double shortfall(Metric metric, const Goal& goal) const;
};

}  // namespace lasius::detail
