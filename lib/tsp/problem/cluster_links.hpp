#pragma once

#include "tsp/problem/candidate_lists.hpp"

namespace lasius::detail {

/// A tour enters and leaves a cluster at its corners, and a row of holes at its ends. But the
/// nearest city across a gap is seldom one of those. So this gives each corner some other corners
/// as candidates, unless the corners are too few for that to pay. Returns whether it did. The graph
/// must have coordinates, and the lists are for all nodes.
bool link_clusters(const TourGraph& graph, const StopRule& stop, CandidateLists& candidates);

}  // namespace lasius::detail
