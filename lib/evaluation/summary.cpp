#include "evaluation/summary.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/norm.hpp"
#include "metrics/class_scores.hpp"
#include "metrics/confusion.hpp"
#include "metrics/measure.hpp"

namespace lasius::detail {

Statistic summarise(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty()) return {gap, gap};
  if (std::ranges::min(values) == std::ranges::max(values)) return {values.front(), 0};
  const auto count = static_cast<double>(values.size());
  double mean = 0;
  for (const double value : values) mean += value / count;  // a plain sum may overflow
  Norm deviations;
  for (const double value : values) deviations.add(value - mean, 1 / (count - 1));
  return {mean, deviations.root()};
}

Metrics<Statistic> summarise(std::span<const Metrics<double>> folds) {
  Metrics<std::vector<double>> values;
  for (const Metrics<double>& fold : folds) {
    for_each_metric([](auto& list, double value) { list.push_back(value); }, values, fold);
  }
  Metrics<Statistic> summary;
  for_each_metric([](Statistic& statistic, const auto& list) { statistic = summarise(list); },
                  summary, values);
  return summary;
}

void pool(const Dataset& data, Rows rows, std::span<const double> predictions,
          Metrics<Statistic>& summary) {
  if (data.task() == Task::regression) {
    const Metrics<double> pooled = measure(data, rows, predictions).metrics;
    summary.r2.mean = pooled.r2;
    summary.rmse.mean = pooled.rmse;
    summary.mse.mean = pooled.mse;
    return;
  }
  const RowWeights weights(data);
  const Column& target = data.target();
  const std::size_t classes = target.labels.size();
  std::vector<double> cells(classes * classes);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t actual = label_index(target.values[rows[i]]);
    cells[actual * classes + label_index(predictions[i])] += weights[rows[i]];
  }
  const Confusion confusion{cells, classes};
  summary.balanced_accuracy.mean = confusion.balanced_accuracy();
  summary.macro_f1.mean = confusion.macro_f1();
}

void pool_classes(const Dataset& data, const Goal& goal, Report& report) {
  const auto of_all_folds = [&](ScoredRowVisit visit) {
    for (const Fold& fold : report.folds)
      scored_rows(data, fold.test_indices, fold.probabilities)(visit);
  };
  Measurement pooled =
      measure_classes(of_all_folds, data.target().labels.size(), goal, ClassDetail::each_class);
  report.class_scores = std::move(pooled.class_scores);
  report.roc_auc.mean = pooled.metrics.roc_auc;
  report.average_precision.mean = pooled.metrics.average_precision;
}

}  // namespace lasius::detail
