// The greedy edge, or multi-fragment, heuristic (Bentley, "Fast algorithms for geometric traveling
// salesman problems", 1992). It takes edges from the shortest up, and skips those that would give a
// node a third edge or close a subtour.
//
// Only candidate edges are sorted. When they run out, further rounds list candidates among the ends
// of the fragments, and what then remains is joined in a rough order.
#include "tsp/colonies/greedy_tour.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>

#include "tsp/problem/fragments.hpp"

namespace lasius::detail {
namespace {

/// Sorts points up and down strips, so that most are near the one before them. It takes latitude
/// and longitude as they are given, since a sphere's shadow would mix its two halves.
void sort_in_strips(std::span<const Coordinates> points, std::span<int> cities) {
  const auto point_of = [&](int city) { return points[static_cast<std::size_t>(city)]; };
  std::ranges::stable_sort(cities, {}, point_of);
  // Strips of this many points are best for points that are spread evenly over a square.
  const auto strip_size = 1 + static_cast<std::size_t>(std::sqrt(3 * cities.size()));
  double direction = 1;
  for (std::size_t first = 0; first < cities.size(); first += strip_size) {
    const std::span strip = cities.subspan(first, std::min(strip_size, cities.size() - first));
    std::ranges::stable_sort(strip, {}, [&](int city) { return direction * point_of(city)[1]; });
    direction = -direction;
  }
}

/// Makes one cycle of the fragments that have these ends. Among points they follow each other by
/// strips, and in a matrix by the nearest-neighbour rule.
void close_tour(const TourGraph& graph, std::vector<int> ends, const StopRule& stop,
                Fragments& fragments) {
  // A directed fragment can be entered at its entrance only.
  if (graph.directed()) std::erase_if(ends, [&](int node) { return node >= graph.stops(); });
  if (ends.empty()) return;
  const bool is_matrix = graph.coordinates().empty();
  if (!is_matrix) {
    const bool has_extra_stop = ends.back() == graph.cities();
    sort_in_strips(graph.problem().points,
                   std::span(ends).first(ends.size() - (has_extra_stop ? 1 : 0)));
  }
  const int head = ends.front();
  for (auto next = ends.begin() + 1; next != ends.end(); ++next) {
    const int tail = fragments.far_end(head);
    if (is_matrix && !must_hurry(ends.size(), stop)) {
      const auto length_to = [&](int node) {
        return fragments.is_end(node) && node != tail ? graph.length(tail, node)
                                                      : TourGraph::barred;
      };
      std::iter_swap(next, std::ranges::min_element(next, ends.end(), {}, length_to));
    }
    fragments.link(tail, *next);
  }
  fragments.link(fragments.far_end(head), head);
}

}  // namespace

std::vector<int> greedy_tour(const TourGraph& graph, const CandidateLists& candidates,
                             const StopRule& stop) {
  Fragments fragments(graph.nodes());
  std::vector<int> ends = graph.every_node();
  for (const int node : ends) {
    for (const int partner : graph.fixed_neighbours(node)) {
      if (partner > node) fragments.link(node, partner);
    }
  }
  const auto add_shortest_edges = [&](const CandidateLists& lists) {
    std::vector<std::tuple<Length, int, int>> edges;
    for (std::size_t i = 0; i < ends.size(); ++i) {
      for (const auto& [length, node] : lists[static_cast<int>(i)])
        edges.emplace_back(length, ends[i], node);
    }
    std::ranges::sort(edges);
    for (const auto& [length, a, b] : edges) fragments.link(a, b);
    std::erase_if(ends, [&](int node) { return !fragments.is_end(node); });
  };
  add_shortest_edges(candidates);

  // An end needs just one more edge, so a short list will do.
  constexpr std::size_t candidates_an_end = 5;
  // Where many ends have the same few candidates, as duplicates of a point do, a round joins only a
  // few. Rounds go on while each joins one end in this many, so their costs are a geometric series.
  constexpr std::size_t ends_for_one_join = 8;
  while (ends.size() > 2 && !must_hurry(ends.size(), stop)) {
    const std::size_t before = ends.size();
    add_shortest_edges(
        CandidateLists(graph, ends, candidates_an_end, CandidateRule::nearest, stop));
    const std::size_t joined = before - ends.size();
    if (ends_for_one_join * joined < before) break;
  }
  close_tour(graph, std::move(ends), stop, fragments);
  return follow_links(fragments.links());
}

}  // namespace lasius::detail
