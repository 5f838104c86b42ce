// The Ant System family. Its members differ in which solutions deposit pheromone, and how much;
// graph/pheromone_update.hpp applies the deposits. f is a solution's cost and rho the evaporation.
//
// - Ant System (Dorigo, Maniezzo and Colorni, 1996): every ant deposits 1 / f. In the elitist
//   variant the best solution so far also deposits e / f.
// - Iteration-best and global-best updates: only that one solution deposits 1 / f.
// - Rank-based Ant System (Bullnheimer, Hartl and Strauss): the best solution so far deposits w,
//   and the ant of rank r < w deposits w - r. The factor 1 / f is left out, so that costs may have
//   any sign.
// - Ant Colony System (Dorigo and Gambardella, 1997): a global-best update, greedy choices with
//   probability q0, and a local update toward tau_0 = 1 / (n f) for a solution of n steps.
// - MAX-MIN Ant System (Stuetzle and Hoos, 2000): one solution deposits 1 / f, trails stay within
//   limits, and they are reset on stagnation.
// - ANTS (Maniezzo, 1999): every ant deposits tau_0 (mean - f) / (mean - LB), for the mean of
//   recent costs and a lower bound LB. This is Eq. 2 in Dorigo and Birattari's encyclopedia entry
//   "Ant Colony Optimization".
#include "graph/methods.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/checks.hpp"

namespace lasius {
namespace {

double inverse(double cost) {
  constexpr double inverse_of_zero = 1e12;
  if (cost == 0) return inverse_of_zero;
  if (!(cost > 0)) {
    detail::fail<OptionError>(
        "a solution costs {}, but this method deposits 1 / cost and needs costs of 0 or more; use "
        "the "
        "default or the rank-based method",
        cost);
  }
  return 1 / cost;
}

/// Deposits of 1 / f, with a weight for each kind of solution.
struct InverseCost {
  double every_ant = 0;
  double iteration_best = 0;
  double best_so_far = 0;

  void operator()(const Harvest& generation, Deposits& deposits) const {
    std::ranges::transform(generation.costs, deposits.ants.begin(),
                           [&](double cost) { return every_ant * inverse(cost); });
    deposits.ants.front() += iteration_best * inverse(generation.costs.front());
    deposits.best = best_so_far * inverse(generation.best_cost);
  }
};

struct ByRank {
  std::size_t ranks;

  void operator()(const Harvest& /*generation*/, Deposits& deposits) const {
    deposits.best = static_cast<double>(ranks);
    for (std::size_t rank = 1; rank < ranks && rank <= deposits.ants.size(); ++rank)
      deposits.ants[rank - 1] = static_cast<double>(ranks - rank);
  }
};

// The fewer and the more constant the solutions that deposit, the sooner their trails dominate.
// Slower evaporation offsets that.
constexpr double evaporation_with_every_ant = 0.5;
constexpr double evaporation_with_best_ants = 0.1;
constexpr double evaporation_with_best_so_far = 0.05;
/// In ANTS, negative deposits do the work of evaporation.
constexpr double evaporation_with_signed_deposits = 0.01;

GraphMethod without_limits(double evaporation, decltype(GraphMethod::deposit) deposit) {
  return {.evaporation = evaporation,
          .deposit = std::move(deposit),
          .floor = 0,
          .reset_after = 0,
          .guides = 0};
}

/// The mean cost of the last `window` earlier ants; in the first generation, of its own ants.
double mean_recent_cost(const Harvest& generation, std::size_t window) {
  const std::span<const double> earlier = generation.earlier;
  const std::span<const double> recent =
      earlier.empty() ? generation.costs : earlier.last(std::min(window, earlier.size()));
  return std::accumulate(recent.begin(), recent.end(), 0.0) / static_cast<double>(recent.size());
}

}  // namespace

bool detail::has_guides(const GraphMethod& method) {
  const bool has_own_update =
      method.deposit.target<ByRank>() == nullptr || method.level || method.local_evaporation > 0;
  if (has_own_update && method.guides > 0U)
    fail<OptionError>("guides cannot be used with deposit, level or local_evaporation");
  return !has_own_update && method.guides != 0U;
}

GraphMethod GraphMethod::ant_system() {
  return without_limits(evaporation_with_every_ant, InverseCost{.every_ant = 1});
}

GraphMethod GraphMethod::iteration_best() {
  return without_limits(evaporation_with_best_ants, InverseCost{.iteration_best = 1});
}

GraphMethod GraphMethod::global_best() {
  return without_limits(evaporation_with_best_so_far, InverseCost{.best_so_far = 1});
}

GraphMethod GraphMethod::rank_based(std::size_t ranks) {
  return without_limits(evaporation_with_best_ants, by_rank(ranks));
}

GraphMethod GraphMethod::elitist(double weight) {
  detail::require_non_negative("the elitist weight", weight);
  return without_limits(evaporation_with_every_ant,
                        InverseCost{.every_ant = 1, .best_so_far = weight});
}

std::function<void(const Harvest&, Deposits&)> GraphMethod::by_rank(std::size_t ranks) {
  detail::require(ranks >= 1, "ranks", ranks, "at least 1");
  return ByRank{ranks};
}

GraphMethod GraphMethod::ant_colony_system() {
  // The paper takes f from a nearest-neighbour tour. A user's problem has none, so the first
  // generation's best solution serves.
  const auto initial_trail = [](const Harvest& generation) {
    const auto steps = static_cast<double>(std::max<std::size_t>(generation.best_steps, 2));
    return inverse(generation.best_cost) / steps;
  };
  // The usual settings for tours.
  return {.ants = 10,
          .greed = 0.9,
          .evaporation = 0.1,
          .deposit = InverseCost{.best_so_far = 1},
          .level = initial_trail,
          .floor = 0,
          .reset_after = 0,
          .local_evaporation = 0.1,
          .guides = 0};
}

GraphMethod GraphMethod::max_min() {
  const auto deposit = [](const Harvest& generation, Deposits& deposits) {
    // Deposits by the iteration's best explore; one by the best so far, now and then, intensifies.
    constexpr std::size_t best_so_far_period = 5;
    const bool intensify = (generation.generation + 1) % best_so_far_period == 0;
    const InverseCost rule =
        intensify ? InverseCost{.best_so_far = 1} : InverseCost{.iteration_best = 1};
    rule(generation, deposits);
  };
  // At this rho an unused trail needs some hundreds of generations to reach the lower limit, so an
  // earlier reset would cut convergence short.
  return {.ants = 25, .evaporation = 0.02, .deposit = deposit, .reset_after = 400, .guides = 0};
}

GraphMethod GraphMethod::ants_with_bound(double lower_bound, std::size_t window) {
  detail::require(std::isfinite(lower_bound), "lower_bound", lower_bound, "finite");
  detail::require(window >= 1 && window <= 1'000, "window", window, "from 1 to 1,000");
  const auto deposit = [=](const Harvest& generation, Deposits& deposits) {
    const double least_cost = generation.costs.front();
    detail::require(lower_bound <= least_cost, "lower_bound", lower_bound,
                    fmt::format("at most {}, the cost of a solution", least_cost));
    const double mean = mean_recent_cost(generation, window);
    if (mean <= lower_bound) return;
    std::ranges::transform(generation.costs, deposits.ants.begin(),
                           [&](double cost) { return (mean - cost) / (mean - lower_bound); });
  };
  GraphMethod method = without_limits(evaporation_with_signed_deposits, deposit);
  method.level = [](const Harvest& /*generation*/) { return 1.0; };  // tau_0
  return method;
}

}  // namespace lasius
