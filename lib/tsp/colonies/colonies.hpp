#pragma once

#include <vector>

#include "core/stop_rule.hpp"
#include "tsp/problem/tour_graph.hpp"

// Both colonies return the cities of the best tour. Call them inside Workers::run.
namespace lasius::detail {

/// Ants that each change a few edges of one shared tour. For more than eight stops.
std::vector<int> run_focused_colony(const TourGraph& graph, const TspOptions& options,
                                    StopRule& stop);

/// Ants that each build a whole tour. For more than three stops.
std::vector<int> run_textbook_colony(const TourGraph& graph, const TspOptions& options,
                                     StopRule& stop);

}  // namespace lasius::detail
