#pragma once

#include "lasius/metrics.hpp"

namespace lasius::detail {

/// Calls `visit` with the same metric of each argument, for every metric.
template <class Visit, class... Sets>
void for_each_metric(const Visit& visit, Sets&... sets) {
  visit(sets.accuracy...);
  visit(sets.balanced_accuracy...);
  visit(sets.macro_f1...);
  visit(sets.log_loss...);
  visit(sets.mse...);
  visit(sets.rmse...);
  visit(sets.mae...);
  visit(sets.r2...);
  visit(sets.cost...);
  visit(sets.roc_auc...);
  visit(sets.average_precision...);
  visit(sets.deviance...);
  visit(sets.pinball...);
  visit(sets.coverage...);
  static_assert(sizeof(Metrics<double>) == 14 * sizeof(double), "visit each field, and count it");
}

}  // namespace lasius::detail
