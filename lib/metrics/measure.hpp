#pragma once

#include <span>
#include <vector>

#include "data/columns.hpp"
#include "lasius/metrics.hpp"
#include "metrics/goal.hpp"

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

struct Measurement {
  Metrics<double> metrics;
  std::vector<std::vector<double>> confusion;
};

/// `outputs` has, for each of `rows`, a score for each class or one value.
Measurement measure(const Dataset& data, Rows rows, std::span<const double> outputs,
                    const Goal& goal = {});

/// The log loss of one row, with a score for each class.
double surprise_at(std::span<const double> scores, std::size_t actual);

/// The log loss alone, or a regression's RMSE.
double main_error(const Dataset& data, Rows rows, std::span<const double> outputs);

/// For each row's outputs, the number or the index of the class that they stand for.
std::vector<double> predictions_of(const Column& target, std::span<const double> outputs,
                                   const Goal& goal);

/// Scales each row's scores to sum to 1.
std::vector<double> probabilities_of(std::vector<double> outputs, std::size_t classes);

/// The outputs of a model that ignores its inputs: the class shares of `rows`, or their mean.
std::vector<double> constant_outputs(const Dataset& data, Rows rows);

/// For each `test` row, the `constant_outputs` of the `train` rows, in proportion to any exposure.
std::vector<double> baseline_outputs(const Dataset& data, Rows train, Rows test, const Goal& goal);

/// The metrics of those outputs.
Metrics<double> measure_baseline(const Dataset& data, Rows train, Rows test, const Goal& goal);

}  // namespace lasius::detail
