#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "tsp/problem/candidate_lists.hpp"

namespace lasius::detail {

/// Trails on the candidate edges, which draw ants to where the tour has lately changed. A trail is
/// a function of the age of its last deposit, so evaporation costs nothing:
///
///   tau = tau_min + (1 - tau_min) h / (h + age),   for the half-life h.
class EdgeTrails {
 public:
  EdgeTrails(const CandidateLists& candidates, int nodes)
      : candidates_(&candidates),
        deposit_times_(static_cast<std::size_t>(nodes) * candidates.width()) {}

  /// One step of a random walk, drawn in proportion to the trails by rejection sampling.
  [[nodiscard]] int step(int node, Random& random) const {
    const auto edges = (*candidates_)[node];
    if (edges.empty()) return node;
    while (true) {
      const std::size_t edge = random.below(edges.size());
      if (random.uniform() < trail(slot(node, edge))) return edges[edge].node;
    }
  }

  void deposit(int a, int b) {
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
      const auto edges = (*candidates_)[from];
      const auto found = std::ranges::find(edges, to, &CandidateEdge::node);
      if (found == edges.end()) continue;
      const auto edge = static_cast<std::size_t>(found - edges.begin());
      deposit_times_[slot(from, edge)] = clock_;
    }
  }

  /// Time is counted in rounds of one ant for each stop.
  void set_clock(double rounds) { clock_ = 1 + static_cast<float>(rounds); }

 private:
  /// The least trail keeps every edge in use, and a step to at most 1 / tau_min draws on average.
  static constexpr float tau_min = 0.4F;
  /// In rounds, so that a change gets a few visits before it is forgotten.
  static constexpr float half_life = 2;

  [[nodiscard]] std::size_t slot(int node, std::size_t edge) const {
    return static_cast<std::size_t>(node) * candidates_->width() + edge;
  }

  [[nodiscard]] float trail(std::size_t at) const {
    const float deposited = deposit_times_[at];
    const float excess =
        deposited > 0 ? (1 - tau_min) * half_life / (half_life + clock_ - deposited) : 0;
    return tau_min + excess;
  }

  const CandidateLists* candidates_;
  std::vector<float> deposit_times_;  ///< 0 for never, which is why the clock starts at 1.
  float clock_ = 1;
};

}  // namespace lasius::detail
