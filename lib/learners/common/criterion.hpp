#pragma once

#include <cstddef>
#include <vector>

#include "data/columns.hpp"
#include "lasius/mlp.hpp"
#include "metrics/goal.hpp"

namespace lasius::detail {

/// Throws OptionError for an option that does not fit the target.
Goal goal_of_training(const Column& target, const TrainOptions& options);

/// Set if the training follows a deviance, as it does by default with an exposure.
std::optional<double> variance_power_of(const TrainOptions& options);

/// What a training is after: how much each class counts in the loss, and which metric or costs rank
/// its solutions.
struct Criterion {
  /// Looks at `rows` alone. Throws OptionError for an option that does not fit the target.
  Criterion(const Dataset& data, Rows rows, const TrainOptions& options);

  /// Whether solutions are ranked by their predictions, not by their loss.
  [[nodiscard]] bool ranks_by_metric() const {
    return metric != Metric::loss || !goal.costs.empty();
  }
  /// Whether ants should then move the boundaries between classes, which ROC AUC does not see.
  [[nodiscard]] bool moves_boundaries() const {
    return ranks_by_metric() && metric != Metric::roc_auc && has_ants;
  }

  /// The weight in the loss of a row with this target, beside the row's own.
  [[nodiscard]] double class_weight(double target) const {
    return class_weights.empty() ? 1 : class_weights[label_index(target)];
  }

  Metric metric;
  Goal goal;
  bool has_ants;
  std::vector<double> class_weights;  ///< Their mean over the rows is 1. Empty for a regression.
};

}  // namespace lasius::detail
