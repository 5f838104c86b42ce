#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/stop_rule.hpp"
#include "tsp/problem/tour_graph.hpp"

namespace lasius::detail {

struct CandidateEdge {
  Length length;
  int node;

  auto operator<=>(const CandidateEdge&) const = default;
};

/// The part of a sorted list whose edges are neither prohibitive nor missing.
std::span<const CandidateEdge> ordinary_part(std::span<const CandidateEdge> list);

/// Whether to cut a stage of the set-up short. For few nodes it takes moments, and is worth
/// finishing.
inline bool must_hurry(std::size_t nodes, const StopRule& stop) {
  constexpr std::size_t few_nodes = 2'000;
  return nodes > few_nodes && stop.interrupted();
}

enum class CandidateRule {
  nearest,
  /// Up to half are the nearest in each quadrant around the node, which keeps clusters connected.
  quadrant,
};

/// The few edges at each node that searches consider, sorted by length. They leave out fixed and
/// barred edges. Call the constructor inside Workers::run. If a large search is interrupted, some
/// lists stay empty.
class CandidateLists {
 public:
  /// For each of `nodes`, which must ascend, lists `count` of the others.
  CandidateLists(const TourGraph& graph, std::span<const int> nodes, std::size_t count,
                 CandidateRule rule, const StopRule& stop);
  /// For all nodes.
  CandidateLists(const TourGraph& graph, std::size_t count, CandidateRule rule,
                 const StopRule& stop);

  /// Adds the edges of `more`, which was made for these nodes, to lists for all nodes.
  void add(const CandidateLists& more, std::span<const int> nodes);

  /// The list of `nodes[index]`.
  [[nodiscard]] std::span<const CandidateEdge> operator[](int index) const {
    return {lists_.data() + static_cast<std::size_t>(index) * width_, sizes_[index]};
  }
  [[nodiscard]] std::size_t width() const { return width_; }

 private:
  std::size_t width_;
  std::vector<CandidateEdge> lists_;
  IntIndexed<std::size_t> sizes_;
};

}  // namespace lasius::detail
