// Partition crossover, after Whitley, Hains and Howe, "Tunneling between optima: partition
// crossover for the traveling salesman problem" (2009).
//
// The edges that only one of two tours has fall into connected components. Within a component, the
// edges of one tour can replace those of the other, and every node keeps two. The offspring starts
// as the shorter parent, and takes each component in which the longer parent is better, unless that
// would split it into subtours.
#include "tsp/local_search/partition_crossover.hpp"

#include <algorithm>
#include <utility>

#include "tsp/problem/fragments.hpp"

namespace lasius::detail {
namespace {

Links links_of(const Tour& tour) {
  Links links(tour.order.size());
  int previous = tour.order.back();
  for (const int node : tour.order) {
    links[previous][0] = node;
    links[node][1] = previous;
    previous = node;
  }
  return links;
}

/// Nodes that are connected by the edges which only one of the two tours has.
struct TourDifference {
  std::vector<int> nodes;
  Length gain = 0;  ///< What the first tour gains by taking the second's edges here.
};

/// Finds the components by breadth-first search.
std::vector<TourDifference> tour_differences(const TourGraph& graph, const Links& first,
                                             const Links& second) {
  std::vector<TourDifference> components;
  IntIndexed<char> seen(first.size());
  // Follows the edges at a node that one tour has and the other lacks, and returns their length. An
  // edge counts at its lower end only.
  const auto follow_edges = [&](int node, const Links& with, const Links& without,
                                std::vector<int>& queue) {
    Length length = 0;
    for (const int end : with[node]) {
      if (end == without[node][0] || end == without[node][1]) continue;
      if (node < end) length += graph.length(node, end);
      if (seen[end] == 0) queue.push_back(end);
      seen[end] = 1;
    }
    return length;
  };
  for (int start = 0; start < graph.nodes(); ++start) {
    if (seen[start] != 0 || std::ranges::is_permutation(first[start], second[start])) continue;
    seen[start] = 1;
    TourDifference component{.nodes = {start}};
    std::size_t done = 0;
    while (done < component.nodes.size()) {
      const int node = component.nodes[done++];
      component.gain += follow_edges(node, first, second, component.nodes);
      component.gain -= follow_edges(node, second, first, component.nodes);
    }
    components.push_back(std::move(component));
  }
  return components;
}

}  // namespace

Length partition_crossover(const TourGraph& graph, const Tour& other, Tour& best) {
  Links offspring = links_of(best);
  Links donor = links_of(other);
  std::vector<TourDifference> components = tour_differences(graph, offspring, donor);
  Length gain_of_other = 0;
  for (const TourDifference& component : components) gain_of_other += component.gain;

  Length gain = 0;
  if (gain_of_other > 0) {
    std::swap(offspring, donor);
    for (TourDifference& component : components) component.gain = -component.gain;
    gain = gain_of_other;
  }

  const auto swap_edges = [&](const TourDifference& component) {
    for (const int node : component.nodes) std::swap(offspring[node], donor[node]);
  };
  for (const TourDifference& component : components) {
    if (component.gain <= 0) continue;
    swap_edges(component);
    const bool is_one_tour = follow_links(offspring).size() == offspring.size();
    if (is_one_tour) {
      gain += component.gain;
    } else {
      swap_edges(component);
    }
  }
  best.assign(follow_links(offspring));
  return gain;
}

}  // namespace lasius::detail
