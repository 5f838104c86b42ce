#include "problems/greedy_tour.hpp"

#include <algorithm>
#include <tuple>

#include "problems/linker.hpp"

namespace lasius::detail {

std::vector<int> greedy_tour(const RoadMap& map, const Neighbours& neighbours) {
  Linker linker(map.nodes());
  std::vector<int> ends = map.every_node();
  for (const int node : ends) {
    for (const int partner : map.partners(node)) {
      if (partner > node) linker.link(node, partner);
    }
  }
  const auto join = [&](const Neighbours& near) {
    std::vector<std::tuple<Length, int, int>> edges;
    for (std::size_t i = 0; i < ends.size(); ++i) {
      for (const auto& [length, node] : near[static_cast<int>(i)])
        edges.emplace_back(length, ends[i], node);
    }
    std::ranges::sort(edges);
    for (const auto& [length, a, b] : edges) linker.link(a, b);
    return std::erase_if(ends, [&](int node) { return !linker.is_end(node); }) > 0;
  };
  join(neighbours);
  while (ends.size() > 2 && join(Neighbours(map, ends, 5, false))) {
  }
  // What is left is one path, or the ends of coincident cities that only see each other.
  for (const int a : ends) {
    for (std::size_t i = 0; i < ends.size() && linker.is_end(a); ++i) {
      if (map.length(a, ends[i]) != RoadMap::barred) linker.link(a, ends[i]);
    }
  }
  return follow_links(linker.links());
}

}  // namespace lasius::detail
