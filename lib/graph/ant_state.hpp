#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/aligned.hpp"
#include "core/random.hpp"
#include "graph/path_follower.hpp"
#include "graph/pheromone.hpp"
#include "lasius/graph.hpp"

namespace lasius::detail {

/// A user's graph, with its trails.
struct GraphTrails {
  /// Both arguments must outlive the trails. Throws OptionError for a bad graph.
  GraphTrails(const Graph& given, const GraphMethod& rule);

  /// The tables that get deposits.
  std::vector<Pheromone*> tables();
  /// The state's row in `connections`.
  [[nodiscard]] std::size_t row(int state) const {
    return one_row ? 0 : static_cast<std::size_t>(state);
  }

  const Graph& graph;
  const GraphMethod& method;
  bool one_row;           ///< Neither trails nor heuristic depend on the state.
  Pheromone connections;  ///< Holds the heuristic, even if only components get pheromone.
  std::optional<Pheromone> components;
  std::vector<bool> is_candidate;  ///< By state, then choice; empty without candidate lists.
};

/// The implementation of Ant. It takes its choices from `follower` if there is one, and else draws
/// them by the trails.
struct AntState {
  const GraphTrails* trails = nullptr;  ///< Null in a replay.
  std::optional<PathFollower> follower{};
  Random random{0};
  Path path{};
  bool replaced = false;  ///< Whether the walk called `Ant::replace`.
  std::size_t dead_ends = 0;
  AlignedVector<float> weights{};  ///< Working memory for one choice.

  double run_walk(const Walk& walk) {
    Ant ant(*this);
    const double cost = walk.walk_(ant);
    if (follower && !replaced) follower->require_followed_in_order();
    return cost;
  }
};

}  // namespace lasius::detail
