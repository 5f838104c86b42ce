#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "lasius/graph.hpp"
#include "learners/design/design_space.hpp"

// One ant's way through the construction graph of designs.
namespace lasius::detail {

struct WalkRules {
  const DesignSpace& space;
  std::optional<std::size_t> most_weights;  ///< Of a network, with the statistics that it reads.
};

Graph design_graph(const DesignSpace& space);

/// The weights of the smallest design that a walk can find.
std::size_t fewest_weights(const DesignSpace& space);

/// `point` gives the continuous choices. A `cautious` ant takes the heuristic's favourite at every
/// step.
Design walk_design(const WalkRules& rules, Ant& ant, std::span<const double> point, bool cautious);

}  // namespace lasius::detail
