#include "learners/fit.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/checks.hpp"
#include "data/joined.hpp"
#include "data/splits.hpp"
#include "data/text/strings.hpp"
#include "learners/adjustment/calibration.hpp"
#include "learners/adjustment/scatter.hpp"
#include "learners/adjustment/stray_targets.hpp"
#include "learners/adjustment/trends.hpp"
#include "learners/blend/continued_fit.hpp"
#include "learners/blend/learner_choice.hpp"
#include "learners/common/monotone.hpp"
#include "learners/common/option_checks.hpp"
#include "learners/dense/plan.hpp"
#include "learners/design/design_options.hpp"
#include "learners/design/network_jobs.hpp"
#include "learners/kinds.hpp"
#include "learners/lookup/epoch_descent.hpp"
#include "learners/nested_validation.hpp"
#include "learners/rates.hpp"
#include "model/ready_model.hpp"

namespace lasius::detail {
namespace {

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
  if (!takes_line) return {};
  Adjustment given{.trends = line_in_time(data, rows)};
  keep_monotone(directions_of(Monotone::of(options), schema_of(data, rows), {}), given.trends);
  return given;
}

Dataset without_given_trends(const Dataset& data, const Adjustment& given,
                             const TrainOptions& options) {
  if (given.trends.empty()) return data;
  return without_trends(data, options.from ? options.from->inputs() : inputs_of(data), given,
                        Outputs{options.loss.value_or(Loss::squared)});
}

/// Adds the trends back to a model that was trained on the detrended target.
void restore_trends(const Adjustment& given, const Dataset& data, Rows rows, const Goal& goal,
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
  keep_monotone(directions_of(Monotone::of(options), fitted.parts.schema, {}),
                fitted.parts.adjustment.trends);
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

/// Fills in the defaults that depend on other options, and checks them all.
TrainOptions settled(TrainOptions options, Task task) {
  if (!options.exposure.empty() && !options.loss) options.loss = Loss::poisson;
  if (!Monotone::of(options).empty()) {
    // Only trees keep their order exactly, in spite of rounding.
    const bool may_choose = options.learners.empty() && !options.from && !options.designs &&
                            may_have(LearnerKind::trees, options, task);
    if (may_choose) options.learners = {LearnerKind::trees};
    if (wants_designs(options))
      fail<OptionError>("increasing and decreasing cannot be used with a search for designs");
    if (options.activation == Activation::hard_swish)
      fail<OptionError>("increasing and decreasing cannot be used with hard-swish, which falls");
  }
  check_training_options(options, task);
  check_design_options(options, task);
  return options;
}

/// The searches' part of a time limit. The rest is for scoring their result.
std::optional<Seconds> time_to_search(const Dataset& data, Rows rows, const RunOptions& run) {
  constexpr Seconds for_a_cell{1e-7};
  constexpr double most_share = 0.25;
  if (!run.time_limit) return std::nullopt;
  const Seconds to_score =
      for_a_cell * ScoredSample(rows.size(), output_count(data.target())).cells();
  return *run.time_limit - std::min(to_score, most_share * *run.time_limit);
}

Fit fit_by_recipe(const Dataset& data, Rows rows, const TrainOptions& options, SearchGroup& group) {
  const std::vector<std::size_t> weighted = rows_with_weight(data, rows);
  if (weighted.empty() && !rows.empty()) fail("every training row has the weight 0");
  const bool is_as_published = recipe_of(options) == Recipe::paper && !options.from;
  return (is_as_published ? fit_by_kind : fit_around_strays)(data, weighted, options, group);
}

Fit fit_with_exposure(const Dataset& data, Rows rows, TrainOptions options, SearchGroup& group) {
  const Goal goal = goal_of_training(data.target(), options);
  const Rates rates(data, std::exchange(options.exposure, {}));
  Fit fitted = fit_by_recipe(rates.table(), rows, options, group);
  rates.restore(rows, goal, fitted);
  return fitted;
}

/// The table that the members learn from, before strays and trends are taken out.
Dataset learnt_table(const Dataset& data, const TrainOptions& options) {
  return options.exposure.empty() ? data : Rates(data, options.exposure).table();
}

}  // namespace

void add_scatter(const Dataset& data, const TrainOptions& options, Fit& fitted) {
  fit_scatter(data, options, fitted);
  check_quantile_levels(fitted.parts.scatter.residuals, options.quantiles);
  fitted.parts.quantiles = options.quantiles;
}

Dataset with_validation_table(const Dataset& data, const TrainOptions& options) {
  if (!options.validate_on) return data;
  Dataset both = joined(data, *options.validate_on, LaterRows::validate);
  const auto new_classes = std::span(both.target().labels).subspan(data.target().labels.size());
  if (!new_classes.empty())
    fail("the validation table has classes that no training row has: {}", quoted_list(new_classes));
  const bool lacks_targets = both.rows() != data.rows() + options.validate_on->rows();
  if (lacks_targets || own_split(both).test.empty())
    fail("the validation table needs rows with a weight above 0, and a target in each");
  return both;
}

Fit fit(const Dataset& data, Rows rows, const TrainOptions& given) {
  TrainOptions options = settled(given, data.task());
  options.solver.run.time_limit = time_to_search(data, rows, options.solver.run);
  SearchGroup group(options.solver.run);
  Fit fitted = options.exposure.empty() ? fit_by_recipe(data, rows, options, group)
                                        : fit_with_exposure(data, rows, options, group);
  fitted.parts.monotone = Monotone::of(options);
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

std::vector<Notice> training_notices(const Dataset& table, const TrainOptions& given) {
  const TrainOptions options = settled(given, table.task());
  const Dataset data = learnt_table(table, options);
  const std::vector<std::size_t> rows = rows_with_weight(data, all_rows(data));
  std::vector<Notice> notices;
  if (may_have(LearnerKind::networks, options, data.task()) &&
      has_dense_networks(choose_learners(data, rows.size(), with_decay_moved(options))))
    notices = TrainingPlan(data, rows, options).notices(data, rows);
  if (const StrayTargets strays(data, rows, options.loss); strays.count > 0)
    notices.push_back(strays.notice());
  return notices;
}

std::string answer_design_job(const Dataset& table, const TrainOptions& given,
                              const std::string& job) {
  TrainOptions options = settled(given, table.task());
  const Dataset data = learnt_table(with_validation_table(table, options), options);
  options.exposure.clear();
  const std::vector<std::size_t> rows = own_split(data).train;
  const Dataset held = StrayTargets(data, rows, options.loss).held;
  const Dataset rest = without_given_trends(held, given_trends(held, rows, options), options);
  return answer_network_job(DesignTask(rest, rows, options), job);
}

}  // namespace lasius::detail
