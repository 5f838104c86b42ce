// The textbook algorithms, each as a choice of parts.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/checks.hpp"
#include "lasius/graph.hpp"

namespace lasius {
namespace {

double inverse(double cost) {
  if (!(cost > 0)) {
    detail::fail<OptionError>(
        "a solution costs {}, but this method deposits 1 / cost and needs costs above 0; use the "
        "default or the rank-based method",
        cost);
  }
  return 1 / cost;
}

/// Each reference set's weight on 1 / cost.
struct InverseCost {
  double all = 0;
  double leader = 0;
  double best = 0;

  void operator()(const Harvest& harvest, Deposits& deposits) const {
    std::ranges::transform(harvest.costs, deposits.ants.begin(),
                           [&](double cost) { return all * inverse(cost); });
    deposits.ants.front() += leader * inverse(harvest.costs.front());
    deposits.best = best * inverse(harvest.best_cost);
  }
};

GraphMethod unlimited(double evaporation, decltype(GraphMethod::deposit) deposit) {
  return {.evaporation = evaporation, .deposit = std::move(deposit), .floor = 0, .reset_after = 0};
}

}  // namespace

GraphMethod GraphMethod::ant_system() { return unlimited(0.5, InverseCost{.all = 1}); }
GraphMethod GraphMethod::iteration_best() { return unlimited(0.1, InverseCost{.leader = 1}); }
GraphMethod GraphMethod::global_best() { return unlimited(0.05, InverseCost{.best = 1}); }
GraphMethod GraphMethod::rank_based(std::size_t ranks) { return unlimited(0.1, by_rank(ranks)); }

GraphMethod GraphMethod::elitist(double weight) {
  detail::require_non_negative("the elitist weight", weight);
  return unlimited(0.5, InverseCost{.all = 1, .best = weight});
}

std::function<void(const Harvest&, Deposits&)> GraphMethod::by_rank(std::size_t ranks) {
  detail::require(ranks >= 1, "ranks", ranks, "at least 1");
  return [ranks](const Harvest& /*harvest*/, Deposits& deposits) {
    deposits.best = static_cast<double>(ranks);
    for (std::size_t rank = 1; rank < ranks && rank <= deposits.ants.size(); ++rank) {
      deposits.ants[rank - 1] = static_cast<double>(ranks - rank);
    }
  };
}

GraphMethod GraphMethod::ant_colony_system() {
  GraphMethod method = unlimited(0.1, InverseCost{.best = 1});
  method.ants = 10;
  method.greed = 0.9;
  method.local_evaporation = 0.1;
  method.level = [](const Harvest& harvest) {
    return inverse(harvest.best_cost) /
           static_cast<double>(std::max<std::size_t>(harvest.best_steps, 2));
  };
  return method;
}

GraphMethod GraphMethod::max_min() {
  const auto alternating = [](const Harvest& harvest, Deposits& deposits) {
    (harvest.generation % 5 == 4 ? InverseCost{.best = 1} : InverseCost{.leader = 1})(harvest,
                                                                                      deposits);
  };
  return {.ants = 25, .evaporation = 0.02, .deposit = alternating, .reset_after = 400};
}

GraphMethod GraphMethod::ants_with_bound(double lower_bound, std::size_t window) {
  detail::require(std::isfinite(lower_bound), "lower_bound", lower_bound, "finite");
  detail::require(window >= 1 && window <= 1'000, "window", window, "from 1 to 1,000");
  GraphMethod method = unlimited(0.01, [=](const Harvest& harvest, Deposits& deposits) {
    detail::require(lower_bound <= harvest.costs.front(), "lower_bound", lower_bound,
                    fmt::format("at most {}, the cost of a solution", harvest.costs.front()));
    const auto recent = harvest.earlier.empty()
                            ? harvest.costs
                            : harvest.earlier.last(std::min(window, harvest.earlier.size()));
    const double mean =
        std::accumulate(recent.begin(), recent.end(), 0.0) / static_cast<double>(recent.size());
    if (mean <= lower_bound) return;
    std::ranges::transform(harvest.costs, deposits.ants.begin(),
                           [&](double cost) { return (mean - cost) / (mean - lower_bound); });
  });
  method.level = [](const Harvest& /*harvest*/) { return 1.0; };
  return method;
}

}  // namespace lasius
