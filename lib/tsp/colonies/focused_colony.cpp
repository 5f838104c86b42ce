// A colony for large tours, after Skinderowicz's Focused ACO, in which an ant changes a few edges
// of one good tour and does not build its own. In each generation:
//
// 1. Each ant walks along the trails, and cuts the current tour at four places on its way. It
//    reconnects the segments by a double bridge, and runs local search around the changed edges.
// 2. It proposes the change if that passes the Metropolis test of simulated annealing,
//
//      loss <= -T log(u),   for the temperature T and a uniform draw u.                       (1)
//
// 3. The proposals are applied in order of gain, but for those that collide with an earlier one.
//    Their new edges get pheromone.
// 4. The best tour takes the parts of the current one that shorten it, by partition crossover.
//
// Time is counted in rounds of one ant for each stop. T is 0 at first. Then it runs in cycles, in
// each of which it falls linearly to 0 and stays there for a while.
#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "tsp/colonies/colonies.hpp"
#include "tsp/colonies/edge_trails.hpp"
#include "tsp/colonies/greedy_tour.hpp"
#include "tsp/local_search/change_merger.hpp"
#include "tsp/local_search/lin_kernighan.hpp"
#include "tsp/local_search/partition_crossover.hpp"
#include "tsp/local_search/regions.hpp"
#include "tsp/problem/cluster_links.hpp"

namespace lasius::detail {
namespace {

/// Early changes gain without help, so annealing starts only after this many rounds.
constexpr double descent_rounds = 2;
/// Short cycles let the current tour stray only so far that its differences from the best one stay
/// separate, as the crossover needs.
constexpr double rounds_a_cycle = 1.5;
/// The share of a cycle in which T is above 0. The rest repairs the losses.
constexpr double cooling_share = 0.6;
/// A crossover reads the whole tour, so it waits this long unless the current tour is the shorter.
constexpr double rounds_between_crossovers = 0.125;

/// What one ant would do to the current tour.
struct TourProposal {
  TourChange change;  ///< Empty if the ant changed nothing, or lost too much.
  Length gain = 0;
  bool evaluated = false;  ///< False if a limit was reached before its turn.
};

std::size_t default_focused_candidates(const TourGraph& graph) {
  constexpr std::size_t among_points = 8;
  // A matrix has no quadrants to spread its candidates over, so it needs more of them.
  constexpr std::size_t in_a_matrix = 12;
  return graph.coordinates().empty() ? in_a_matrix : among_points;
}

struct FocusedCandidates {
  CandidateLists lists;
  /// Whether few cities are corners of clusters or rows. Known only for points with the default
  /// lists.
  bool has_few_corners = false;
};

FocusedCandidates focused_candidates(const TourGraph& graph, const TspOptions& options,
                                     const StopRule& stop) {
  CandidateLists lists(graph, options.candidates.value_or(default_focused_candidates(graph)),
                       CandidateRule::quadrant, stop);
  if (options.candidates || graph.coordinates().empty()) return {std::move(lists)};
  const bool has_many_corners = link_clusters(graph, stop, lists);
  return {std::move(lists), !has_many_corners};
}

/// A few ants take thirty times the mean, so many cores need large generations. But their proposals
/// collide, and tours with many corners need many generations, so each is a small share of the
/// search.
std::size_t default_focused_ants(const TourGraph& graph, bool has_few_corners,
                                 const StopRule& stop) {
  constexpr std::size_t wanted_generations = 100;
  // The least size has an ant for so many stops, within these limits. The greatest has more.
  constexpr std::size_t most_stops_an_ant = 12;
  constexpr std::size_t on_small_tours = 32;
  constexpr std::size_t on_large_tours = 160;
  constexpr std::size_t fewest_stops_an_ant = 4;
  constexpr std::size_t growth_with_few_corners = 3;
  constexpr std::size_t enough_for_many_cores = 1'500;
  const auto stops = static_cast<std::size_t>(graph.stops());
  const std::size_t fewest = std::clamp(stops / most_stops_an_ant, on_small_tours, on_large_tours);
  const std::size_t known_ants =
      std::max(stop.options().max_evaluations.value_or(0), stop.counts().evaluations);
  const std::size_t usual = std::min(known_ants / wanted_generations, stops / fewest_stops_an_ant);
  const std::size_t grown =
      has_few_corners ? std::min(growth_with_few_corners * usual, enough_for_many_cores) : 0;
  return std::max({fewest, usual, grown});
}

/// The mean difference between a node's longest candidate edge and its shortest. It is the scale of
/// what a change may lose, and so the temperature at the start of a cycle.
double mean_candidate_range(const CandidateLists& candidates, int nodes) {
  double sum = 0;
  for (int node = 0; node < nodes; ++node) {
    const auto edges = ordinary_part(candidates[node]);
    if (!edges.empty()) sum += static_cast<double>(edges.back().length - edges.front().length);
  }
  return sum / nodes;
}

/// Reverses the order of the segments between the cuts, each of which keeps its direction. All are
/// reversed together, and then each by itself.
void apply_double_bridge(std::span<const TourCut> cuts, LinKernighan& search) {
  search.perturb({cuts.front().from, cuts.front().to, cuts.back().from, cuts.back().to});
  int before = cuts.front().from;
  for (std::size_t segment = cuts.size() - 1; segment > 0; --segment) {
    const int first = cuts[segment - 1].to;
    const int last = cuts[segment].from;
    const int after = segment > 1 ? cuts[segment - 1].from : cuts.back().to;
    search.perturb({before, last, first, after});
    before = last;
  }
}

class FocusedColony {
 public:
  FocusedColony(const TourGraph& graph, const TspOptions& options, StopRule& stop)
      : graph_(graph),
        stop_(stop),
        candidates_(focused_candidates(graph, options, stop)),
        trails_(candidates_.lists, graph.nodes()),
        searches_(worker_count(), {graph, candidates_.lists, options.local_search}),
        chosen_ants_(std::get<Focused>(options.method).ants),
        start_temperature_(mean_candidate_range(candidates_.lists, graph.nodes())) {
    current_.assign(options.start.empty() ? greedy_tour(graph, candidates_.lists, stop)
                                          : graph.nodes_of(options.start));
  }

  std::vector<int> run() {
    descend();
    stop_.count(1, 0);
    best_ = current_;
    report(/*improved=*/true);

    std::vector<TourProposal> ants;
    while (!stop_.done()) {
      const std::size_t usual = default_focused_ants(graph_, candidates_.has_few_corners, stop_);
      ants.resize(std::min(chosen_ants_.value_or(usual), stop_.allowance()));
      parallel_for(ants.size(), [&](std::size_t ant) { propose(ant, ants[ant]); });
      const auto evaluated = std::ranges::count_if(ants, &TourProposal::evaluated);
      stop_.count(static_cast<std::size_t>(evaluated), 0);
      apply_proposals(ants);
      const bool improved = update_best();
      report(improved);
    }
    return best_cities();
  }

 private:
  /// Corners make regions collide, so a tour with many is cut only if one sweep would take long.
  void descend() {
    constexpr int large_tour = 5'000;
    if (candidates_.has_few_corners || graph_.nodes() >= large_tour) {
      improve_by_regions(current_, searches_, stop_);
    } else {
      searches_.front().improve(current_, stop_);
    }
  }

  [[nodiscard]] std::vector<int> best_cities() const {
    return graph_.cities_of(graph_.stops_of(best_.order));
  }

  [[nodiscard]] double rounds() const {
    return static_cast<double>(stop_.counts().evaluations) / graph_.stops();
  }

  [[nodiscard]] double temperature_of(std::size_t ant) const {
    const double time = rounds() + static_cast<double>(ant) / graph_.stops();
    if (time < descent_rounds) return 0;
    const double into_cycle = std::fmod(time - descent_rounds, rounds_a_cycle);
    const double cooled = into_cycle / (cooling_share * rounds_a_cycle);
    return start_temperature_ * std::max(1 - cooled, 0.0);
  }

  [[nodiscard]] int random_node(Random& random) const {
    return static_cast<int>(random.below(static_cast<std::size_t>(graph_.nodes())));
  }

  /// Where a random walk along the trails ends.
  [[nodiscard]] int walk(int node, std::size_t steps, Random& random) const {
    for (std::size_t step = 0; step < steps; ++step) {
      node = trails_.step(node, random);
      // Cross from a stop's entrance to its exit, or back.
      if (graph_.directed()) node = (node + graph_.stops()) % graph_.nodes();
    }
    return node;
  }

  /// The edge after the node, or the one before it if that is fixed.
  [[nodiscard]] TourCut cut_at(int node, const SegmentTour& tour) const {
    const SegmentTour::Location at = tour.locate(node);
    if (graph_.length(node, at.next) != TourGraph::fixed) return {at.rank, node, at.next};
    return {tour.locate(at.previous).rank, at.previous, node};
  }

  /// Up to four edges that are not fixed, in the tour's order.
  [[nodiscard]] std::vector<TourCut> choose_cuts(const SegmentTour& tour, Random& random) const {
    constexpr std::size_t cuts_wanted = 4;
    // A walk may be caught in a small cluster, so later tries jump anywhere. Fixed edges may leave
    // too few to cut, so the tries are limited.
    constexpr std::size_t tries_by_walking = 8;
    constexpr std::size_t most_tries = 40;
    // A power of a uniform draw makes most changes small and quick to repair, while a few reach
    // far.
    constexpr double longest_walk = 300;
    constexpr int walk_skew = 3;

    int node = random_node(random);
    const auto steps =
        static_cast<std::size_t>(1 + longest_walk * std::pow(random.uniform(), walk_skew));
    std::vector<TourCut> cuts;
    for (std::size_t tries = 0; cuts.size() < cuts_wanted && tries < most_tries; ++tries) {
      node = walk(node, steps, random);
      if (tries >= tries_by_walking) node = random_node(random);
      const TourCut cut = cut_at(node, tour);
      const bool is_fixed = graph_.length(cut.from, cut.to) == TourGraph::fixed;
      if (!is_fixed && std::ranges::count(cuts, cut) == 0) cuts.push_back(cut);
    }
    std::ranges::sort(cuts, {}, &TourCut::rank);
    return cuts;
  }

  [[nodiscard]] Length gain_of(std::span<const Exchange> moves) const {
    Length gain = 0;
    for (const auto& [a, b, c, d] : moves) {
      const Length removed = graph_.length(a, b) + graph_.length(c, d);
      const Length added = graph_.length(a, c) + graph_.length(b, d);
      gain += removed - added;
    }
    return gain;
  }

  /// Steps 1 and 2, for one ant.
  void propose(std::size_t ant, TourProposal& proposal) {
    proposal.change = {};
    proposal.evaluated = stop_.may_evaluate(ant);
    if (!proposal.evaluated) return;
    Random random(stream_key(stop_.options().seed, stop_.counts().batches, ant));
    LinKernighan& search = searches_[worker_index()];
    search.begin(current_);
    const std::vector<TourCut> cuts = choose_cuts(search.tour(), random);
    if (cuts.size() >= 3) apply_double_bridge(cuts, search);  // Three cuts still swap two segments.
    search.improve_active(stop_);

    proposal.gain = gain_of(search.moves());
    const auto loss = static_cast<double>(-proposal.gain);
    const double tolerated_loss = temperature_of(ant) * -std::log(1 - random.uniform());  // Eq. 1
    if (loss <= tolerated_loss) proposal.change = net_change(search.moves());
  }

  /// Step 3.
  void apply_proposals(std::span<const TourProposal> ants) {
    trails_.set_clock(rounds());
    std::vector<const TourProposal*> proposed;
    for (const TourProposal& ant : ants) {
      if (!ant.change.empty()) proposed.push_back(&ant);
    }
    if (proposed.empty()) return;
    std::ranges::stable_sort(proposed, std::greater{}, &TourProposal::gain);
    ChangeMerger merger(current_);
    for (const TourProposal* ant : proposed) {
      if (!merger.merge(ant->change)) continue;
      gain_over_best_ += ant->gain;
      for (const auto& [low, high] : ant->change.added) trails_.deposit(low, high);
    }
    merger.flush();
  }

  /// Step 4. Returns whether the best tour improved.
  bool update_best() {
    if (gain_over_best_ <= 0 && rounds() < next_crossover_) return false;
    next_crossover_ = rounds() + rounds_between_crossovers;
    Length gain = gain_over_best_;
    if (rounds() <= descent_rounds) {
      best_ = current_;  // No change has lost anything yet.
    } else {
      gain = partition_crossover(graph_, current_, best_);
    }
    gain_over_best_ -= gain;
    return gain > 0;
  }

  void report(bool improved) {
    if (improved) best_cost_ = tour_cost(graph_.problem(), best_cities());
    stop_.record({.improved = improved,
                  .reached_goal = stop_.options().stop_at >= best_cost_,
                  .best_value = best_cost_});
  }

  const TourGraph& graph_;
  StopRule& stop_;
  FocusedCandidates candidates_;
  EdgeTrails trails_;
  std::vector<LinKernighan> searches_;  ///< One for each thread.
  std::optional<std::size_t> chosen_ants_;
  double start_temperature_;
  Tour current_;
  Tour best_;
  Length gain_over_best_ = 0;  ///< The length of `best_` less that of `current_`.
  double best_cost_ = 0;
  double next_crossover_ = 0;  ///< The round in which the next crossover is due.
};

}  // namespace

std::vector<int> run_focused_colony(const TourGraph& graph, const TspOptions& options,
                                    StopRule& stop) {
  return FocusedColony(graph, options, stop).run();
}

}  // namespace lasius::detail
