#include "learners/trees/boosting.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "learners/trees/tree_member.hpp"
#include "program/runner.hpp"

namespace lasius::detail {
namespace {

/// The number of the trees' search in `Progress`. Those of networks count from 0.
constexpr std::size_t tree_search = 1'000'000;

AlignedVector<float> scores_of(const Forest& forest, const TrainingRows& training,
                               std::size_t padded_rows) {
  const std::size_t units = forest.biases.size();
  const Runner runner({.outputs = units, .operations = {forest, Vote{{1}}}});
  AlignedVector<float> scores(forest.width * padded_rows);
  const std::size_t count = training.rows.size();
  parallel_ranges(count, Runner::rows_a_task, HUGE_VAL, [&](std::size_t begin, std::size_t end) {
    const std::vector<double> sums =
        runner.outputs(training.cells, training.rows.subspan(begin, end - begin));
    for (std::size_t k = 0; k < forest.width; ++k) {
      for (std::size_t i = begin; i < end; ++i) {
        const double* own = &sums[(i - begin) * units];
        scores[k * padded_rows + i] = static_cast<float>(units == 2 ? own[1] - own[0] : own[k]);
      }
    }
  });
  return scores;
}

/// Throws Error if the ants would not fit in memory.
BoostingTask task_of(const FoldedRows& folded, const BinnedRows& binned, const TreePlan& plan,
                     const Forest& start) {
  constexpr std::size_t floats_in_a_room = 2;  // a gradient and a curvature
  const std::size_t floats_a_score =
      plan.ants + 1 + floats_in_a_room * std::min(plan.ants, worker_count());
  require_memory(static_cast<double>(binned.padded_rows * start.width) *
                     static_cast<double>(floats_a_score * sizeof(float)),
                 "boosting");
  const TrainingRows& training = folded.training();
  BoostingTask task{.binned = binned,
                    .plan = plan,
                    .head = folded.plan().outputs.head(),
                    .width = start.width,
                    .targets = {training.targets.begin(), training.targets.end()},
                    .weights = {training.weights.begin(), training.weights.end()},
                    .scores = scores_of(start, training, binned.padded_rows)};
  for (std::size_t i = 0; i < task.weights.size(); ++i)
    task.weights[i] *= static_cast<float>(folded.plan().criterion.class_weight(task.targets[i]));
  for (const Curve& curve : binned.features.curves)
    task.directions.push_back(training.direction_of(curve.input));
  task.allowed.assign(binned.size(), 1);
  task.targets.resize(binned.padded_rows);
  task.weights.resize(binned.padded_rows);
  constexpr std::size_t spare_uniforms = 65'536;
  Random random(folded.plan().run.seed);
  task.uniforms.resize(binned.padded_rows + spare_uniforms);
  for (float& uniform : task.uniforms) uniform = random.uniform_float();
  return task;
}

void add_ant_outputs(const TreeAnt& ant, std::span<const std::uint32_t> examples,
                     const FoldedRows& folded, HeldOut& held) {
  const Outputs& outputs = folded.plan().outputs;
  const std::size_t width = leaf_width(outputs);
  std::vector<double> own(outputs.count);
  for (const std::uint32_t example : examples) {
    held.rows.push_back(folded.training().rows[example]);
    own.front() = 0;
    for (std::size_t k = 0; k < width; ++k) own[outputs.count - width + k] = ant.score(k, example);
    const double largest = std::ranges::max(own);
    double total = 0;
    for (double& score : own) {
      score = outputs.are_classes ? std::exp(score - largest) : outputs.decoded(score);
      total += score;
    }
    for (const double score : own)
      held.outputs.push_back(outputs.are_classes ? score / total : score);
  }
}

/// The mean of the rows' losses, as the kernels count it.
double mean_loss_of(const HeldOut& held, const FoldedRows& folded) {
  const MiniBatchPlan& plan = folded.plan();
  const std::vector<double> losses = held.losses(folded.data(), plan.criterion, plan.outputs);
  return std::reduce(losses.begin(), losses.end()) /
         total_weight(RowWeights(folded.data()), held.rows) / (plan.outputs.are_classes ? 1 : 2);
}

}  // namespace

Boosting::Boosting(const FoldedRows& folded, const Forest& start, const TrainOptions& options,
                   SearchGroup& group)
    : folded_(folded),
      options_(options),
      group_(group),
      binned_(folded.training()),
      task_(task_of(folded, binned_,
                    {options.effort, folded.training().rows.size(), binned_.size()}, start)) {
  if (options.max_weights) keep_to_budget(*options.max_weights);
}

void Boosting::plan_for_allowed() {
  const auto allowed = static_cast<std::size_t>(std::ranges::count(task_.allowed, 1));
  task_.plan = {options_.effort, folded_.training().rows.size(), allowed};
  if (most_trees_) task_.plan.limit_trees(*most_trees_);
}

/// The statistics of labels get up to a quarter of the weights, the smallest first.
void Boosting::keep_to_budget(std::size_t most_weights) {
  const std::size_t biases = folded_.plan().outputs.count;
  const std::size_t weights_a_tree = tree_leaves * task_.width;
  const std::size_t fewest = biases + 2 * weights_a_tree;
  require(most_weights >= fewest, "max_weights", most_weights,
          fmt::format("at least {} for trees", fewest));
  const auto size_of = [&](std::size_t f) { return binned_.features.curves[f].by_label.size(); };
  std::vector<std::size_t> features(binned_.size());
  std::iota(features.begin(), features.end(), 0);
  std::ranges::stable_sort(features, {}, size_of);
  std::size_t statistics = 0;
  for (const std::size_t feature : features) {
    const bool fits = statistics + size_of(feature) <= most_weights / 4;
    task_.allowed[feature] = fits ? 1 : 0;
    if (fits) statistics += size_of(feature);
  }
  most_trees_ = (most_weights - biases - statistics) / weights_a_tree;
  plan_for_allowed();
}

HeldOut Boosting::outputs_of(const TreeColony& colony, std::size_t first_fold) const {
  HeldOut held;
  std::size_t fold = first_fold;
  for (const TreeAnt& ant : colony.ants())
    add_ant_outputs(ant, folded_.to_score(folded_.split_of(fold++).held_out), folded_, held);
  return held;
}

std::unique_ptr<TreeColony> Boosting::boost_folds(std::size_t begin, std::size_t end,
                                                  Result<std::vector<float>>& search) {
  constexpr double catching_up_starts = 0.5;  // as a share of the time
  const auto split_of = [&](std::size_t ant) { return folded_.split_of(begin + ant); };
  auto colony = std::make_unique<TreeColony>(
      task_, end - begin, split_of, stream_key(options_.solver.run.seed, begin), options_.designer);
  StopRule stop(group_.options(
      tree_search, group_.time_left(folded_.hides_latest_rows() ? catching_up_starts : 1)));
  double held_out_rows = 0;
  for (std::size_t ant = 0; ant < end - begin; ++ant)
    held_out_rows += static_cast<double>(split_of(ant).held_out.size());
  colony->boost(held_out_rows * mean_loss_of(outputs_of(*colony, begin), folded_), stop);
  stop.describe(search);
  search.value = mean_loss_of(outputs_of(*colony, begin), folded_);
  return colony;
}

void Boosting::forbid(std::span<const std::size_t> inputs) {
  const auto is_useless = [&](std::size_t input) {
    return std::ranges::binary_search(inputs, input);
  };
  const Features& features = binned_.features;
  for (std::size_t feature = 0; feature < binned_.size(); ++feature) {
    if (std::ranges::any_of(inputs_behind(features.curves[feature], features), is_useless))
      task_.allowed[feature] = 0;
  }
  plan_for_allowed();
}

/// The other folds give a second opinion, and then the first ones start again without the useless
/// inputs. If that does not lower their loss, the inputs were weak rather than useless.
void Boosting::retry_without_useless(ColumnGains& gains, Fit& fitted) {
  Result<std::vector<float>> search;
  if (ants() < folded_.folds()) {
    gains.add(*boost_folds(ants(), folded_.folds(), search), binned_.features);
    fitted.useless_inputs = gains.useless_inputs(folded_.training().cells);
  }
  if (fitted.useless_inputs.empty() || is_interrupted()) return;
  forbid(fitted.useless_inputs);
  std::unique_ptr<TreeColony> narrower = boost_folds(0, ants(), search);
  if (search.value < fitted.search.value) {
    colony_ = std::move(narrower);
    fitted.search = search;
  } else if (search.reason != StopReason::time_limit) {
    fitted.useless_inputs.clear();
  }
}

void Boosting::run(Fit& fitted) {
  const InputCells& cells = folded_.training().cells;
  colony_ = boost_folds(0, ants(), fitted.search);
  ColumnGains gains(cells.inputs());
  gains.add(*colony_, binned_.features);
  fitted.trails = gains.trails();
  fitted.input_trails = gains.shares();
  if (options_.designer != Designer::ants || fitted.search.reason != StopReason::converged) return;
  fitted.useless_inputs = gains.useless_inputs(cells);
  if (!fitted.useless_inputs.empty() && options_.effort != Effort::quick)
    retry_without_useless(gains, fitted);
}

void Boosting::catch_up(Fit& fitted) {
  if (!folded_.hides_latest_rows() || is_interrupted()) return;
  ExampleSplit all{.train = std::vector<std::uint32_t>(folded_.training().rows.size()),
                   .held_out = {}};
  std::iota(all.train.begin(), all.train.end(), 0);
  StopRule stop(group_.options(tree_search, group_.time_left()));
  colony_->refit(all, stop);
  if (stop.done()) fitted.search.reason = stop.reason();
}

}  // namespace lasius::detail
