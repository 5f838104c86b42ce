#include "lasius/graph.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "graph/ant_state.hpp"
#include "graph/path_search.hpp"

namespace lasius {
namespace detail {
namespace {

const Graph& checked(const Graph& graph) {
  constexpr std::size_t most = 1'000'000'000;
  require(graph.states >= 1 && graph.states <= most, "states", graph.states,
          "from 1 to 1,000,000,000");
  require(graph.choices >= 1 && graph.choices <= most, "choices", graph.choices,
          "from 1 to 1,000,000,000");
  const std::size_t size = graph.heuristic.size();
  require(size == 0 || size == graph.choices || size == graph.states * graph.choices,
          "the length of heuristic", size, "0, choices or states x choices");
  for (const double value : graph.heuristic) require_non_negative("a heuristic", value);
  require(!graph.symmetric || graph.states == graph.choices, "states", graph.states,
          "equal to choices in a symmetric graph");
  require(graph.candidates == 0 || size > 0, "candidates", graph.candidates,
          "0 without a heuristic");
  if (graph.dead_end_penalty) require_non_negative("dead_end_penalty", *graph.dead_end_penalty);
  return graph;
}

std::span<const double> heuristic_row(const Graph& graph, std::size_t state) {
  const bool same_for_all_states = graph.heuristic.size() == graph.choices;
  const std::size_t start = same_for_all_states ? 0 : state * graph.choices;
  return std::span(graph.heuristic).subspan(start, graph.choices);
}

/// Marks in each row the choices with the highest heuristic.
std::vector<bool> mark_candidates(const Graph& graph, std::size_t rows) {
  std::vector<bool> is_candidate(rows * graph.choices);
  std::vector<std::size_t> order(graph.choices);
  for (std::size_t state = 0; state < rows; ++state) {
    const std::span<const double> heuristic = heuristic_row(graph, state);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t choice) { return heuristic[choice]; });
    for (std::size_t rank = 0; rank < graph.candidates; ++rank)
      is_candidate[state * graph.choices + order[rank]] = true;
  }
  return is_candidate;
}

}  // namespace

GraphTrails::GraphTrails(const Graph& given, const GraphMethod& rule)
    : graph(checked(given)),
      method(rule),
      one_row(graph.trails == Trails::components && graph.heuristic.size() <= graph.choices),
      connections({.states = one_row ? 1 : graph.states,
                   .width = graph.choices,
                   .symmetric = graph.symmetric,
                   .trail_power = method.trail_power}) {
  if (graph.trails != Trails::connections) {
    components.emplace(Pheromone::Shape{
        .width = graph.choices, .by_component = true, .trail_power = method.trail_power});
  }
  if (graph.heuristic.empty()) return;
  const std::size_t rows = one_row ? 1 : graph.states;
  for (std::size_t state = 0; state < rows; ++state)
    connections.set_heuristic(state, heuristic_row(graph, state), method.heuristic_power);
  if (graph.candidates > 0 && graph.candidates < graph.choices)
    is_candidate = mark_candidates(graph, rows);
}

std::vector<Pheromone*> GraphTrails::tables() {
  std::vector<Pheromone*> updated;
  if (graph.trails != Trails::components) updated.push_back(&connections);
  if (components) updated.push_back(&*components);
  return updated;
}

}  // namespace detail

Result<Path> minimize(const Walk& walk, const Graph& graph, const GraphOptions& options) {
  constexpr std::size_t default_generations = 1'000;
  detail::validate(options.method);
  detail::StopRule stop(detail::with_generations(options.run, default_generations));
  detail::GraphTrails trails(graph, options.method);

  const auto construct = [&](std::span<detail::AntTask> batch) {
    const detail::AntTask& only = batch.front();
    detail::AntSolution& solution = *only.solution;
    detail::AntState ant{
        .trails = &trails, .random = only.random, .path = std::move(solution.path)};
    if (only.first && !options.start.empty()) ant.follower.emplace(options.start);
    solution.cost = ant.run_walk(walk);
    solution.path = std::move(ant.path);
    solution.feasible = ant.dead_ends == 0;
    // Without a penalty the cost becomes NaN, which discards the ant.
    if (!solution.feasible)
      solution.cost += static_cast<double>(ant.dead_ends) * graph.dead_end_penalty.value_or(NAN);
  };
  const detail::PathProblem problem{.tables = trails.tables(),
                                    .choices = graph.choices,
                                    .construct = construct,
                                    .concurrent = options.run.concurrent_calls};
  Result<Path> result;
  detail::Workers(options.run.threads).run([&] {
    result = detail::search_paths(problem, options.method, stop);
  });
  return result;
}

}  // namespace lasius
