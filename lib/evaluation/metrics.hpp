#pragma once

#include <span>
#include <vector>

#include "data/columns.hpp"
#include "lasius/evaluation.hpp"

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
}

struct Measurement {
  Metrics<double> metrics;
  std::vector<std::vector<double>> confusion;
};

/// `outputs` has, for each of `rows`, a score for each class or one value.
Measurement measure(const Dataset& data, Rows rows, std::span<const double> outputs);

/// The outputs of a model that ignores its inputs: the class shares of `rows`, or their mean.
std::vector<double> constant_outputs(const Dataset& data, Rows rows);

/// Leaves out NaN; with nothing left, both numbers are NaN.
Statistic summarise(std::vector<double> values);

Metrics<Statistic> summarise(std::span<const Metrics<double>> folds);

}  // namespace lasius::detail
