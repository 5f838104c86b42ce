#pragma once

#include <span>
#include <vector>

#include "data/columns.hpp"
#include "lasius/evaluation.hpp"
#include "metrics/goal.hpp"

namespace lasius::detail {

/// Leaves out NaN; with nothing left, both numbers are NaN.
Statistic summarise(std::vector<double> values);

Metrics<Statistic> summarise(std::span<const Metrics<double>> folds);

/// Sets the measures that are no means over rows, such as R^2 and balanced accuracy, from the
/// predictions of all folds together. A small fold, or one that lacks a class, would distort them.
void pool(const Dataset& data, Rows rows, std::span<const double> predictions,
          Metrics<Statistic>& summary);

/// Sets ROC AUC, average precision and each class's scores from all folds' probabilities together.
void pool_classes(const Dataset& data, const Goal& goal, Report& report);

}  // namespace lasius::detail
