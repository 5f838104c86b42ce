#include "learners/kinds.hpp"

#include <cmath>
#include <utility>

#include "core/checks.hpp"
#include "learners/blend/blend.hpp"
#include "learners/blend/mixture.hpp"
#include "learners/dense/full_batch.hpp"
#include "learners/design/design_options.hpp"
#include "learners/design/designed_fit.hpp"
#include "learners/lookup/epoch_descent.hpp"
#include "learners/trees/tree_fit.hpp"
#include "learners/trees/tree_member.hpp"

namespace lasius::detail {
namespace {

/// The counts stay those of `fitted`, unless it gets no share.
void join(const Fit& other, const Dataset& data, Rows rows, const TrainOptions& options,
          Fit& fitted) {
  const Criterion criterion(data, rows, options);
  const Outputs outputs = fitted.parts.outputs;
  const Mixture mixture(fitted.scored, other.scored, outputs);
  const double share = mixture.empty() ? 0 : mixture.best_share(data, criterion);
  if (share == 0) return;
  add_members(other.parts, share, fitted.parts);
  fitted.validate_on(mixture.at(share), data, rows, criterion.goal);
  fitted.keeps_scored_members = fitted.keeps_scored_members && other.keeps_scored_members;
  for (TriedDesign& tried : fitted.tried) tried.design.share *= 1 - share;
  if (share < 1) return;
  const StopReason reason = fitted.search.reason;
  fitted.search = other.search;
  if (is_unfinished(reason)) fitted.search.reason = reason;
  fitted.decay = other.decay;
  fitted.validation_curve = other.validation_curve;
}

/// The share of a numeric target's variance that is left on the held-out rows.
double relative_error(const Fit& fitted) {
  return fitted.validation->metrics.mse / fitted.validation->baseline.mse;
}

/// Whether the rows are a function's values with next to no noise.
bool is_noise_free(const Fit& fitted) {
  constexpr double most_unexplained = 0.002;
  return fitted.validation && !fitted.parts.outputs.are_classes &&
         relative_error(fitted) < most_unexplained;
}

/// Look-up networks and ReLU are piecewise linear. Dense networks of tanh, with next to no decay,
/// follow a smooth function far more closely.
void try_dense_networks(const Dataset& data, Rows rows, const TrainOptions& options,
                        SearchGroup& group, const Prior& prior, Fit& fitted) {
  constexpr std::size_t most_dense_rows = 20'000;
  const bool may_choose = network_option(options, data.task()).empty() &&
                          lookup_option(options).empty() && options.effort != Effort::quick;
  if (!may_choose || rows.size() > most_dense_rows || !is_noise_free(fitted) ||
      is_unfinished(fitted.search.reason))
    return;
  TrainOptions smooth = options;
  smooth.activation = Activation::tanh;
  smooth.decay = {1e-2, 1e-3, 1e-4};
  Fit dense = fit_full_batch(data, rows, smooth, group, prior);
  if (is_unfinished(dense.search.reason)) return;
  if (dense.validation && relative_error(dense) < relative_error(fitted)) fitted = std::move(dense);
}

Fit fit_networks(const Dataset& data, Rows rows, const TrainOptions& options, SearchGroup& group,
                 const Prior& prior, bool is_beside_trees) {
  if (wants_designs(options)) return fit_designed(data, rows, options, group, prior);
  std::vector<ChosenLearner> chosen = choose_learners(data, rows.size(), options);
  if (!options.networks && !has_dense_networks(chosen)) {
    constexpr std::size_t networks_beside_trees = 4;
    constexpr std::size_t quick_networks = 2;
    if (is_beside_trees) chosen.front().options.networks = networks_beside_trees;
    if (options.effort == Effort::quick) chosen.front().options.networks = quick_networks;
  }
  Fit fitted = fit_blend(data, rows, chosen, group, prior);
  try_dense_networks(data, rows, options, group, prior, fitted);
  return fitted;
}

/// Trees as large as they come, since a budget would blur their trails.
Fit fit_scouting_trees(const Dataset& data, Rows rows, TrainOptions options, SearchGroup& group) {
  options.max_weights.reset();
  return fit_trees(data, rows, options, group, {});
}

/// Each tree reads all rows' scores, so with many classes a time limit may be too short for trees.
bool takes_trees(const Dataset& data, Rows rows, const TrainOptions& options,
                 const SearchGroup& group) {
  constexpr std::size_t few_classes = 10;
  constexpr Seconds for_a_score{1e-6};  // some hundred trees, and as long for networks
  const std::size_t classes = data.target().labels.size();
  const Seconds needed = for_a_score * (rows.size() * classes) / worker_count();
  const bool has_time = classes <= few_classes || group.time_left().value_or(needed) >= needed;
  return may_have(LearnerKind::trees, options, data.task()) &&
         (has_time || !options.learners.empty());
}

std::size_t weights_of(const Fit& fitted) {
  return fitted.parts.members.front().member->facts().weights;
}

/// Cuts the trees down to half of the budget, and takes their weights off it. Returns false if so
/// few of them would not help.
bool share_budget(const Dataset& data, Rows rows, SearchGroup& group, TrainOptions& options,
                  Fit& trees) {
  constexpr std::size_t fewest_useful_trees = 24;
  const std::size_t budget = options.max_weights.value_or(0);
  if (budget / 2 < fewest_useful_trees * tree_leaves * leaf_width(trees.parts.outputs))
    return false;
  if (weights_of(trees) > budget / 2) {
    options.max_weights = budget / 2;
    ColumnTrails trails = std::move(trees.trails);
    trees = fit_trees(data, rows, options, group, {});
    trees.trails = std::move(trails);
  }
  options.max_weights = budget - weights_of(trees);
  return true;
}

}  // namespace

Fit fit_kinds(const Dataset& data, Rows rows, const TrainOptions& options, SearchGroup& group) {
  bool has_trees = takes_trees(data, rows, options, group);
  if (!has_trees && designs_to_try(options) <= 1)
    return fit_networks(data, rows, options, group, {}, /*is_beside_trees=*/false);
  if (lists_only_trees(options)) {
    Fit trees = fit_trees(data, rows, options, group, {});
    if (!trees.validation)
      fail("trees need rows to hold out, but all are in one group or have one time");
    return trees;
  }

  const bool may_end_with_trees =
      options.effort == Effort::quick && options.learners.empty() && !wants_designs(options);
  constexpr double trees_end = 0.5;  // as a share of the time limit
  constexpr double trees_end_before_search = 0.25;
  if (!may_end_with_trees)
    group.set_deadline(wants_designs(options) ? trees_end_before_search : trees_end);
  Fit trees = fit_scouting_trees(data, rows, options, group);
  const Prior prior{.useless_inputs = trees.useless_inputs,
                    .trails = trees.input_trails,
                    .rival_loss = has_trees && trees.validation ? trees.search.value : HUGE_VAL};
  TrainOptions of_networks = options;
  if (has_trees && options.max_weights)
    has_trees = share_budget(data, rows, group, of_networks, trees);
  group.set_deadline(1);
  const bool is_interrupted = group.interruption() != StopReason::running;
  if (has_trees && (is_interrupted || (may_end_with_trees && trees.validation))) return trees;

  Fit fitted = fit_networks(data, rows, of_networks, group, prior, has_trees);
  fitted.useless_inputs = trees.useless_inputs;
  fitted.trails = trees.trails;
  fitted.notices.insert(fitted.notices.begin(), trees.notices.begin(), trees.notices.end());
  if (!has_trees) return fitted;
  const bool are_unscored = !fitted.validation || (group.interruption() != StopReason::running &&
                                                   !fitted.has_finished_networks);
  if (are_unscored && trees.validation) {
    if (is_unfinished(fitted.search.reason)) trees.search.reason = fitted.search.reason;
    return trees;
  }
  join(trees, data, rows, options, fitted);
  if (trees.search.reason == StopReason::time_limit) fitted.search.reason = trees.search.reason;
  return fitted;
}

}  // namespace lasius::detail
