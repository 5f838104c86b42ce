#include "learners/lookup/mini_batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <utility>

#include "core/parallel.hpp"
#include "learners/common/class_offsets.hpp"
#include "learners/lookup/network_setup.hpp"

namespace lasius::detail {
namespace {

/// The share of a time limit for training, if the networks must then catch up on the latest rows.
constexpr double catching_up_begins = 0.75;

/// The networks of one training, with what they share.
class Ensemble {
 public:
  /// Without `starts`, they are new networks of the default design.
  Ensemble(const FoldedRows& folded, std::span<const TrainedLookup> starts)
      : folded_(folded), plan_(folded.plan()), starts_(starts) {
    if (starts.empty()) setup_of_.assign(plan_.members, &setups_.emplace_back(folded));
    for (const TrainedLookup& start : starts) {
      const bool is_shared = !setups_.empty() && setups_.back().network().is_like(start.network);
      setup_of_.push_back(is_shared ? &setups_.back()
                                    : &setups_.emplace_back(folded, start.network));
    }
  }

  /// Trains the networks side by side, and keeps those that got far enough. Returns how the search
  /// for the first one went.
  Result<std::vector<float>> train(SearchGroup& group) {
    setups_.front().require_memory_for(plan_.members);
    const auto time = group.time_left(folded_.hides_latest_rows() ? catching_up_begins : 1);
    std::atomic<std::size_t> unfinished = plan_.members;
    const auto has_spare_threads = [&] { return unfinished < worker_count(); };
    results_.resize(plan_.members);
    group.run_searches(plan_.members, time, [&](std::size_t n, const RunOptions& run) {
      results_[n] = setup_of_[n]->train(folded_.split_of(n), plan_.descent, run, has_spare_threads,
                                        starts_.empty() ? nullptr : &starts_[n].weights);
      --unfinished;
    });
    keep_finished();
    return summary();
  }

  void catch_up(SearchGroup& group) {
    group.run_searches(kept_.size(), group.time_left(), [&](std::size_t k, const RunOptions& run) {
      Descent& result = results_[kept_[k]];
      setup_of_[kept_[k]]->catch_up(result.best, offsets_, plan_.descent, result.generations, run);
    });
  }

  [[nodiscard]] HeldOut held_out() const {
    HeldOut held;
    for (const std::size_t n : kept_) {
      if (n < folded_.folds())
        setup_of_[n]->add_outputs(results_[n].best, folded_.to_score(folded_.split_of(n).held_out),
                                  held);
    }
    return held;
  }

  /// The first network's outputs on the examples that it has learnt from.
  [[nodiscard]] HeldOut own_outputs() const {
    const std::size_t n = kept_.front();
    HeldOut own;
    setup_of_[n]->add_outputs(results_[n].best, folded_.to_score(folded_.split_of(n).train), own);
    return own;
  }

  [[nodiscard]] double own_loss() const {
    const std::size_t n = kept_.front();
    return setup_of_[n]->mean_loss(results_[n].best, folded_.to_score(folded_.split_of(n).train));
  }

  [[nodiscard]] ValidationCurve validation_curve() const {
    if (folded_.folds() == 0) return {};
    return {.errors = results_[kept_.front()].errors};
  }

  void shift_classes(std::vector<double> offsets) {
    offsets_ = std::move(offsets);
    for (const std::size_t n : kept_) setup_of_[n]->shift_classes(offsets_, results_[n].best);
  }

  [[nodiscard]] std::vector<TrainedLookup> members() && {
    std::vector<TrainedLookup> members;
    members.reserve(kept_.size());
    for (const std::size_t n : kept_) {
      members.emplace_back(setup_of_[n]->network(), std::move(results_[n].best));
      if (!starts_.empty()) members.back().votes = starts_[n].votes;
    }
    return members;
  }

 private:
  /// A network that has gone on from a start is no worse than that, however early it ended.
  void keep_finished() {
    const auto value_of = [](const Descent& result) { return result.value; };
    const double least = std::ranges::min_element(results_, {}, value_of)->value;
    for (std::size_t n = 0; n < results_.size(); ++n) {
      if (!starts_.empty() || is_worth_keeping(results_[n].reason, results_[n].value, least))
        kept_.push_back(n);
    }
  }

  [[nodiscard]] Result<std::vector<float>> summary() const {
    const Descent& first = results_[kept_.front()];
    Result<std::vector<float>> summary{.reason = first.reason,
                                       .generations = first.generations,
                                       .evaluations = first.evaluations,
                                       .failed_evaluations = first.failed_evaluations};
    for (const Descent& result : results_) {
      if (result.reason == StopReason::time_limit) summary.reason = result.reason;
    }
    return summary;
  }

  const FoldedRows& folded_;
  const MiniBatchPlan& plan_;
  std::span<const TrainedLookup> starts_;
  std::deque<NetworkSetup> setups_;
  std::vector<const NetworkSetup*> setup_of_;  ///< The setup of each network.
  std::vector<Descent> results_;
  std::vector<std::size_t> kept_;
  std::vector<double> offsets_;
};

std::optional<Notice> no_validation_notice(const Roles& roles) {
  if (roles.group.empty() && roles.order.empty()) return std::nullopt;
  const bool by_group = !roles.group.empty();
  return Notice{
      .code = "no-validation",
      .text = fmt::format("all rows {}, so none could be held out, and the model may fit noise",
                          by_group ? "are in one group" : "have one time"),
      .column = by_group ? roles.group : roles.order};
}

}  // namespace

Fit fit_mini_batch(const Dataset& data, Rows rows, const TrainOptions& options, SearchGroup& group,
                   const Prior& prior) {
  const ModelParts* start = prior.start;
  MiniBatchPlan plan(data, rows, options);
  if (start != nullptr) plan.go_on_from(*start, options);
  plan.descent.rival_loss = prior.rival_loss;
  group.set_limits(plan.run);
  const FoldedRows folded(plan, data, rows, prior.useless_inputs);
  const LookupMember none({});
  const auto& old =
      start != nullptr ? static_cast<const LookupMember&>(*start->members.front().member) : none;
  Ensemble ensemble(folded, old.networks);

  Fit fitted{.search = ensemble.train(group),
             .decay = plan.descent.weight_decay,
             .validation_curve = ensemble.validation_curve()};
  const Criterion& criterion = plan.criterion;
  if (criterion.moves_boundaries()) {
    const HeldOut held = ensemble.held_out();
    const HeldOut judged = held.rows.empty() ? ensemble.own_outputs() : held;
    ensemble.shift_classes(best_class_offsets(data, judged, criterion, plan.run.seed));
  }
  fitted.search.value = criterion.ranks_by_metric()
                            ? shortfall_of(data, ensemble.own_outputs(), criterion)
                            : ensemble.own_loss();
  fitted.validate_on(ensemble.held_out(), data, rows, criterion.goal);
  if (!fitted.validation && plan.folds > 0) {
    if (auto notice = no_validation_notice(data.roles())) fitted.notices.push_back(*notice);
  }
  if (folded.hides_latest_rows()) ensemble.catch_up(group);

  fitted.parts = plan.parts_of(std::move(ensemble).members(), old.designs);
  fitted.keeps_scored_members = !has_order(data);
  return fitted;
}

}  // namespace lasius::detail
