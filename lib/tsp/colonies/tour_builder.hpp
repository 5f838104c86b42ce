#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/aligned.hpp"
#include "core/stop_rule.hpp"
#include "graph/path_search.hpp"
#include "graph/top_two_sampler.hpp"
#include "simd/dispatch.hpp"
#include "tsp/colonies/unvisited_stops.hpp"
#include "tsp/problem/candidate_lists.hpp"

namespace lasius::detail {

/// What guides the ants that build whole tours. Each part must outlive the builders.
struct TourGuidance {
  const TourGraph* graph;
  const CandidateLists* nearest;  ///< The ants' candidates, and then the fallbacks.
  std::size_t width;              ///< The length of an ant's candidate list.
  const Pheromone* trails;
  const TopTwoSampler* sampler;  ///< Null if rejection sampling is not used.
  double greed;
  const OpenStops* open_stops;
};

/// Builds the tours of a batch of ants on one thread. An ant's step waits for memory and for the
/// step before it, so the ants take their steps in turn, and the CPU works on several at once.
class TourBuilder {
 public:
  explicit TourBuilder(const TourGuidance& guidance);

  /// If a large search is interrupted, the tours are finished quickly and roughly.
  void build(std::span<AntTask> batch, const StopRule& stop);

  /// The tour of the last batch's ant with this index.
  [[nodiscard]] std::vector<int>& stops_of(std::size_t ant) { return walkers_[ant].stops; }

 private:
  struct Walker {
    UnvisitedStops unvisited{};
    std::vector<int> stops{};
    Random random{0};
    int here = TourGraph::none;
    int next = TourGraph::none;  ///< `none` until it is chosen.
  };

  /// Bit i stands for the batch's ant i.
  using Ants = std::uint32_t;

  void start_tours(std::span<AntTask> batch);
  /// Lets `choice` set the next stop of each of these ants. Returns those for which it gave `none`.
  template <class Choice>
  Ants choose(Ants ants, const Choice& choice);
  Ants spin_wheels(Ants ants);
  [[nodiscard]] int forced_step(const Walker& ant, std::size_t step) const;
  [[nodiscard]] int top_two_step(Walker& ant) const;
  [[nodiscard]] int greedy_step(Walker& ant) const;
  [[nodiscard]] int listed_step(const Walker& ant, std::size_t skipped) const;
  [[nodiscard]] Roulette wheel_of(const Walker& ant) const;

  TourGuidance guidance_;
  const Kernels* kernels_ = &kernels();
  std::vector<Walker> walkers_;
  std::array<Roulette, largest_ant_batch> wheels_{};
  AlignedVector<float> scratch_;  ///< For the roulette wheels.
};

}  // namespace lasius::detail
