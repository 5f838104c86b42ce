// Ants for the quadratic assignment problem, in the manner of MAX-MIN Ant System (Stuetzle and
// Hoos, 2000). The trail tau[i][p] says how good it has been to give item i the place p. There is
// no heuristic: local search supplies the knowledge of the costs.
#include "lasius/qap.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "graph/choice.hpp"
#include "graph/path_search.hpp"
#include "graph/permutation.hpp"
#include "qap/swap_search.hpp"
#include "simd/dispatch.hpp"

namespace lasius {
namespace detail {
namespace {

void check_assignment_problem(const Qap& problem) {
  require(problem.size >= 1 && problem.size <= 100'000, "size", problem.size, "from 1 to 100,000");
  for (const auto& [name, matrix] :
       {std::pair("flows", &problem.flows), std::pair("distances", &problem.distances)}) {
    require(matrix->size() == problem.size * problem.size, fmt::format("the length of {}", name),
            matrix->size(), "size x size");
    for (const double value : *matrix)
      require(std::abs(value) < 1e100, "an entry of a matrix", value, "within 1e100");
  }
}

double assignment_cost(const Qap& problem, std::span<const int> places) {
  double cost = 0;
  for (std::size_t i = 0; i < problem.size; ++i) {
    const double* from = &problem.distances[static_cast<std::size_t>(places[i]) * problem.size];
    for (std::size_t j = 0; j < problem.size; ++j)
      cost += problem.flows[i * problem.size + j] * from[places[j]];
  }
  return cost;
}

/// The items, in random order, each draw one of the places that are left.
std::vector<int> construct_assignment(const Pheromone& trails, std::size_t size, double greed,
                                      Random& random) {
  std::vector<std::size_t> items(size);
  std::iota(items.begin(), items.end(), 0);
  random.shuffle(items);
  AlignedVector<int> options(trails.stride());
  std::iota(options.begin(), options.end(), 0);
  AlignedVector<float> is_free(options.size(), 1);
  AlignedVector<float> scratch(options.size());
  std::vector<int> places(size);
  for (const std::size_t item : items) {
    Roulette wheel{.weights = trails.weights(item),
                   .count = options.size(),
                   .scratch = scratch.data(),
                   .options = options.data(),
                   .allowed = is_free.data()};
    const std::size_t place = choose_option(kernels(), wheel, greed, random);
    places[item] = options.at(place);
    is_free[place] = 0;
  }
  return places;
}

/// Rough landscapes need a long tabu search and structured ones many short ones. A high power of an
/// even sequence gives both: n steps on average, and mostly far fewer. The ants of one generation
/// get the same, so that none waits for another.
int tabu_steps_in(std::size_t generation, std::size_t size) {
  constexpr double most_steps_an_item = 8;
  constexpr int skew = 7;
  const double even = std::fmod(static_cast<double>(generation) * std::numbers::phi, 1);
  return static_cast<int>(static_cast<double>(size) * most_steps_an_item * std::pow(even, skew));
}

/// An ant's local search takes time in n^3, so large problems get fewer ants. Tiny ones need few.
std::size_t default_assignment_ants(std::size_t n) {
  constexpr std::size_t usual = 3'072;
  constexpr std::size_t largest_usual_size = 100;
  constexpr std::size_t work = usual * largest_usual_size * largest_usual_size * largest_usual_size;
  constexpr std::size_t most_an_item = 150;
  constexpr std::size_t fewest = 16;  // So that the trails are used at least once.
  return std::clamp(work / (n * n * n), fewest, std::min(usual, most_an_item * n));
}

/// Local search makes each ant costly and good. So the trails converge fast, and early resets keep
/// the search moving. Both are counted in ants, of which a generation has many for many cores.
GraphMethod method_with_local_search(std::size_t size) {
  constexpr std::size_t wanted_generations = 48;
  constexpr std::size_t fewest_ants = 8;
  constexpr std::size_t most_ants = 64;
  constexpr double kept_by_an_ant = 0.968;
  constexpr std::size_t ants_before_a_reset = 240;
  const auto ants = std::clamp<std::size_t>(default_assignment_ants(size) / wanted_generations,
                                            fewest_ants, most_ants);
  return {.ants = ants,
          .evaporation = 1 - std::pow(kept_by_an_ant, ants),
          .floor = 0.1 / static_cast<double>(size),
          .reset_after = ants_before_a_reset / ants};
}

/// Other methods count as if they had the usual ants.
std::size_t default_assignment_generations(std::size_t size, const QapOptions& options) {
  constexpr std::size_t usual_ants = 16;
  const bool is_default = !options.method && options.local_search != AssignmentSearch::none;
  return std::max<std::size_t>(default_assignment_ants(size) /
                                   (is_default ? method_with_local_search(size).ants : usual_ants),
                               2);
}

}  // namespace
}  // namespace detail

double cost_of(const Qap& problem, std::span<const int> places) {
  detail::check_assignment_problem(problem);
  detail::require_permutation("an assignment", places, problem.size);
  return detail::assignment_cost(problem, places);
}

Result<std::vector<int>> minimize(const Qap& problem, const QapOptions& options) {
  detail::check_assignment_problem(problem);
  const std::size_t n = problem.size;
  if (!options.start.empty()) detail::require_permutation("start", options.start, n);
  const bool searching = options.local_search != AssignmentSearch::none;
  const GraphMethod method =
      options.method.value_or(searching ? detail::method_with_local_search(n) : GraphMethod{});
  detail::validate(method);
  detail::StopRule stop(
      detail::with_generations(options.run, detail::default_assignment_generations(n, options)));

  detail::Pheromone trails({.states = n, .width = n, .trail_power = method.trail_power});
  const detail::SwapSearch search(problem);
  const auto construct = [&](std::span<detail::AntTask> batch) {
    auto& [random, first, solution] = batch.front();
    const bool takes_start = first && !options.start.empty();
    std::vector<int> places =
        takes_start ? options.start : detail::construct_assignment(trails, n, method.greed, random);
    if (searching)
      search.improve(places, detail::tabu_steps_in(stop.counts().batches, n), random, stop);
    for (std::size_t item = 0; item < n; ++item)
      solution->path.push_back({static_cast<int>(item), places[item]});
    solution->cost = detail::assignment_cost(problem, places);
  };
  const detail::PathProblem paths{.tables = {&trails}, .choices = n, .construct = construct};
  Result<Path> found;
  detail::Workers(options.run.threads).run([&] {
    found = detail::search_paths(paths, method, stop);
  });

  Result<std::vector<int>> result{.value = found.value, .feasible = found.feasible};
  for (const Step& step : found.best) result.best.push_back(step.choice);
  stop.describe(result);
  return result;
}

}  // namespace lasius
