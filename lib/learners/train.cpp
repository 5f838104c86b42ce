// What a model that is kept needs, and one in a fold does not.
#include <cmath>
#include <utility>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "core/stop_rule.hpp"
#include "data/known_target.hpp"
#include "learners/blend/continued_fit.hpp"
#include "learners/fit.hpp"
#include "learners/several_targets.hpp"
#include "learners/stricter_validation.hpp"
#include "metrics/class_scores.hpp"
#include "metrics/measure.hpp"
#include "model/background.hpp"
#include "model/ready_model.hpp"

namespace lasius {
namespace detail {
namespace {

/// The model's outputs on these rows.
HeldOut own_outputs(const Fit& fitted, const Dataset& data, Rows rows) {
  return {{rows.begin(), rows.end()}, fitted.parts.answers(data, rows)};
}

HeldOut sampled_outputs(const Fit& fitted, const Dataset& data, Rows rows) {
  return own_outputs(fitted, data, ScoredSample(rows.size(), fitted.parts.outputs.count).of(rows));
}

void validate_on_own(HeldOut own, const Dataset& data, Rows rows, const Goal& goal, Fit& fitted) {
  fitted.validate_on(std::move(own), data, rows, goal);
  fitted.validation->held_out = false;
}

bool beats_baseline(const Validation& score) {
  const bool of_classes = !std::isnan(score.metrics.accuracy);
  if (!of_classes) return score.metrics.rmse < score.baseline.rmse;
  return score.metrics.log_loss < score.baseline.log_loss ||
         score.metrics.balanced_accuracy > score.baseline.balanced_accuracy;
}

/// The folds' networks of a training that was cut short say little about the ones that are kept,
/// so those are scored themselves.
void note_unfinished(Fit& fitted, const Dataset& data, Rows rows, const Goal& goal) {
  const StopReason reason = fitted.search.reason;
  if (reason != StopReason::time_limit && !was_interrupted(reason)) return;
  if (fitted.has_finished_networks) return;
  const bool out_of_time = reason == StopReason::time_limit;
  Notice notice{.code = "unfinished-training",
                .text = out_of_time ? "the time limit ended the training before it had converged"
                                    : "the training was interrupted before it had converged"};
  if (out_of_time) notice.remedies = {{"time_limit", "", "with more seconds lets it finish"}};
  HeldOut own = sampled_outputs(fitted, data, rows);
  const bool is_unmoved = fitted.search.generations == 0 && !fitted.had_a_start;
  if (is_unmoved || !beats_baseline(own.validation(data, rows, goal))) {
    notice.code = "untrained-model";
    notice.text += ", and the model is all but untrained";
    validate_on_own(std::move(own), data, rows, goal, fitted);
  }
  fitted.notices.push_back(std::move(notice));
}

Fit fit_to_keep(const Dataset& given, const TrainOptions& options) {
  const Dataset data = with_validation_table(given, options);
  const auto [rows, validation_rows] = own_split(data);
  if (rows.empty() && given.rows() > 0) fail("every training row has the weight 0");
  Fit fitted = fit(data, rows, options);
  const Column& target = data.target();
  const Goal goal = goal_of_training(target, options);
  if (options.validate_on) {
    fitted.validate_on(own_outputs(fitted, data, validation_rows), data, rows, goal);
    fitted.keeps_scored_members = false;
  }
  note_unfinished(fitted, data, rows, goal);
  if (!fitted.validation)
    validate_on_own(sampled_outputs(fitted, data, rows), data, rows, goal, fitted);

  Validation& validation = *fitted.validation;
  const HeldOut& scored = fitted.scored;
  validation.test_indices = scored.rows;
  if (options.validate_on && validation.held_out) {
    for (std::size_t& row : validation.test_indices) row -= given.rows();
  }
  validation.predictions = predictions_of(target, scored.outputs, goal);
  validation.class_scores = class_scores(data, scored.rows, scored.outputs, goal);
  if (goal.positive) fitted.parts.positive = target.labels[*goal.positive];
  fitted.parts.priorities = ClassPriorities::of(options);
  ModelParts& parts = fitted.parts;
  add_scatter(data, options, fitted);
  if (parts.background.rows() == 0) {
    const std::vector<Column>& inputs = parts.schema.inputs;
    parts.background =
        made_up_background({inputs, data}, rows, RowWeights(data),
                           inputs_read_by(parts.lowered(), inputs.size()), options.solver.run.seed);
  }
  return fitted;
}

Trained train_one(const Dataset& data, const TrainOptions& options) {
  Fit fit = options.from ? fit_to_keep(with_known_classes(data, options.from->target()),
                                       with_inherited_options(options))
                         : fit_to_keep(data, options);
  for (TriedDesign& tried : fit.tried)
    tried.design = for_user_inputs(std::move(tried.design), fit.parts.schema.inputs);
  Trained trained{.model = ReadyModel::make(std::move(fit.parts)),
                  .loss = fit.search.value,
                  .decay = fit.decay,
                  .validation = std::move(*fit.validation),
                  .reason = fit.search.reason,
                  .generations = fit.search.generations,
                  .evaluations = fit.search.evaluations,
                  .elapsed = fit.search.elapsed,
                  .tried = std::move(fit.tried),
                  .validation_curve = std::move(fit.validation_curve),
                  .trails = std::move(fit.trails)};
  for (Notice& notice : fit.notices) trained.notices.push_back(std::move(notice));
  add_stricter_scores(data, options, trained);
  return trained;
}

}  // namespace
}  // namespace detail

Trained train(const Dataset& data, const TrainOptions& options) {
  std::optional<Trained> trained;
  detail::Workers(options.solver.run.threads).run([&] {
    trained = data.roles().targets.empty()
                  ? detail::train_one(data, options)
                  : detail::train_several(data, options, detail::train_one);
  });
  return std::move(trained).value();
}

}  // namespace lasius
