#include "learners/design/chosen_designs.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/parallel.hpp"
#include "learners/common/class_offsets.hpp"

namespace lasius::detail {
namespace {

void drop_laggards(Pick& pick) {
  const auto& networks = pick.candidate->networks;
  double least = HUGE_VAL;
  for (const std::size_t member : pick.members) least = std::min(least, networks.at(member).error);
  std::erase_if(pick.members, [&](std::size_t member) {
    return !is_worth_keeping(networks.at(member).reason, networks.at(member).error, least);
  });
}

class ChosenDesigns {
 public:
  ChosenDesigns(const DesignTask& task, std::vector<Pick> picks)
      : task_(task), picks_(std::move(picks)) {}

  /// Each fold is predicted by the picks that have a network for it. It is empty without
  /// validation.
  [[nodiscard]] HeldOut held_out() const {
    HeldOut held;
    for (std::size_t fold = 0; fold < task_.folds(); ++fold) {
      const std::vector<std::uint32_t> examples = task_.folded.split_of(fold).held_out;
      std::vector<FoldOutputs> outputs;
      std::vector<double> shares;
      for (const Pick& pick : picks_) {
        if (std::ranges::find(pick.members, fold) == pick.members.end()) continue;
        pick.candidate->setup->add_outputs(pick.candidate->networks.at(fold).weights, examples,
                                           outputs.emplace_back(1).front());
        shares.push_back(pick.share);
      }
      if (outputs.empty()) continue;
      const HeldOut mixed = mixed_outputs(outputs, shares);
      held.add(mixed.rows, mixed.outputs);
    }
    return held;
  }

  /// The first network's outputs on the examples that it has learnt from.
  [[nodiscard]] HeldOut own_outputs() const {
    HeldOut own;
    first_setup().add_outputs(first_record().weights, first_examples(), own);
    return own;
  }

  void shift_classes(std::span<const double> offsets) {
    for (const Pick& pick : picks_) {
      for (const std::size_t member : pick.members) {
        pick.candidate->setup->shift_classes(offsets, pick.candidate->networks.at(member).weights);
      }
    }
  }

  /// Returns whether there were any.
  bool drop_spare_networks() {
    bool had_spares = false;
    for (Pick& pick : picks_) {
      if (!pick.kept || pick.members.size() <= *pick.kept) continue;
      pick.members.resize(*pick.kept);
      had_spares = true;
    }
    return had_spares;
  }

  void catch_up(std::span<const double> offsets, SearchGroup& group) {
    std::vector<std::pair<Candidate*, std::size_t>> networks;
    for (const Pick& pick : picks_) {
      for (const std::size_t member : pick.members) networks.emplace_back(pick.candidate, member);
    }
    group.run_searches(networks.size(), group.time_left(), [&](std::size_t n, RunOptions run) {
      const auto [candidate, member] = networks[n];
      NetworkRecord& record = candidate->networks.at(member);
      run.seed = search_seed(task_.plan.run.seed, member);  // a resumed search has other numbers
      candidate->setup->catch_up(record.weights, offsets, task_.descent_for(candidate->design),
                                 record.epochs, std::move(run));
    });
  }

  [[nodiscard]] Result<std::vector<float>> summary() const {
    const NetworkRecord& first = first_record();
    const Criterion& criterion = task_.plan.criterion;
    Result<std::vector<float>> result{
        .value = criterion.ranks_by_metric()
                     ? shortfall_of(task_.data, own_outputs(), criterion)
                     : first_setup().mean_loss(first.weights, first_examples()),
        .reason = first.reason,
        .generations = first.epochs,
        .evaluations = first.epochs + 1};
    for (const Pick& pick : picks_) {
      for (const std::size_t member : pick.members) {
        const StopReason reason = pick.candidate->networks.at(member).reason;
        if (is_unfinished(reason)) result.reason = reason;
      }
    }
    return result;
  }

  [[nodiscard]] ModelParts parts() const {
    std::vector<TrainedLookup> networks;
    std::vector<Design> designs;
    for (const auto& [candidate, share, members, kept] : picks_) {
      Design& design = designs.emplace_back(candidate->design);
      design.networks = members.size();
      design.share = share;
      for (const std::size_t member : members) {
        networks.emplace_back(candidate->setup->network(), candidate->networks.at(member).weights);
        networks.back().votes = share / static_cast<double>(members.size());
      }
    }
    return task_.plan.parts_of(std::move(networks), std::move(designs));
  }

 private:
  [[nodiscard]] const NetworkSetup& first_setup() const { return *picks_.front().candidate->setup; }
  [[nodiscard]] const NetworkRecord& first_record() const {
    return picks_.front().candidate->networks.at(picks_.front().members.front());
  }
  [[nodiscard]] std::vector<std::uint32_t> first_examples() const {
    return task_.folded.split_of(picks_.front().members.front()).train;
  }

  const DesignTask& task_;
  std::vector<Pick> picks_;
};

}  // namespace

std::vector<std::size_t> most_typical_first(const DesignTask& task, const Candidate& candidate) {
  const std::vector<std::uint32_t> examples = task.folded.split_of(0).train;
  std::vector<HeldOut> answers(candidate.folds);
  parallel_for(candidate.folds, [&](std::size_t member) {
    candidate.setup->add_outputs(candidate.networks.at(member).weights, examples, answers[member]);
  });
  // The sum of squared distances to all networks grows with the distance to their mean.
  std::vector<double> distances(candidate.folds);
  for (std::size_t member = 0; member < candidate.folds; ++member) {
    for (const HeldOut& other : answers) {
      for (std::size_t i = 0; i < other.outputs.size(); ++i)
        distances[member] += std::pow(answers[member].outputs[i] - other.outputs[i], 2);
    }
  }
  std::vector<std::size_t> members(candidate.folds);
  std::iota(members.begin(), members.end(), 0);
  std::ranges::stable_sort(members, {}, [&](std::size_t member) { return distances[member]; });
  return members;
}

/// By the highest averages of Sainte-Lague.
std::vector<std::size_t> apportion(std::span<const double> shares, std::size_t networks) {
  std::vector<std::size_t> counts(shares.size());
  std::vector<double> claims(shares.begin(), shares.end());
  for (std::size_t given = 0; given < networks; ++given) {
    const std::size_t next = highest(claims);
    ++counts[next];
    claims[next] = shares[next] / static_cast<double>(2 * counts[next] + 1);
  }
  return counts;
}

Fit join_designs(const DesignTask& task, DesignTrainer& trainer, std::vector<Pick> picks) {
  std::erase_if(picks, [](const Pick& pick) { return pick.members.empty(); });
  std::vector<DesignTrainer::Order> orders;
  double total_share = 0;
  for (const Pick& pick : picks) {
    orders.push_back({pick.candidate, std::ranges::max(pick.members) + 1});
    total_share += pick.share;
  }
  trainer.build(orders);
  for (Pick& pick : picks) {
    drop_laggards(pick);
    pick.share /= total_share;
  }

  ChosenDesigns chosen(task, std::move(picks));
  const Criterion& criterion = task.plan.criterion;
  std::vector<double> offsets;
  if (criterion.moves_boundaries()) {
    const HeldOut held = chosen.held_out();
    const HeldOut judged = held.rows.empty() ? chosen.own_outputs() : held;
    offsets = best_class_offsets(task.data, judged, criterion, task.plan.run.seed);
    chosen.shift_classes(offsets);
  }
  Fit fitted{.search = chosen.summary()};
  fitted.validate_on(chosen.held_out(), task.data, task.rows, criterion.goal);
  const bool had_spares = chosen.drop_spare_networks();
  if (task.folded.hides_latest_rows()) chosen.catch_up(offsets, trainer.group());
  fitted.parts = chosen.parts();
  fitted.decay = fitted.parts.members.front().member->facts().designs.front().weight_decay;
  fitted.keeps_scored_members = !has_order(task.data) && !had_spares;
  fitted.has_finished_networks = !is_unfinished(fitted.search.reason);
  return fitted;
}

}  // namespace lasius::detail
