#include "learners/fit.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "core/stop_rule.hpp"
#include "data/known_target.hpp"
#include "data/splits.hpp"
#include "learners/adjustment/calibration.hpp"
#include "learners/adjustment/held_out_residuals.hpp"
#include "learners/adjustment/stray_targets.hpp"
#include "learners/adjustment/trends.hpp"
#include "learners/blend/continued_fit.hpp"
#include "learners/blend/learner_choice.hpp"
#include "learners/common/option_checks.hpp"
#include "learners/dense/plan.hpp"
#include "learners/design/design_options.hpp"
#include "learners/design/network_jobs.hpp"
#include "learners/kinds.hpp"
#include "learners/lookup/epoch_descent.hpp"
#include "learners/nested_validation.hpp"
#include "learners/stricter_validation.hpp"
#include "metrics/class_scores.hpp"
#include "metrics/measure.hpp"
#include "model/ready_model.hpp"

namespace lasius {
namespace detail {
namespace {

/// The model's outputs on its own training rows.
HeldOut own_outputs(const Fit& fitted, const Dataset& data, Rows rows) {
  return {{rows.begin(), rows.end()}, fitted.parts.answers(data, rows)};
}

void validate_on_own(HeldOut own, const Dataset& data, Rows rows, const ClassGoal& goal,
                     Fit& fitted) {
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
void note_unfinished(Fit& fitted, const Dataset& data, Rows rows, const ClassGoal& goal) {
  const StopReason reason = fitted.search.reason;
  if (reason != StopReason::time_limit && !was_interrupted(reason)) return;
  if (fitted.has_finished_networks) return;
  const bool out_of_time = reason == StopReason::time_limit;
  Notice notice{.code = "unfinished-training",
                .text = out_of_time ? "the time limit ended the training before it had converged"
                                    : "the training was interrupted before it had converged"};
  if (out_of_time) notice.remedies = {{"time_limit", "", "with more seconds lets it finish"}};
  HeldOut own = own_outputs(fitted, data, rows);
  const bool is_unmoved = fitted.search.generations == 0 && !fitted.had_a_start;
  if (is_unmoved || !beats_baseline(own.validation(data, rows, goal))) {
    notice.code = "untrained-model";
    notice.text += ", and the model is all but untrained";
    validate_on_own(std::move(own), data, rows, goal, fitted);
  }
  fitted.notices.push_back(std::move(notice));
}

Fit fit_by_kind(const Dataset& data, Rows rows, const TrainOptions& options, SearchGroup& group) {
  if (options.from) return fit_continued(data, rows, options, group);
  Fit fitted = fit_kinds(data, rows, options, group);
  validate_nested(data, rows, options, group, fitted);
  return fitted;
}

/// The trends that are known before the networks are trained.
Adjustment given_trends(const Dataset& data, Rows rows, const TrainOptions& options) {
  if (options.from) {
    std::vector<Trend> trends = ReadyModel::of(*options.from).adjustment.trends;
    for (Trend& trend : trends)
      trend.growth = 0;  // it needs the answers, which are about to change
    return {.trends = std::move(trends)};
  }
  const Outputs scale{options.loss.value_or(Loss::squared)};
  const bool takes_line =
      data.task() == Task::regression && !scale.is_logarithmic() && !has_no_hidden_layer(options);
  return {.trends = takes_line ? line_in_time(data, rows) : std::vector<Trend>{}};
}

Dataset without_given_trends(const Dataset& data, const Adjustment& given,
                             const TrainOptions& options) {
  if (given.trends.empty()) return data;
  return without_trends(data, options.from ? options.from->inputs() : inputs_of(data), given,
                        Outputs{options.loss.value_or(Loss::squared)});
}

/// Adds the trends back to a model that was trained on the detrended target.
void restore_trends(const Adjustment& given, const Dataset& data, Rows rows, const ClassGoal& goal,
                    Fit& fitted) {
  if (given.trends.empty()) return;
  std::vector<Trend>& trends = fitted.parts.adjustment.trends;
  trends.insert(trends.begin(), given.trends.begin(), given.trends.end());
  const InputCells cells(fitted.parts.schema.inputs, data);
  HeldOut held = fitted.scored;
  for (std::size_t i = 0; i < held.rows.size(); ++i) {
    held.outputs[i] =
        with_rise(held.outputs[i], rise_of(given.trends, cells, held.rows[i], /*answer=*/0),
                  fitted.parts.outputs.is_logarithmic());
  }
  fitted.validate_on(std::move(held), data, rows, goal);
}

/// Trains the members, and fits what the model makes of their mean.
Fit fit_and_adjust(const Dataset& data, Rows rows, const TrainOptions& options,
                   SearchGroup& group) {
  const Adjustment given = given_trends(data, rows, options);
  const Dataset rest = without_given_trends(data, given, options);
  Fit fitted = fit_by_kind(rest, rows, options, group);

  const Criterion criterion(data, rows, options);
  const bool has_few_new_rows = options.from && rows.size() < rows_beyond_doubt;
  if (!has_few_new_rows) {
    fitted.parts.adjustment = {};  // many new rows settle it anew
    const std::optional<Notice> shrinking = shrink_to_baseline(rest, rows, criterion, fitted);
    // Once a trend in time is subtracted, the networks may have nothing left to learn.
    if (shrinking && std::ranges::all_of(given.trends, &Trend::is_flat))
      fitted.notices.push_back(*shrinking);
  }
  // A network without a hidden layer is linear, and extrapolates without a trend.
  if (data.task() == Task::regression && !options.from && !has_no_hidden_layer(options))
    add_outer_trends(rest, rows, given.trends, fitted.parts);
  restore_trends(given, data, rows, criterion.goal, fitted);
  // New rows may be too few to know the mean better than the old ones did.
  constexpr double tolerance_of_new_rows = 3;
  match_totals(data, rows, criterion, has_few_new_rows ? tolerance_of_new_rows : 0, fitted);
  return fitted;
}

/// An outlying target would drown the other rows' signal, so the networks learn from it clipped to
/// their range. The clipped excess goes to the mean, unless several such rows can be predicted.
Fit fit_around_strays(const Dataset& data, Rows rows, const TrainOptions& options,
                      SearchGroup& group) {
  constexpr double clear_gain = 0.75;  // as a ratio of squared errors
  const StrayTargets strays(data, rows, options.loss);
  Fit fitted = fit_and_adjust(strays.held, rows, options, group);
  if (strays.count == 0) return fitted;
  fitted.notices.push_back(strays.notice());
  if (options.from) return fitted;  // the old rows had no such targets, and know the mean better

  fitted.parts.adjustment.resize(1);
  fitted.parts.adjustment.constants.front() += strays.excess;
  HeldOut scored = fitted.scored;
  for (double& output : scored.outputs) output += strays.excess;
  fitted.validate_on(std::move(scored), data, rows, {});
  const bool may_be_learnt = strays.count > 1 && fitted.validation && !wants_designs(options);
  if (!may_be_learnt || is_unfinished(fitted.search.reason)) return fitted;
  Fit whole = fit_and_adjust(data, rows, options, group);
  const bool is_better = whole.validation && whole.validation->metrics.mse <
                                                 clear_gain * fitted.validation->metrics.mse;
  return is_better ? std::move(whole) : std::move(fitted);
}

/// Fits all rows, and adds what a model that is kept needs and one in a fold does not.
Fit fit_to_keep(const Dataset& data, const TrainOptions& options) {
  const std::vector<std::size_t> all = all_rows(data);
  Fit fitted = fit(data, all, options);
  const std::vector<std::size_t> rows = rows_with_weight(data, all);
  const Column& target = data.target();
  const ClassGoal goal = goal_for(target, options.costs, options.positive);
  note_unfinished(fitted, data, rows, goal);
  if (!fitted.validation)
    validate_on_own(own_outputs(fitted, data, rows), data, rows, goal, fitted);

  Validation& validation = *fitted.validation;
  const HeldOut& scored = fitted.scored;
  validation.test_indices = scored.rows;
  validation.predictions = predictions_of(target, scored.outputs, goal);
  validation.class_scores = class_scores(data, scored.rows, scored.outputs, goal);
  if (goal.positive) fitted.parts.positive = target.labels[*goal.positive];
  fitted.parts.priorities = ClassPriorities::of(options);
  if (data.task() == Task::regression && validation.held_out &&
      are_enough_to_replace(fitted.parts.residuals, scored.rows.size())) {
    fitted.parts.residuals = fit_bands(held_out_residuals(fitted, data));
  }
  return fitted;
}

}  // namespace

Fit fit(const Dataset& data, Rows rows, const TrainOptions& options) {
  const std::vector<std::size_t> weighted = rows_with_weight(data, rows);
  if (weighted.empty() && !rows.empty()) fail("every training row has the weight 0");
  check_training_options(options, data.task());
  check_design_options(options, data.task());
  SearchGroup group(options.solver.run);
  const bool is_as_published = recipe_of(options) == Recipe::paper && !options.from;
  Fit fitted = (is_as_published ? fit_by_kind : fit_around_strays)(data, weighted, options, group);
  if (options.scaling && fitted.parts.members.front().member->facts().kind != DenseMember::kind) {
    fitted.notices.push_back({.code = "unused-option",
                              .text = "scaling makes no difference to look-up networks or trees",
                              .remedies = {{"method", "hybrid:local=lbfgs", "trains dense ones"}}});
  }
  if (options.design_from && !wants_designs(options)) {
    fitted.notices.push_back(
        {.code = "no-design",
         .text = "the given model has no design of its own, so the default was trained"});
  }
  if (group.interruption() != StopReason::running) fitted.search.reason = group.interruption();
  fitted.search.elapsed = group.elapsed();
  return fitted;
}

std::vector<Notice> training_notices(const Dataset& data, const TrainOptions& options) {
  check_training_options(options, data.task());
  check_design_options(options, data.task());
  const std::vector<std::size_t> rows = rows_with_weight(data, all_rows(data));
  std::vector<Notice> notices;
  if (may_have(LearnerKind::networks, options, data.task()) &&
      has_dense_networks(choose_learners(data, rows.size(), with_decay_moved(options))))
    notices = TrainingPlan(data, rows, options).notices(data, rows);
  if (const StrayTargets strays(data, rows, options.loss); strays.count > 0)
    notices.push_back(strays.notice());
  return notices;
}

std::string answer_design_job(const Dataset& data, const TrainOptions& options,
                              const std::string& job) {
  const std::vector<std::size_t> rows = rows_with_weight(data, all_rows(data));
  const Dataset held = StrayTargets(data, rows, options.loss).held;
  const Dataset rest = without_given_trends(held, given_trends(held, rows, options), options);
  return answer_network_job(DesignTask(rest, rows, options), job);
}

}  // namespace detail

Trained train(const Dataset& data, const TrainOptions& options) {
  detail::Fit fit;
  detail::Workers workers(options.solver.run.threads);
  workers.run([&] {
    fit = options.from
              ? detail::fit_to_keep(detail::with_known_classes(data, options.from->target()),
                                    detail::with_inherited_options(options))
              : detail::fit_to_keep(data, options);
  });
  Trained trained{.model = detail::ReadyModel::make(std::move(fit.parts)),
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
  workers.run([&] { detail::add_stricter_scores(data, options, trained); });
  return trained;
}

}  // namespace lasius
