#include "model/prediction.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "metrics/measure.hpp"
#include "model/background.hpp"

namespace lasius::detail {

Goal goal_of_model(const ReadyModel& model, const Column& target, const Costs& costs,
                   const std::string& positive, std::optional<double> threshold) {
  const std::vector<std::string>& classes = model.schema.target.labels;
  std::string label = positive.empty() ? model.positive : positive;
  const bool table_adds_classes = target.labels.size() > classes.size();
  if (label.empty() && classes.size() == 2 && table_adds_classes) label = classes.back();
  return goal_for(target, costs, label, threshold);
}

std::shared_ptr<const ShapleySampler> shapley_sampler(const ReadyModel& model,
                                                      const std::optional<Dataset>& background) {
  SparseCells rows = model.background;
  if (background) {
    const InputCells cells(model.schema.inputs, *background);
    model.check_exposures(cells, all_rows(*background));
    rows = sampled_background(cells, background->rows());
  }
  if (rows.rows() == 0)
    fail<OptionError>(
        "contributions need rows to compare with: give a background, or train the model again");
  return std::make_shared<const ShapleySampler>(model.lowered_in_full({}), model.schema.inputs,
                                                rows);
}

Answerer::Answerer(const ReadyModel& model, const PredictOptions& options)
    : model_(model),
      goal_(goal_of_model(model, model.schema.target, {}, options.positive, options.threshold)),
      threads_(options.threads),
      interval_(options.interval),
      levels_(options.quantiles.empty() ? model.quantiles : options.quantiles) {
  if (model.outputs.are_classes && (interval_ || !levels_.empty()))
    fail<OptionError>("{} needs a model of numbers, and this one predicts a class",
                      interval_ ? "interval" : "quantiles");
  if (interval_) check_interval_level(model.scatter.residuals, *interval_);
  check_quantile_levels(model.scatter.residuals, levels_);
  if (options.background && !options.contributions)
    fail<OptionError>("background goes with contributions");
  if (options.contributions) shapley_ = shapley_sampler(model, options.background);
}

Predictions Answerer::answer(const InputCells& cells, std::size_t count) {
  std::vector<std::size_t> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  model_.check_exposures(cells, rows, std::exchange(answered_, answered_ + count));
  const Column& target = model_.schema.target;
  Predictions predictions;
  const auto compute = [&] {
    std::vector<double> outputs = model_.runner.outputs(cells, rows);
    predictions.values = predictions_of(target, outputs, goal_);
    if (!target.holds_numbers())
      predictions.probabilities = probabilities_of(std::move(outputs), target.labels.size());
    add_bounds(cells, rows, predictions);
    if (shapley_) add_contributions(cells, rows, predictions);
  };
  if (count <= Runner::rows_a_task && !shapley_) {
    compute();
  } else {
    Workers(threads_).run(compute);
  }
  model_.count_replaced(cells, rows, tally_);

  if (target.holds_numbers()) return predictions;
  predictions.labels.reserve(count);
  for (const double index : predictions.values) {
    predictions.labels.push_back(target.labels[label_index(index)]);
  }
  return predictions;
}

/// An interval always holds its prediction.
void Answerer::add_bounds(const InputCells& cells, Rows rows, Predictions& predictions) const {
  const std::vector<double>& values = predictions.values;
  predictions.quantile_levels = levels_;
  if (!levels_.empty())
    predictions.quantiles = model_.quantiles_around(values, cells, rows, levels_);
  if (!interval_) return;
  const double tail = (1 - *interval_) / 2;
  const std::vector<double> bounds =
      model_.quantiles_around(values, cells, rows, std::array{tail, 1 - tail});
  for (std::size_t row = 0; row < values.size(); ++row) {
    predictions.lower.push_back(std::min(bounds[2 * row], values[row]));
    predictions.upper.push_back(std::max(bounds[2 * row + 1], values[row]));
  }
}

void Answerer::add_contributions(const InputCells& cells, Rows rows,
                                 Predictions& predictions) const {
  const std::size_t classes = model_.schema.target.labels.size();
  std::vector<std::size_t> explained(rows.size());
  std::vector<double> answers = predictions.values;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (classes > 0) {
      explained[row] = goal_.ranked_class(classes).value_or(label_index(predictions.values[row]));
      answers[row] = predictions.probabilities[row * classes + explained[row]];
    }
    predictions.bases.push_back(shapley_->bases()[explained[row]]);
  }
  predictions.contributions = shapley_->values(cells, rows, explained, answers);
}

ModelAnswerer::ModelAnswerer(const Model& model, const PredictOptions& options) {
  const std::vector<Model> models = model.by_target();
  const auto has = [&](Task task) { return std::ranges::count(models, task, &Model::task) > 0; };
  // Beside targets of the other kind, each takes only the options that suit it.
  for (const Model& own : models) {
    PredictOptions suited = options;
    if (own.task() == Task::classification && has(Task::regression)) {
      suited.interval.reset();
      suited.quantiles.clear();
    } else if (own.task() == Task::regression && has(Task::classification)) {
      suited.threshold.reset();
      suited.positive.clear();
    }
    answerers_.emplace_back(ReadyModel::of(own), suited);
  }
}

std::vector<Notice> ModelAnswerer::notices() const {
  std::vector<Notice> all;
  for (const Answerer& own : answerers_) {
    for (const Notice& notice : own.notices()) {
      const auto is_same = [&](const Notice& known) {
        return known.code == notice.code && known.column == notice.column;
      };
      if (std::ranges::none_of(all, is_same)) all.push_back(notice);
    }
  }
  return all;
}

}  // namespace lasius::detail
