// The Ant System family on tours (Dorigo and Stuetzle, "Ant Colony Optimization", 2004).
//
// Each ant starts at a random stop and builds a whole tour. It chooses among the unvisited stops of
// a candidate list by the trails tau and the heuristic eta = 1 / length, and goes to the nearest
// unvisited stop when the list has none. Local search then improves the tour. The generations and
// the pheromone update are those of lib/graph.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "core/parallel.hpp"
#include "graph/path_search.hpp"
#include "graph/top_two_sampler.hpp"
#include "tsp/colonies/colonies.hpp"
#include "tsp/colonies/tour_builder.hpp"
#include "tsp/colonies/unvisited_stops.hpp"
#include "tsp/local_search/lin_kernighan.hpp"

namespace lasius::detail {
namespace {

/// The usual length of an ant's candidate list.
constexpr std::size_t default_ant_candidates = 20;
/// Local search runs on every tour, so its lists are shorter.
constexpr std::size_t local_search_candidates = 8;

/// How many near stops are listed beyond the candidates, to spare most scans of all unvisited
/// stops. With coordinates that scan is vectorised, so a shorter list is enough.
std::size_t fallback_neighbours(const TourGraph& graph) {
  constexpr std::size_t among_points = 12;
  constexpr std::size_t in_a_matrix = 60;
  return graph.coordinates().empty() ? in_a_matrix : among_points;
}

/// What to add to these sorted lengths so that 1 / length is positive. If one is 0 or less, the
/// shortest is moved to a small share of their range, which keeps it from taking all the weight.
Length heuristic_shift(std::span<const CandidateEdge> edges) {
  constexpr Length range_parts = 20;
  if (edges.empty() || edges.front().length > 0) return 0;
  const Length range = edges.back().length - edges.front().length;
  return 1 + range / range_parts - edges.front().length;
}

class TextbookColony {
 public:
  TextbookColony(const TourGraph& graph, const TspOptions& options, StopRule& stop)
      : graph_(graph),
        options_(options),
        method_(std::get<GraphMethod>(options.method)),
        stop_(stop),
        stops_(static_cast<std::size_t>(graph.stops())),
        width_(std::min(options.candidates.value_or(default_ant_candidates), stops_ - 1)),
        nearest_(graph, width_ + fallback_neighbours(graph), CandidateRule::nearest, stop),
        search_candidates_(graph,
                           options.local_search == TourSearch::none ? 0 : local_search_candidates,
                           CandidateRule::quadrant, stop),
        trails_({.states = stops_,
                 .width = width_,
                 .symmetric = !graph.directed(),
                 .trail_power = method_.trail_power}),
        open_stops_(graph) {
    for (int from = 0; from < graph.stops(); ++from) set_candidates(from);
    if (tolerates_lag(method_)) lagging_trails_ = trails_;
    const Pheromone& ants_trails = lagging_trails_ ? *lagging_trails_ : trails_;
    // TopTwoSampler supports neither greedy choices nor local pheromone updates.
    if (method_.greed == 0 && method_.local_evaporation == 0)
      sampler_.emplace(ants_trails, stops_, width_);
    const TourBuilder builder({.graph = &graph,
                               .nearest = &nearest_,
                               .width = width_,
                               .trails = &ants_trails,
                               .sampler = sampler_ ? &*sampler_ : nullptr,
                               .greed = method_.greed,
                               .open_stops = &open_stops_});
    const Workspace blank{.builder = builder,
                          .search = {graph, search_candidates_, options.local_search}};
    workspaces_.assign(worker_count(), blank);
  }

  std::vector<int> run() {
    // With local search, ants take too long and too unevenly to share a task.
    PathProblem problem{.tables = {&trails_},
                        .choices = stops_,
                        .construct = [&](std::span<AntTask> batch) { run_batch(batch); },
                        .takes_batches = options_.local_search == TourSearch::none,
                        .lags = lagging_trails_.has_value()};
    problem.prepare = [&] {
      if (lagging_trails_) lagging_trails_->copy_weights(trails_);
      if (sampler_) sampler_->refresh();
    };
    problem.true_cost = [&](const AntSolution& tour) { return true_cost(tour); };
    const Result<Path> found = search_paths(problem, method_, stop_);

    std::vector<int> stops;
    stops.reserve(found.best.size());
    for (const Step& step : found.best) stops.push_back(step.state);
    return graph_.cities_of(std::move(stops));
  }

 private:
  /// A thread's working memory.
  struct Workspace {
    TourBuilder builder;
    LinKernighan search;
    Tour tour{};  ///< For the local search.
  };

  /// Fills a stop's row of the trails. A place without a usable edge gets the stop itself, with a
  /// heuristic of 0.
  void set_candidates(int stop) {
    const auto listed = nearest_[graph_.exit_of(stop)];
    const auto shortest = listed.first(std::min(width_, listed.size()));
    const auto prohibitive =
        std::ranges::lower_bound(shortest, CostScale::prohibitive, {}, &CandidateEdge::length);
    const std::span<const CandidateEdge> edges(shortest.begin(), prohibitive);
    const Length shift = heuristic_shift(edges);

    std::vector<int> candidates(width_, stop);
    std::vector<double> heuristic(width_);
    for (std::size_t i = 0; i < edges.size(); ++i) {
      candidates[i] = edges[i].node;
      heuristic[i] = 1 / static_cast<double>(edges[i].length + shift);
    }
    trails_.set_candidates(static_cast<std::size_t>(stop), candidates);
    trails_.set_heuristic(static_cast<std::size_t>(stop), heuristic, method_.heuristic_power);
  }

  void run_batch(std::span<AntTask> batch) {
    Workspace& work = workspaces_[worker_index()];
    work.builder.build(batch, stop_);
    for (std::size_t ant = 0; ant < batch.size(); ++ant) {
      std::vector<int>& stops = work.builder.stops_of(ant);
      if (batch[ant].first && !options_.start.empty())
        stops = graph_.stops_of(graph_.nodes_of(options_.start));
      if (options_.local_search != TourSearch::none) {
        work.tour.assign(graph_.nodes_of(stops));
        work.search.improve(work.tour, stop_);
        stops = graph_.stops_of(work.tour.order);
      }
      score(stops, *batch[ant].solution);
    }
  }

  /// Prohibitive and missing edges count by a finite penalty, so that all tours can be ranked.
  void score(std::span<const int> stops, AntSolution& solution) const {
    solution.path.resize(stops.size());
    double total = 0;
    int from = stops.back();
    for (std::size_t i = 0; i < stops.size(); ++i) {
      const int to = stops[i];
      solution.path[i] = {from, to};
      const double cost = graph_.cost(from, to);
      if (cost == HUGE_VAL) solution.feasible = false;
      total += graph_.scale().is_ordinary(cost) ? cost : graph_.scale().penalty_for(cost);
      from = to;
    }
    solution.cost = total;
  }

  [[nodiscard]] double true_cost(const AntSolution& tour) const {
    if (!tour.feasible) return tour.cost;
    double total = 0;
    for (const Step& step : tour.path) total += graph_.cost(step.state, step.choice);
    return total;
  }

  const TourGraph& graph_;
  const TspOptions& options_;
  const GraphMethod& method_;
  StopRule& stop_;
  std::size_t stops_;
  std::size_t width_;       ///< The length of an ant's candidate list.
  CandidateLists nearest_;  ///< The ants' candidates, and then the fallbacks.
  CandidateLists search_candidates_;
  Pheromone trails_;
  std::optional<Pheromone> lagging_trails_;
  std::optional<TopTwoSampler> sampler_;
  OpenStops open_stops_;
  std::vector<Workspace> workspaces_;
};

}  // namespace

std::vector<int> run_textbook_colony(const TourGraph& graph, const TspOptions& options,
                                     StopRule& stop) {
  return TextbookColony(graph, options, stop).run();
}

}  // namespace lasius::detail
