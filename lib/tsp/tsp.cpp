// The entry points for tours: checks, the default budget, and the choice of a solver.
#include "lasius/tsp.hpp"

#include <algorithm>
#include <numeric>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "graph/permutation.hpp"
#include "graph/pheromone_update.hpp"
#include "tsp/colonies/colonies.hpp"
#include "tsp/problem/checks.hpp"
#include "tsp/problem/duplicate_cities.hpp"

namespace lasius {
namespace detail {
namespace {

/// Tries every order, which counts as one evaluation.
std::vector<int> enumerate_tours(const TourGraph& graph, StopRule& stop) {
  std::vector<int> stops(static_cast<std::size_t>(graph.stops()));
  std::iota(stops.begin(), stops.end(), 0);
  std::vector<int> best;
  double least = HUGE_VAL;
  do {
    if (!graph.keeps_fixed_edges(graph.nodes_of(stops))) continue;
    std::vector<int> cities = graph.cities_of(stops);
    const double cost = tour_cost(graph.problem(), cities);
    if (best.empty() || cost < least) best = std::move(cities);
    least = std::min(least, cost);
  } while (std::next_permutation(stops.begin() + 1, stops.end()));
  stop.count(1, 0);
  stop.finish(StopReason::converged);
  stop.record({.improved = true, .best_value = least});
  return best;
}

void check_tour_options(const TspOptions& options) {
  require(options.candidates.value_or(2) >= 2 && options.candidates <= 1'000U, "candidates",
          options.candidates.value_or(0), "from 2 to 1,000");
  if (const auto* method = std::get_if<GraphMethod>(&options.method)) return validate(*method);
  const std::size_t ants = std::get<Focused>(options.method).ants.value_or(1);
  require(ants >= 1 && ants <= 1'000'000, "ants", ants, "from 1 to 1,000,000");
  require(options.local_search != TourSearch::none, "the local search", "none",
          "another for the focused colony; max-min can do without");
}

/// The default budget in ants, which takes a few seconds on a thousand cities.
std::size_t default_tour_evaluations(const TspOptions& options, std::size_t cities) {
  if (std::holds_alternative<Focused>(options.method)) {
    // An ant's work hardly grows with the cities, so large problems get a few ants per city.
    const std::size_t for_small = 200 * cities;
    const std::size_t for_large = 40'000 + 3 * cities;
    return std::min(for_small, for_large);
  }
  // An ant takes a step for each city, and local search makes a step far dearer.
  const std::size_t steps = options.local_search == TourSearch::none ? 50'000'000 : 1'000'000;
  // Small problems converge long before they have used all steps.
  const std::size_t most = std::max<std::size_t>(steps / 2'000, 2'000);
  constexpr std::size_t fewest = 10;
  return std::clamp(steps / cities, fewest, most);
}

/// Call it inside Workers::run.
std::vector<int> search_tour(const TourGraph& graph, const TspOptions& options, StopRule& stop) {
  if (std::holds_alternative<Focused>(options.method)) {
    constexpr int most_enumerated_stops = 8;  // 7! orders, and little room for a double bridge.
    if (graph.stops() <= most_enumerated_stops) return enumerate_tours(graph, stop);
    return run_focused_colony(graph, options, stop);
  }
  constexpr int most_enumerated_cities = 3;  // Ants would have hardly any choice.
  if (graph.cities() <= most_enumerated_cities) return enumerate_tours(graph, stop);
  return run_textbook_colony(graph, options, stop);
}

/// The options for a search whose costs all fall short of the caller's by `offset`.
RunOptions with_offset(RunOptions run, double offset) {
  if (offset == 0) return run;
  if (run.stop_at) *run.stop_at -= offset;
  if (run.on_generation) {
    run.on_generation = [report = run.on_generation, offset](Progress progress) {
      progress.best_value += offset;
      return report(progress);
    };
  }
  return run;
}

}  // namespace
}  // namespace detail

double cost_of(const Tsp& problem, std::span<const int> tour) {
  detail::require_permutation("a tour", tour, detail::checked_city_count(problem));
  return detail::tour_cost(problem, tour);
}

Result<std::vector<int>> minimize(const Tsp& problem, const TspOptions& options) {
  detail::check_tour_options(options);
  RunOptions run = options.run;
  const std::size_t cities = detail::checked_city_count(problem);
  const auto merged = options.start.empty() ? detail::merge_duplicates(problem) : std::nullopt;
  const Tsp& searched = merged ? merged->problem : problem;
  if (!detail::has_budget(run))
    run.max_evaluations = detail::default_tour_evaluations(options, searched.cities());
  const auto duplicates = static_cast<double>(cities - searched.cities());
  const double cost_of_duplicates = duplicates * detail::cost_between_duplicates(problem);
  detail::StopRule stop(detail::with_offset(run, cost_of_duplicates));

  const detail::TourGraph graph(searched);
  if (!options.start.empty()) {
    detail::require_permutation("start", options.start, cities);
    if (!graph.keeps_fixed_edges(graph.nodes_of(options.start)))
      detail::fail<OptionError>("start lacks a fixed edge or end");
  }

  Result<std::vector<int>> result;
  detail::Workers(run.threads).run([&] {
    result.best = detail::search_tour(graph, options, stop);
  });
  if (merged) result.best = merged->expand(result.best);
  result.value = detail::tour_cost(problem, result.best);
  result.feasible = result.value < HUGE_VAL;
  stop.describe(result);
  return result;
}

}  // namespace lasius
