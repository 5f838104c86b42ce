#include "tsp/colonies/unvisited_stops.hpp"

#include <algorithm>

#include "simd/dispatch.hpp"
#include "tsp/problem/candidate_lists.hpp"

namespace lasius::detail {

OpenStops::OpenStops(const TourGraph& tour_graph)
    : graph(&tour_graph), mask(static_cast<std::size_t>(tour_graph.stops())) {
  double reach = 1e-200;  // Above 0, even if all points coincide.
  for (const Coordinates& point : graph->coordinates()) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double offset = std::abs(point[axis] - graph->coordinates().front()[axis]);
      if (offset > reach) widest_axis = axis;
      reach = std::max(reach, offset);
    }
  }
  scale = 1 / reach;

  for (int stop = 0; stop < graph->stops(); ++stop) {
    const bool inside_fixed_chain = graph->fixed_neighbours(stop)[1] != TourGraph::none;
    if (!inside_fixed_chain) sorted.push_back(stop);
  }
  std::ranges::stable_sort(sorted, {}, [&](int stop) { return point_of(stop).front(); });

  places.assign(mask.size(), static_cast<int>(sorted.size()));
  for (AlignedVector<float>& axis : axes) axis.resize(round_up(sorted.size() + 1, widest_lanes));
  std::ranges::fill(axes.front(), HUGE_VALF);
  for (int place = 0; place < std::ssize(sorted); ++place) {
    const int stop = sorted[place];
    mask[stop] = 1;
    places[stop] = place;
    const std::array<float, 3> point = point_of(stop);
    for (std::size_t axis = 0; axis < 3; ++axis)
      axes[axis][static_cast<std::size_t>(place)] = point[axis];
  }
}

std::array<float, 3> OpenStops::point_of(int stop) const {
  std::array<float, 3> point{};
  const IntIndexed<Coordinates>& all = graph->coordinates();
  if (stop >= std::ssize(all)) return point;  // The extra stop of a path, or any stop of a matrix.
  for (std::size_t axis = 0; axis < 3; ++axis)
    point[axis] = static_cast<float>((all[stop][axis] - all[0][axis]) * scale);
  std::swap(point.front(), point[widest_axis]);
  return point;
}

void UnvisitedStops::reset(const OpenStops& open) {
  open_ = &open;
  mask_ = open.mask;
  first_axis_ = open.axes.front();
  first_unvisited_ = 0;
}

int UnvisitedStops::nearest_to(int stop) const {
  const TourGraph& graph = *open_->graph;
  if (stop < std::ssize(graph.coordinates())) {
    constexpr std::size_t widening = 3;
    for (std::size_t reach = first_reach;; reach *= widening) {
      const Find find = search_slab(stop, reach);
      if (find.is_nearest) return find.stop;
    }
  }
  CandidateEdge best{TourGraph::barred, 0};
  for (const int other : open_->sorted) {
    if (contains(other)) best = std::min(best, {graph.length(graph.exit_of(stop), other), other});
  }
  return best.node;
}

int UnvisitedStops::fairly_near_to(int stop) {
  if (stop < std::ssize(open_->graph->coordinates())) {
    const int found = search_slab(stop, first_reach).stop;
    if (contains(found)) return found;
  }
  while (!contains(open_->sorted[first_unvisited_])) ++first_unvisited_;
  return open_->sorted[first_unvisited_];
}

UnvisitedStops::Find UnvisitedStops::search_slab(int stop, std::size_t reach) const {
  const auto& [xs, ys, zs] = open_->axes;
  const auto [x, y, z] = open_->point_of(stop);
  const std::size_t count = open_->sorted.size();
  const auto place = static_cast<std::size_t>(open_->places[stop]);
  const std::size_t middle = place / widest_lanes * widest_lanes;
  const std::size_t begin = middle - std::min(middle, reach);
  const std::size_t end = std::min(middle + reach, count);
  const std::size_t found = begin + kernels().nearest({.x = &first_axis_[begin],
                                                       .y = &ys[begin],
                                                       .z = &zs[begin],
                                                       .count = end - begin,
                                                       .from_x = x,
                                                       .from_y = y,
                                                       .from_z = z});
  const std::array offset{first_axis_[found] - x, ys[found] - y, zs[found] - z};
  const float distance =
      std::sqrt(offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2]);
  const bool covers_left = begin == 0 || distance <= x - xs[begin];
  const bool covers_right = end == count || distance <= xs[end] - x;
  return {.stop = open_->sorted[static_cast<int>(found)],
          .is_nearest = covers_left && covers_right};
}

}  // namespace lasius::detail
