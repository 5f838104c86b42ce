#include "mlp/model/prediction.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "metrics/measure.hpp"
#include "mlp/network/row_blocks.hpp"

namespace lasius::detail {

ClassGoal goal_of_model(const ModelParts& parts, const Column& target, const Costs& costs,
                        const std::string& positive, std::optional<double> threshold) {
  const std::vector<std::string>& classes = parts.encoding.target.labels;
  std::string label = positive.empty() ? parts.positive : positive;
  const bool table_adds_classes = target.labels.size() > classes.size();
  if (label.empty() && classes.size() == 2 && table_adds_classes) label = classes.back();
  return goal_for(target, costs, label, threshold);
}

Answerer::Answerer(const ModelParts& parts, const PredictOptions& options)
    : parts_(parts),
      goal_(goal_of_model(parts, parts.encoding.target, {}, options.positive, options.threshold)),
      threads_(options.threads),
      interval_(options.interval) {
  if (!interval_) return;
  if (parts.encoding.target.type != ColumnType::numeric) {
    fail<OptionError>("interval needs a model of numbers, and this one predicts a class");
  }
  check_interval_level(parts.residuals, *interval_);
}

Predictions Answerer::answer(const Encoder& encoder, std::size_t count) {
  std::vector<std::size_t> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  std::vector<double> outputs;
  const auto compute = [&] { outputs = parts_.outputs(encoder, rows); };
  if (count <= RowBlocks::most_rows) {
    compute();
  } else {
    Workers(threads_).run(compute);
  }
  parts_.count_replaced(encoder, rows, tally_);

  const Column& target = parts_.encoding.target;
  Predictions predictions{.values = predictions_of(target, outputs, goal_)};
  if (interval_) add_intervals(encoder.cells(), predictions);
  if (target.type == ColumnType::numeric) return predictions;
  predictions.labels.reserve(count);
  for (const double index : predictions.values) {
    predictions.labels.push_back(target.labels[label_index(index)]);
  }
  predictions.probabilities = probabilities_of(std::move(outputs), target.labels.size());
  return predictions;
}

void Answerer::add_intervals(const InputCells& cells, Predictions& predictions) const {
  const TargetScale& scale = parts_.encoding.target_scale;
  // Half of the interval of a logistic distribution whose deviation is 1.
  const double deviations =
      std::log((1 + *interval_) / (1 - *interval_)) * std::numbers::sqrt3 / std::numbers::pi;
  for (std::size_t row = 0; row < predictions.values.size(); ++row) {
    const Range bounds =
        interval_around(predictions.values[row], parts_.residuals, *interval_, scale);
    const double widening = deviations * parts_.adjustment.doubt_of(cells, row);
    predictions.lower.push_back(with_rise(bounds.lower, -widening, scale.is_logarithmic()));
    predictions.upper.push_back(with_rise(bounds.upper, widening, scale.is_logarithmic()));
  }
}

}  // namespace lasius::detail
