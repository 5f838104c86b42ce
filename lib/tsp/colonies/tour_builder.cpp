#include "tsp/colonies/tour_builder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>

#include "graph/choice.hpp"

namespace lasius::detail {
namespace {

static_assert(TopTwoSampler::rejected == TourGraph::none);
static_assert(largest_ant_batch <= widest_lanes, "the limit of Kernels::spin_all");

/// Calls `body` with the index of each bit that is set.
template <class Body>
void for_each_of(std::uint32_t bits, const Body& body) {
  for (; bits != 0; bits &= bits - 1) body(static_cast<std::size_t>(std::countr_zero(bits)));
}

int option_at(const Roulette& wheel, std::size_t picked) {
  return picked < wheel.count ? wheel.options[picked] : TourGraph::none;
}

}  // namespace

TourBuilder::TourBuilder(const TourGuidance& guidance)
    : guidance_(guidance), scratch_(largest_ant_batch * guidance.trails->stride()) {}

/// The ants are a bit set, which spares an unpredictable branch for each.
template <class Choice>
TourBuilder::Ants TourBuilder::choose(Ants ants, const Choice& choice) {
  Ants undecided = 0;
  for_each_of(ants, [&](std::size_t index) {
    Walker& ant = walkers_[index];
    ant.next = choice(ant);
    undecided |= static_cast<Ants>(ant.next == TourGraph::none) << index;
  });
  return undecided;
}

/// At each step the rules for choosing run in turn, each on the ants that are still undecided.
void TourBuilder::build(std::span<AntTask> batch, const StopRule& stop) {
  constexpr std::size_t steps_between_checks = 1'024;  // Between readings of the clock.
  start_tours(batch);
  const auto stops = static_cast<std::size_t>(guidance_.graph->stops());
  const bool has_fixed_edges = guidance_.graph->has_fixed_edges();
  const bool has_sampler = guidance_.sampler != nullptr && guidance_.sampler->pays();
  bool hurried = false;
  for (std::size_t step = 1; step < stops; ++step) {
    if (step % steps_between_checks == 0) hurried = must_hurry(stops - step, stop);
    Ants left = (Ants{1} << batch.size()) - 1;
    if (has_fixed_edges) left = choose(left, [&](Walker& ant) { return forced_step(ant, step); });
    if (hurried) {
      left = choose(left, [&](Walker& ant) { return listed_step(ant, 0); });
      left = choose(left, [](Walker& ant) { return ant.unvisited.fairly_near_to(ant.here); });
    }
    if (has_sampler) left = choose(left, [&](Walker& ant) { return top_two_step(ant); });
    if (guidance_.greed > 0) left = choose(left, [&](Walker& ant) { return greedy_step(ant); });
    left = spin_wheels(left);
    left = choose(left, [&](Walker& ant) { return listed_step(ant, guidance_.width); });
    choose(left, [](Walker& ant) { return ant.unvisited.nearest_to(ant.here); });

    for (Walker& ant : std::span(walkers_).first(batch.size())) {
      ant.here = ant.next;
      ant.stops[step] = ant.here;
      ant.unvisited.remove(ant.here);
      if (!has_sampler) guidance_.trails->prefetch(static_cast<std::size_t>(ant.here));
    }
  }
}

void TourBuilder::start_tours(std::span<AntTask> batch) {
  const IntIndexed<int>& starts = guidance_.open_stops->sorted;
  walkers_.resize(std::max(walkers_.size(), batch.size()));
  for (std::size_t a = 0; a < batch.size(); ++a) {
    Walker& ant = walkers_[a];
    ant.random = batch[a].random;
    ant.unvisited.reset(*guidance_.open_stops);
    // There is no start to draw if fixed edges make up the whole tour.
    ant.here = starts.empty() ? 0 : starts[static_cast<int>(ant.random.below(starts.size()))];
    ant.stops.resize(static_cast<std::size_t>(guidance_.graph->stops()));
    ant.stops.front() = ant.here;
    ant.unvisited.remove(ant.here);
  }
}

TourBuilder::Ants TourBuilder::spin_wheels(Ants ants) {
  if (ants == 0) return 0;
  std::size_t count = 0;
  for_each_of(ants, [&](std::size_t index) {
    Walker& ant = walkers_[index];
    Roulette& wheel = wheels_[count++];
    wheel = wheel_of(ant);
    wheel.scratch = &scratch_[index * guidance_.trails->stride()];
    wheel.uniform = ant.random.uniform_float();
  });
  std::array<std::size_t, largest_ant_batch> picks{};
  kernels_->spin_all(wheels_.data(), count, picks.data());

  std::size_t spun = 0;
  return choose(ants, [&](Walker& /*ant*/) {
    const int next = option_at(wheels_[spun], picks[spun]);
    ++spun;
    return next;
  });
}

/// The next stop by a fixed edge, or `none`.
inline int TourBuilder::forced_step(const Walker& ant, std::size_t step) const {
  const TourGraph& graph = *guidance_.graph;
  for (const int partner : graph.fixed_neighbours(graph.exit_of(ant.here))) {
    if (partner == TourGraph::none) continue;
    const int previous = step > 1 ? ant.stops[step - 2] : TourGraph::none;
    if (partner != (graph.directed() ? ant.here : previous)) return partner;
  }
  return TourGraph::none;
}

inline int TourBuilder::top_two_step(Walker& ant) const {
  const auto row = static_cast<std::size_t>(ant.here);
  return guidance_.sampler->draw(row, ant.unvisited.mask(), ant.random.uniform_float());
}

/// The heaviest candidate, with the probability q0.
inline int TourBuilder::greedy_step(Walker& ant) const {
  if (ant.random.uniform() >= guidance_.greed) return TourGraph::none;
  const Roulette wheel = wheel_of(ant);
  return option_at(wheel, heaviest_option(wheel));
}

/// The nearest unvisited stop in the ant's neighbour list, past its first `skipped` entries.
inline int TourBuilder::listed_step(const Walker& ant, std::size_t skipped) const {
  const auto listed = (*guidance_.nearest)[guidance_.graph->exit_of(ant.here)];
  for (const CandidateEdge& edge : listed | std::views::drop(skipped)) {
    if (ant.unvisited.contains(edge.node)) return edge.node;
  }
  return TourGraph::none;
}

inline Roulette TourBuilder::wheel_of(const Walker& ant) const {
  const auto row = static_cast<std::size_t>(ant.here);
  return {.weights = guidance_.trails->weights(row),
          .count = guidance_.width,
          .scratch = nullptr,
          .options = guidance_.trails->candidates(row),
          .allowed = ant.unvisited.mask()};
}

}  // namespace lasius::detail
