#pragma once

#include <vector>

#include "problems/neighbours.hpp"

namespace lasius::detail {

/// A round trip through all nodes: the fixed edges, and then the shortest ones that fit.
std::vector<int> greedy_tour(const RoadMap& map, const Neighbours& neighbours);

}  // namespace lasius::detail
