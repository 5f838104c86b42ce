#pragma once

#include <span>
#include <vector>

#include "data/columns.hpp"
#include "metrics/class_scores.hpp"
#include "metrics/each_metric.hpp"
#include "metrics/goal.hpp"

namespace lasius::detail {

/// `outputs` has, for each of `rows`, a score for each class or one value.
Measurement measure(const Dataset& data, Rows rows, std::span<const double> outputs,
                    const Goal& goal = {});

/// The log loss alone, or a regression's RMSE.
double main_error(const Dataset& data, Rows rows, std::span<const double> outputs);

/// For each row's outputs, the number or the index of the class that they stand for.
std::vector<double> predictions_of(const Column& target, std::span<const double> outputs,
                                   const Goal& goal);

/// Scales each row's scores to sum to 1.
std::vector<double> probabilities_of(std::vector<double> outputs, std::size_t classes);

/// The outputs of a model that ignores its inputs: the class shares of `rows`, or their mean.
std::vector<double> constant_outputs(const Dataset& data, Rows rows);

/// For each `test` row, what the `constant_outputs` of the `train` rows predict, in proportion to
/// any exposure.
std::vector<double> baseline_predictions(const Dataset& data, Rows train, Rows test,
                                         const Goal& goal);

/// The metrics of those outputs.
Metrics<double> measure_baseline(const Dataset& data, Rows train, Rows test, const Goal& goal);

}  // namespace lasius::detail
