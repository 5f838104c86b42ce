#include "learners/design/design_search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <utility>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "learners/design/chosen_designs.hpp"
#include "learners/design/design_colony.hpp"
#include "learners/design/design_options.hpp"
#include "learners/design/race.hpp"

namespace lasius::detail {
namespace {

// Shares of a time limit, by which each stage ends.
constexpr double guide_ends = 0.3;  // the default, where it is too large to be the answer
constexpr double exploring_ends = 0.92;

/// How a budget of weights is divided among the networks of one design.
struct Allowance {
  std::size_t networks;
  std::size_t weights;  ///< Per network.
};

bool is_hurried(const Candidate& candidate) {
  return std::ranges::any_of(candidate.networks,
                             [](const auto& entry) { return is_unfinished(entry.second.reason); });
}

class DesignSearch {
 public:
  DesignSearch(const DesignTask& task, std::optional<std::size_t> networks, SearchGroup& group)
      : task_(task), networks_(networks), group_(group), trainer_(task, group) {}

  Fit run(const Prior& prior) {
    Candidate& usual = enter_default(prior.useless_inputs);
    const DesignSpace space(task_, usual, prior.trails);
    const std::optional<std::size_t> most_weights =
        allowance_ ? std::optional(allowance_->weights) : std::nullopt;
    if (allowance_) check_allowance(*allowance_, space);
    if (!allowance_) trainer_.set_partner(usual);
    Race race(task_, trainer_, most_weights);
    // Scores paired with networks that the time limit cut short would mislead a resumed search.
    was_cut_short_ = !allowance_ && designs_to_try(task_.options) > 1 && is_hurried(usual);
    if (!space.inputs.empty() && !was_cut_short_) explore({space, most_weights}, race);

    group_.set_deadline(1);
    std::vector<Pick> picks = allowance_ ? pick_winner(race, *allowance_) : pick_blend(race);
    Fit fitted = join_designs(task_, trainer_, picks);
    describe_search(race, fitted);
    return fitted;
  }

 private:
  /// The task's own rows keep all columns, as those of its workers and its checkpoint do.
  [[nodiscard]] std::unique_ptr<NetworkSetup> usual_setup(
      std::span<const std::size_t> useless_inputs) const {
    if (useless_inputs.empty()) return std::make_unique<NetworkSetup>(task_.folded);
    const FoldedRows narrower(task_.plan, task_.data, task_.rows, useless_inputs);
    return std::make_unique<NetworkSetup>(task_.folded, task_.usual_design(NetworkSetup(narrower)));
  }

  Candidate& enter_default(std::span<const std::size_t> useless_inputs) {
    std::unique_ptr<NetworkSetup> setup = usual_setup(useless_inputs);
    Design design = task_.usual_design(*setup);
    const std::size_t network_weights = setup->network().trained_weights();
    if (const auto& budget = task_.options.max_weights) {
      const std::size_t weights = network_weights + setup->network().features()->statistics();
      const std::size_t networks =
          networks_.value_or(std::clamp<std::size_t>(*budget / weights, 1, usual_members));
      allowance_ = {networks, *budget / networks};
      if (weights > allowance_->weights) group_.set_deadline(guide_ends);
    }
    Candidate& usual = trainer_.enter(std::move(design), std::move(setup));
    trainer_.build(std::array{DesignTrainer::Order{&usual, task_.folds()}});
    usual.folds = task_.folds();
    group_.set_deadline(exploring_ends);
    return usual;
  }

  void check_allowance(const Allowance& allowance, const DesignSpace& space) const {
    const std::size_t fewest = fewest_weights(space) * allowance.networks;
    const std::size_t budget = task_.options.max_weights.value_or(0);
    require(budget >= fewest, "max_weights", budget,
            fmt::format("at least {} for this table and these options", fewest));
  }

  void explore(const WalkRules& rules, Race& race) {
    DesignColony colony(rules, task_.options.designer, task_.plan.run.seed);
    std::size_t remaining = designs_to_try(task_.options) - 1;
    // Overlapping gives more threads work. But it delays the finals, and a search that is cut short
    // can use only the designs that have all their folds.
    const bool overlaps = worker_count() > 1 && !group_.time_left().has_value();
    while (remaining > 0) {
      std::vector<Design> designs = colony.propose();
      designs.resize(std::min(designs.size(), remaining));
      remaining -= designs.size();
      const std::optional<std::vector<double>> costs = race.run_heat(std::move(designs));
      const bool must_catch_up = remaining == 0 || !overlaps;
      if (!costs || (must_catch_up && !race.catch_up())) {
        was_cut_short_ = true;
        return;
      }
      if (remaining > 0) colony.learn(*costs);
    }
    race.finish();
  }

  /// The first `count` networks. Choosing those that did best would bias the validation.
  [[nodiscard]] static std::vector<std::size_t> first_members(std::size_t count) {
    std::vector<std::size_t> members(count);
    std::iota(members.begin(), members.end(), 0);
    return members;
  }

  /// The few rows of one fold may stop a network far too early or late, and cannot judge it.
  std::vector<Pick> pick_winner(const Race& race, const Allowance& allowance) {
    Candidate* winner = race.finalists().front();
    const bool has_choice =
        allowance.networks < winner->folds && !was_cut_short_ && !has_order(task_.data);
    if (!has_choice) return {{winner, 1, first_members(allowance.networks)}};
    trainer_.build(std::array{DesignTrainer::Order{winner, winner->folds}});
    return {{winner, 1, most_typical_first(task_, *winner), allowance.networks}};
  }

  std::vector<double> finalist_shares(std::span<Candidate* const> finalists) {
    std::vector<DesignTrainer::Order> orders;
    for (Candidate* candidate : finalists) orders.push_back({candidate, task_.folds()});
    trainer_.build(orders);
    std::vector<FoldOutputs> all;
    for (const Candidate* candidate : finalists) all.push_back(fold_outputs(task_, *candidate));
    return blend_shares(task_, all);
  }

  std::vector<Pick> pick_blend(const Race& race) {
    // The default is a finalist in any case: its score is not averaged with a partner's network.
    std::vector<Candidate*> finalists = race.finalists();
    Candidate* usual = &trainer_.candidates().front();
    if (std::ranges::find(finalists, usual) == finalists.end()) finalists.push_back(usual);
    const std::vector<double> shares = finalist_shares(finalists);
    const std::vector<std::size_t> counts = apportion(shares, networks_.value_or(0));
    std::vector<Pick> picks;
    for (std::size_t f = 0; f < finalists.size(); ++f) {
      if (shares[f] == 0) continue;
      const std::size_t count = networks_ ? counts[f] : usual_members;
      picks.push_back({finalists[f], shares[f], first_members(count)});
    }
    std::ranges::stable_sort(picks, std::greater{}, &Pick::share);
    return picks;
  }

  void describe_search(const Race& race, Fit& fitted) {
    std::vector<Design> chosen = fitted.parts.members.front().member->facts().designs;
    for (const Candidate& candidate : trainer_.candidates()) {
      if (candidate.folds == 0) continue;
      TriedDesign tried{candidate.design, race.error_of(candidate), candidate.folds,
                        candidate.weights, candidate.scored_at};
      const auto is_same = [&](Design design) {
        design.networks = 0;
        design.share = 0;
        return design == candidate.design;
      };
      if (const auto found = std::ranges::find_if(chosen, is_same); found != chosen.end()) {
        tried.design = *found;
        chosen.erase(found);
      }
      fitted.tried.push_back(std::move(tried));
    }
    const std::size_t wanted = designs_to_try(task_.options);
    if (!was_cut_short_) return;
    const bool out_of_time = group_.interruption() == StopReason::running;
    if (out_of_time) fitted.search.reason = StopReason::time_limit;
    fitted.notices.push_back(
        {.code = "unfinished-search",
         .text = fmt::format("{} ended the search after {} of {} designs",
                             out_of_time ? "the time limit" : "an interruption",
                             fitted.tried.size(), wanted),
         .count = fitted.tried.size()});
  }

  const DesignTask& task_;
  std::optional<std::size_t> networks_;
  SearchGroup& group_;
  DesignTrainer trainer_;
  std::optional<Allowance> allowance_;
  bool was_cut_short_ = false;
};

}  // namespace

Fit search_designs(const DesignTask& task, std::optional<std::size_t> networks, SearchGroup& group,
                   const Prior& prior) {
  if (task.folds() == 0) {
    fail(
        "a search for designs must hold rows out, and all of them are in one group or have one "
        "time");
  }
  return DesignSearch(task, networks, group).run(prior);
}

}  // namespace lasius::detail
