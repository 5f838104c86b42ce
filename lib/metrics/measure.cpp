#include "metrics/measure.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "core/norm.hpp"
#include "data/scaling.hpp"
#include "metrics/deviance.hpp"

namespace lasius::detail {
namespace {

double log_loss_of(const Dataset& data, Rows rows, std::span<const double> outputs) {
  const RowWeights weights(data);
  const Column& target = data.target();
  const std::size_t classes = target.labels.size();
  double surprise = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto scores = outputs.subspan(i * classes, classes);
    surprise += weights[rows[i]] * surprise_at(scores, label_index(target.values[rows[i]]));
  }
  return surprise / total_weight(weights, rows);
}

void measure_numbers(const Dataset& data, Rows rows, std::span<const double> outputs,
                     Metrics<double>& metrics) {
  const RowWeights weights(data);
  const std::vector<double>& targets = data.target().values;
  const double mean = constant_outputs(data, rows).front();
  Norm errors;
  Norm deviations;
  const double total = total_weight(weights, rows);
  metrics.mae = 0;
  std::optional<double> first;
  bool varies = false;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double target = targets[rows[i]];
    const double share = weights[rows[i]] / total;
    if (share == 0) continue;
    errors.add(outputs[i] - target, share);
    deviations.add(target - mean, share);
    metrics.mae += share * std::abs(outputs[i] - target);
    if (!first) first = target;
    varies = varies || !differ_by_round_off(*first, target);
  }
  metrics.rmse = errors.root();
  metrics.mse = metrics.rmse * metrics.rmse;
  const double unexplained = metrics.rmse / deviations.root();
  if (varies) metrics.r2 = 1 - unexplained * unexplained;
}

double mean_deviance(const Dataset& data, Rows rows, std::span<const double> outputs,
                     double power) {
  const RowWeights weights(data);
  const std::vector<double>& targets = data.target().values;
  double sum = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double weight = weights[rows[i]];
    if (weight > 0) sum += weight * deviance_of(outputs[i], targets[rows[i]], power);
  }
  return sum / total_weight(weights, rows);
}

}  // namespace

Measurement measure(const Dataset& data, Rows rows, std::span<const double> outputs,
                    const Goal& goal) {
  if (data.task() == Task::classification)
    return measure_classes(scored_rows(data, rows, outputs), data.target().labels.size(), goal);
  Measurement result;
  measure_numbers(data, rows, outputs, result.metrics);
  if (goal.variance_power)
    result.metrics.deviance = mean_deviance(data, rows, outputs, *goal.variance_power);
  return result;
}

double main_error(const Dataset& data, Rows rows, std::span<const double> outputs) {
  if (data.task() == Task::classification) return log_loss_of(data, rows, outputs);
  return measure(data, rows, outputs).metrics.rmse;
}

std::vector<double> predictions_of(const Column& target, std::span<const double> outputs,
                                   const Goal& goal) {
  if (target.holds_numbers()) return {outputs.begin(), outputs.end()};
  const std::size_t classes = target.labels.size();
  std::vector<double> predictions;
  predictions.reserve(outputs.size() / classes);
  for (std::size_t first = 0; first < outputs.size(); first += classes) {
    predictions.push_back(static_cast<double>(goal.class_for(outputs.subspan(first, classes))));
  }
  return predictions;
}

std::vector<double> probabilities_of(std::vector<double> outputs, std::size_t classes) {
  for (std::size_t first = 0; first < outputs.size(); first += classes) {
    const auto scores = std::span(outputs).subspan(first, classes);
    const double total = std::accumulate(scores.begin(), scores.end(), 0.0);
    for (double& score : scores) score /= total;
  }
  return outputs;
}

std::vector<double> constant_outputs(const Dataset& data, Rows rows) {
  const RowWeights weights(data);
  const Column& target = data.target();
  std::vector<double> outputs(output_count(target));
  const double total = total_weight(weights, rows);
  for (const std::size_t row : rows) {
    if (target.holds_numbers()) {
      outputs.front() += weights[row] / total * target.values[row];  // a plain sum may overflow
    } else {
      outputs[label_index(target.values[row])] += weights[row];
    }
  }
  if (target.holds_numbers()) return outputs;
  for (double& output : outputs) output /= total;
  return outputs;
}

std::vector<double> baseline_predictions(const Dataset& data, Rows train, Rows test,
                                         const Goal& goal) {
  std::vector<double> outputs(
      test.size(), predictions_of(data.target(), constant_outputs(data, train), {}).front());
  if (goal.exposure.empty()) return outputs;
  const RowWeights weights(data);
  const std::vector<double>& exposures = data.column(goal.exposure).values;
  double total = 0;
  for (const std::size_t row : train) total += weights[row] * exposures[row];
  const double mean = total / total_weight(weights, train);
  for (std::size_t i = 0; i < test.size(); ++i) outputs[i] *= exposures[test[i]] / mean;
  return outputs;
}

Metrics<double> measure_baseline(const Dataset& data, Rows train, Rows test, const Goal& goal) {
  const Goal blind{.positive = goal.positive, .variance_power = goal.variance_power};
  if (data.task() == Task::regression)
    return measure(data, test, baseline_predictions(data, train, test, goal), blind).metrics;

  const std::vector<double> constant = constant_outputs(data, train);
  const std::vector<double> actual = constant_outputs(data, test);
  const auto one_row_a_class = [&](ScoredRowVisit visit) {
    for (std::size_t c = 0; c < actual.size(); ++c) visit({c, actual[c], constant});
  };
  Metrics<double> metrics = measure_classes(one_row_a_class, actual.size(), blind).metrics;
  // With costs, the answer to give blindly is the cheapest class, not the commonest.
  const Costs& costs = goal.costs;
  double least = HUGE_VAL;
  for (std::size_t predicted = 0; predicted < costs.size(); ++predicted) {
    const auto cost_on = [&](const std::vector<double>& shares) {
      double cost = 0;
      for (std::size_t c = 0; c < costs.size(); ++c) cost += shares[c] * costs[c][predicted];
      return cost;
    };
    if (cost_on(constant) < least) metrics.cost = cost_on(actual);
    least = std::min(least, cost_on(constant));
  }
  return metrics;
}

}  // namespace lasius::detail
