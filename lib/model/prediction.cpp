#include "model/prediction.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "metrics/measure.hpp"

namespace lasius::detail {

ClassGoal goal_of_model(const ReadyModel& model, const Column& target, const Costs& costs,
                        const std::string& positive, std::optional<double> threshold) {
  const std::vector<std::string>& classes = model.schema.target.labels;
  std::string label = positive.empty() ? model.positive : positive;
  const bool table_adds_classes = target.labels.size() > classes.size();
  if (label.empty() && classes.size() == 2 && table_adds_classes) label = classes.back();
  return goal_for(target, costs, label, threshold);
}

Answerer::Answerer(const ReadyModel& model, const PredictOptions& options)
    : model_(model),
      goal_(goal_of_model(model, model.schema.target, {}, options.positive, options.threshold)),
      threads_(options.threads),
      interval_(options.interval) {
  if (!interval_) return;
  if (!model.schema.target.holds_numbers()) {
    fail<OptionError>("interval needs a model of numbers, and this one predicts a class");
  }
  check_interval_level(model.residuals, *interval_);
}

Predictions Answerer::answer(const InputCells& cells, std::size_t count) {
  std::vector<std::size_t> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  std::vector<double> outputs;
  const auto compute = [&] { outputs = model_.runner.outputs(cells, rows); };
  if (count <= Runner::rows_a_task) {
    compute();
  } else {
    Workers(threads_).run(compute);
  }
  model_.count_replaced(cells, rows, tally_);

  const Column& target = model_.schema.target;
  Predictions predictions{.values = predictions_of(target, outputs, goal_)};
  if (interval_) add_intervals(cells, predictions);
  if (target.holds_numbers()) return predictions;
  predictions.labels.reserve(count);
  for (const double index : predictions.values) {
    predictions.labels.push_back(target.labels[label_index(index)]);
  }
  predictions.probabilities = probabilities_of(std::move(outputs), target.labels.size());
  return predictions;
}

void Answerer::add_intervals(const InputCells& cells, Predictions& predictions) const {
  const Outputs& scale = model_.outputs;
  // Half of the interval of a logistic distribution whose deviation is 1.
  const double deviations =
      std::log((1 + *interval_) / (1 - *interval_)) * std::numbers::sqrt3 / std::numbers::pi;
  for (std::size_t row = 0; row < predictions.values.size(); ++row) {
    const Range bounds =
        interval_around(predictions.values[row], model_.residuals, *interval_, scale);
    const double widening = deviations * model_.adjustment.doubt_of(cells, row);
    predictions.lower.push_back(with_rise(bounds.lower, -widening, scale.is_logarithmic()));
    predictions.upper.push_back(with_rise(bounds.upper, widening, scale.is_logarithmic()));
  }
}

}  // namespace lasius::detail
