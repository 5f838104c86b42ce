#include "learners/dense/full_batch.hpp"

#include <algorithm>
#include <utility>

#include "core/parallel.hpp"
#include "core/time_shares.hpp"
#include "learners/common/held_out.hpp"
#include "learners/common/option_checks.hpp"
#include "learners/dense/network_search.hpp"
#include "learners/dense/selection.hpp"

namespace lasius::detail {
namespace {

// Shares of a time limit, by which each stage ends. The rest is for the networks that are kept.
constexpr double selection_ends = 0.6;
constexpr double refining_ends = 0.7;
/// An interrupted network is left out if its loss is more than this times the first network's.
constexpr double unfinished_loss_ratio = 1.5;

/// Perturbs a start, since a strong decay leaves units at 0, where their gradient vanishes.
Weights with_noise(Weights weights, const NetworkSearch& search, std::uint64_t key) {
  constexpr float noise_share = 0.3F;  // as a share of an initial weight
  if (weights.size() != search.network.weight_count()) return {};  // a different shape
  Weights noise(search.network.weight_count());
  search.weight_box().draw(Random(key), noise.data());
  for (std::size_t w = 0; w < weights.size(); ++w) weights[w] += noise_share * noise[w];
  return weights;
}

ModelParts parts_of(const TrainingPlan& plan, std::vector<TrainedNetwork> networks) {
  return {plan.schema,
          plan.outputs,
          {{std::make_shared<const DenseMember>(plan.encoding, std::move(networks))}}};
}

/// The folds of validation, with their rows encoded.
class InnerFolds {
 public:
  InnerFolds(const TrainingPlan& plan, const Dataset& data, Rows rows)
      : plan_(&plan),
        data_(&data),
        splits_(validation_splits(data, rows, plan.solver.run.seed,
                                  plan.folds == 1 ? parts_for_lone_fold : plan.folds, plan.folds)) {
    for (const Split& split : splits_) examples_.emplace_back(plan, data, split.train);
  }

  [[nodiscard]] std::size_t size() const { return splits_.size(); }

  /// Each decay starts from the networks of the stronger one before it.
  [[nodiscard]] DecayCandidate fitting_with(double decay) const {
    return [this, decay](std::size_t fold, const RunOptions& run, const TrainedNetwork& previous) {
      const NetworkSearch search = search_of(fold, decay);
      const Weights start =
          search.anchor.empty() ? with_noise(previous.weights, search, run.seed) : previous.weights;
      return TrainedNetwork{search.network, search.fit(run, start).best};
    };
  }

  [[nodiscard]] DecayCandidate refining_with(double decay) const {
    return [this, decay](std::size_t fold, const RunOptions& run, const TrainedNetwork& previous) {
      return TrainedNetwork{previous.network,
                            search_of(fold, decay).refine(run, previous.weights).best};
    };
  }

  [[nodiscard]] HeldOut held_out(std::span<const TrainedNetwork> members) const {
    HeldOut held;
    for (std::size_t fold = 0; fold < size(); ++fold) {
      const Rows test = splits_[fold].test;
      held.add(test, parts_of(*plan_, {members[fold]}).answers(*data_, test));
    }
    return held;
  }

 private:
  [[nodiscard]] NetworkSearch search_of(std::size_t fold, double decay) const {
    return {*plan_, examples_[fold], plan_->network_of(fold), decay, plan_->anchor_of(fold)};
  }

  const TrainingPlan* plan_;
  const Dataset* data_;
  std::vector<Split> splits_;
  std::vector<Examples> examples_;
};

/// Sets the decay and the validation score of `fitted`.
Selection choose_decay(const TrainingPlan& plan, const Dataset& data, Rows rows, SearchGroup& group,
                       Fit& fitted) {
  const InnerFolds folds(plan, data, rows);
  if (folds.size() == 0) {
    // Rows too few to validate with need a fairly strong decay: a third of the way down the list.
    fitted.decay = plan.decays[(plan.decays.size() - 1) / 3];
    return {};
  }

  std::vector<DecayCandidate> candidates;
  candidates.reserve(plan.decays.size());
  for (const double decay : plan.decays) candidates.push_back(folds.fitting_with(decay));
  const auto error_of = [&](std::span<const TrainedNetwork> members) {
    const HeldOut held = folds.held_out(members);
    const double error = held.error(data, plan.criterion, plan.outputs);
    return error / total_weight(RowWeights(data), held.rows);
  };
  Selection chosen = select_candidate(candidates, folds.size(), error_of, group, selection_ends);
  fitted.decay = plan.decays[chosen.candidate];
  fitted.validation_curve = {plan.decays, chosen.errors};
  fitted.validation_curve.decays.resize(chosen.errors.size());

  std::vector<TrainedNetwork> validated = chosen.members;
  if (needs_refining(plan)) {
    validated = fit_folds(folds.refining_with(fitted.decay), validated, group,
                          group.time_left(refining_ends));
  }
  fitted.validate_on(folds.held_out(validated), data, rows, plan.criterion.goal);
  return chosen;
}

}  // namespace

Fit fit_full_batch(const Dataset& data, Rows rows, const TrainOptions& options, SearchGroup& group,
                   const Prior& prior) {
  const ModelParts* start = prior.start;
  TrainingPlan plan(data, rows, options, prior.useless_inputs);
  if (start != nullptr) plan.go_on_from(*start, options);
  group.set_limits(plan.solver.run);
  const std::size_t first_search = group.reserve_searches(plan.members);
  Fit fitted{.notices = plan.notices(data, rows)};
  Selection selection = choose_decay(plan, data, rows, group, fitted);

  // The folds' networks go on with all rows, so that even an interrupted training has a model.
  std::vector<TrainedNetwork>& starts = selection.members;
  const bool hurried = group.interruption() != StopReason::running || selection.out_of_time;
  const std::size_t begun = std::max<std::size_t>(starts.size(), 1);
  starts.resize(hurried && start == nullptr ? std::min(plan.members, begun) : plan.members);

  const Examples examples(plan, data, rows);
  TimeShares time(group.time_left(), starts.size());
  std::vector<Result<Weights>> results(starts.size());
  parallel_for(starts.size(), [&](std::size_t n) {
    if (starts[n].weights.empty()) starts[n].network = plan.network_of(n);
    const NetworkSearch search{plan, examples, starts[n].network, fitted.decay, plan.anchor_of(n)};
    const RunOptions run = group.options(first_search + n, time.take());
    results[n] = search.fit_and_refine(run, starts[n].weights);
  });

  fitted.search = results.front();
  std::vector<TrainedNetwork> kept;
  for (std::size_t n = 0; n < results.size(); ++n) {
    const bool caught_up = results[n].value <= unfinished_loss_ratio * fitted.search.value;
    if (n > 0 && start == nullptr && was_interrupted(results[n].reason) && !caught_up) continue;
    kept.push_back({starts[n].network, std::move(results[n].best)});
  }
  fitted.parts = parts_of(plan, std::move(kept));
  if (selection.out_of_time) fitted.search.reason = StopReason::time_limit;
  return fitted;
}

}  // namespace lasius::detail
