#include "tsp/problem/cluster_links.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace lasius::detail {
namespace {

/// Whether the city's neighbours all lie to one side, with a gap to another, or all in one line.
bool is_corner(const TourGraph& graph, int city, std::span<const CandidateEdge> edges) {
  constexpr std::size_t neighbours = 4;
  constexpr double least_gap = 3;              // over the distance of the last of those
  constexpr double least_lopsidedness = 0.65;  // a grid's edge has 0.4, and its corner 0.8
  constexpr double at_end_of_row = 0.98;
  if (edges.size() <= neighbours) return false;
  const Coordinates& here = graph.coordinates()[city];
  Coordinates pull{};
  for (const CandidateEdge& edge : edges.first(neighbours)) {
    if (edge.node == graph.cities()) continue;
    const Coordinates& there = graph.coordinates()[edge.node];
    const double length = std::hypot(there[0] - here[0], there[1] - here[1], there[2] - here[2]);
    for (std::size_t axis = 0; length > 0 && axis < pull.size(); ++axis)
      pull[axis] += (there[axis] - here[axis]) / length;
  }
  const bool is_at_gap = static_cast<double>(edges.back().length) >
                         least_gap * static_cast<double>(edges[neighbours - 1].length);
  const double lopsidedness = std::hypot(pull[0], pull[1], pull[2]) / neighbours;
  return lopsidedness > (is_at_gap ? least_lopsidedness : at_end_of_row);
}

}  // namespace

bool link_clusters(const TourGraph& graph, const StopRule& stop, CandidateLists& candidates) {
  constexpr std::size_t links = 8;
  // Of random points 2% are corners, and of a circuit board's holes 4 to 10%.
  constexpr double least_share = 0.03;
  std::vector<int> corners;
  for (int city = 0; city < graph.cities(); ++city) {
    if (is_corner(graph, city, candidates[city])) corners.push_back(city);
  }
  if (static_cast<double>(corners.size()) < std::max(2.0, least_share * graph.cities()))
    return false;
  candidates.add({graph, corners, links, CandidateRule::quadrant, stop}, corners);
  return true;
}

}  // namespace lasius::detail
