// Candidate lists, from a k-d tree where the cities have coordinates, and else from all edges.
#include "tsp/problem/candidate_lists.hpp"

#include <algorithm>
#include <cmath>
#include <nanoflann.hpp>
#include <optional>

#include "core/checks.hpp"
#include "core/parallel.hpp"

namespace lasius::detail {
namespace {

/// Cities, as nanoflann reads them.
struct CityCloud {
  const IntIndexed<Coordinates>& coordinates;
  std::span<const int> cities;
  bool has_extra_stop;

  [[nodiscard]] std::size_t kdtree_get_point_count() const { return cities.size(); }
  [[nodiscard]] double kdtree_get_pt(std::size_t i, std::size_t axis) const {
    return coordinates[cities[i]][axis];
  }
  template <class Box>
  bool kdtree_get_bbox(Box& /*box*/) const {
    return false;
  }
};

constexpr int point_axes = 3;
using KdTree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, CityCloud>,
                                                   CityCloud, point_axes>;

/// A result set for nanoflann: the nearest cities in each quadrant around one, and the nearest of
/// all.
class QuadrantResults {
 public:
  using DistanceType = double;

  QuadrantResults(const CityCloud& cloud, int city, std::size_t nearest, std::size_t a_quadrant)
      : cloud_(cloud),
        city_(city),
        wanted_{a_quadrant, a_quadrant, a_quadrant, a_quadrant, nearest} {}

  // NOLINTBEGIN(readability-identifier-naming): nanoflann's names
  /// Returns whether to go on.
  bool addPoint(double distance, std::size_t index) {
    const int city = cloud_.cities[index];
    if (distance > 0) offer(quadrant_of(city), distance, city);
    if (city != city_) offer(overall, distance, city);
    ++seen_;
    return seen_ < most_seen + 4 * wanted_[overall];
  }

  /// The distance beyond which no city can enter any list.
  [[nodiscard]] double worstDist() const {
    double radius = 0;
    for (std::size_t list = 0; list < wanted_.size(); ++list) {
      if (found_[list].size() < wanted_[list]) return HUGE_VAL;
      if (wanted_[list] > 0) radius = std::max(radius, found_[list].back().first);
    }
    return radius;
  }
  // NOLINTEND(readability-identifier-naming)

  [[nodiscard]] static bool full() { return true; }
  static void sort() {}

  /// The cities found, with the nearest of each quadrant first.
  [[nodiscard]] std::vector<int> cities() const {
    std::vector<int> all;
    for (const auto& list : found_) {
      for (const auto& [distance, city] : list) {
        if (std::ranges::find(all, city) == all.end()) all.push_back(city);
      }
    }
    return all;
  }

 private:
  /// The index of the list of the overall nearest cities, after the four quadrants' lists.
  static constexpr std::size_t overall = 4;
  /// On the rim a quadrant stays empty, and the search must not go through every city.
  static constexpr std::size_t most_seen = 2'000;

  [[nodiscard]] std::size_t quadrant_of(int city) const {
    const double x = cloud_.coordinates[city][0] - cloud_.coordinates[city_][0];
    const double y = cloud_.coordinates[city][1] - cloud_.coordinates[city_][1];
    const bool upper = y > 0 || (y == 0 && x > 0);
    if (upper) return x > 0 ? 0 : 1;
    return x < 0 ? 2 : 3;
  }

  void offer(std::size_t list, double distance, int city) {
    auto& found = found_[list];
    if (found.size() == wanted_[list]) {
      if (found.empty() || distance >= found.back().first) return;
      found.pop_back();
    }
    found.insert(std::ranges::upper_bound(found, std::pair(distance, city)), {distance, city});
  }

  const CityCloud& cloud_;
  int city_;
  std::array<std::size_t, overall + 1> wanted_;
  std::array<std::vector<std::pair<double, int>>, overall + 1> found_;
  std::size_t seen_ = 0;
};

/// A few more than `count` near cities, as fixed edges may rule some out. The extra stop is first.
std::vector<int> near_cities(const KdTree& tree, const CityCloud& cloud, int city,
                             std::size_t count, CandidateRule rule) {
  constexpr std::size_t most_fixed_edges = 2;
  const std::size_t a_quadrant = rule == CandidateRule::quadrant ? count / 2 / 4 : 0;
  QuadrantResults results(cloud, city, count + most_fixed_edges, a_quadrant);
  tree.findNeighbors(results, cloud.coordinates[city].data(), {});
  std::vector<int> near = results.cities();
  if (cloud.has_extra_stop) near.insert(near.begin(), static_cast<int>(cloud.coordinates.size()));
  return near;
}

/// The first `most` of `others` that a move may link to the node.
std::vector<CandidateEdge> usable_edges(const TourGraph& graph, int node,
                                        std::span<const int> others, std::size_t most) {
  std::vector<CandidateEdge> list;
  for (const int other : others) {
    const Length length = graph.length(node, other);
    if (other != node && length != TourGraph::fixed && length != TourGraph::barred)
      list.push_back({length, other});
    if (list.size() == most) break;
  }
  return list;
}

}  // namespace

std::span<const CandidateEdge> ordinary_part(std::span<const CandidateEdge> list) {
  return {std::ranges::upper_bound(list, -CostScale::prohibitive, {}, &CandidateEdge::length),
          std::ranges::lower_bound(list, CostScale::prohibitive, {}, &CandidateEdge::length)};
}

CandidateLists::CandidateLists(const TourGraph& graph, std::size_t count, CandidateRule rule,
                               const StopRule& stop)
    : CandidateLists(graph, graph.every_node(), count, rule, stop) {}

CandidateLists::CandidateLists(const TourGraph& graph, std::span<const int> nodes,
                               std::size_t count, CandidateRule rule, const StopRule& stop)
    : width_(std::min(count, nodes.size())), sizes_(nodes.size()) {
  require_memory(static_cast<double>(nodes.size() * width_ * sizeof(CandidateEdge)),
                 "the candidate lists");
  lists_.resize(nodes.size() * width_);
  if (width_ == 0 || must_hurry(nodes.size(), stop)) return;
  // The extra stop of a path lies nowhere, and is near to all.
  const bool has_extra = nodes.back() == graph.cities();
  const CityCloud cloud{graph.coordinates(), nodes.first(nodes.size() - (has_extra ? 1 : 0)),
                        has_extra};
  std::optional<KdTree> tree;
  if (!graph.coordinates().empty()) tree.emplace(point_axes, cloud);
  const auto list_for = [&](std::size_t i) {
    const int node = nodes[i];
    const bool in_tree = tree && node < graph.cities();
    const std::vector<CandidateEdge> list =
        in_tree ? usable_edges(graph, node, near_cities(*tree, cloud, node, width_, rule), width_)
                : usable_edges(graph, node, nodes, nodes.size());
    const std::span kept(&lists_[i * width_], std::min(width_, list.size()));
    // Ties go to the cyclically next stops, so that equal costs do not all point at the same few.
    const auto steps_to = [&, own_stop = node % graph.stops()](int other) {
      return (other - own_stop + graph.stops()) % graph.stops();
    };
    std::ranges::partial_sort_copy(list, kept, [&](const CandidateEdge& a, const CandidateEdge& b) {
      return a.length != b.length ? a.length < b.length : steps_to(a.node) < steps_to(b.node);
    });
    sizes_[static_cast<int>(i)] = kept.size();
  };
  constexpr std::size_t nodes_a_task = 256;
  parallel_ranges(nodes.size(), nodes_a_task, HUGE_VAL, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end && !must_hurry(nodes.size(), stop); ++i) list_for(i);
  });
}

void CandidateLists::add(const CandidateLists& more, std::span<const int> nodes) {
  const std::size_t width = width_ + more.width_;
  std::vector<CandidateEdge> lists(sizes_.size() * width);
  for (int node = 0; node < std::ssize(sizes_); ++node)
    std::ranges::copy((*this)[node], &lists[static_cast<std::size_t>(node) * width]);
  for (int index = 0; index < std::ssize(nodes); ++index) {
    const std::span list(&lists[static_cast<std::size_t>(nodes[index]) * width], width);
    std::size_t& size = sizes_[nodes[index]];
    for (const CandidateEdge& edge : more[index]) {
      if (std::ranges::count(list.first(size), edge) == 0) list[size++] = edge;
    }
    std::ranges::stable_sort(list.first(size), {}, &CandidateEdge::length);
  }
  lists_ = std::move(lists);
  width_ = width;
}

}  // namespace lasius::detail
