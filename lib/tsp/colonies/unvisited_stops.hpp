#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include "core/aligned.hpp"
#include "simd/kernels.hpp"
#include "tsp/problem/tour_graph.hpp"

namespace lasius::detail {

/// The stops that ants may enter: all but the inner stops of a chain of fixed edges. They are
/// sorted along their widest axis, so that a search for the nearest need not look far along it.
struct OpenStops {
  /// `graph` must outlive it.
  explicit OpenStops(const TourGraph& tour_graph);

  /// A stop's coordinates, scaled to within 1 of the first stop, with the widest axis first.
  [[nodiscard]] std::array<float, 3> point_of(int stop) const;

  const TourGraph* graph;
  double scale = 1;
  std::size_t widest_axis = 0;
  IntIndexed<int> sorted;
  IntIndexed<int> places;  ///< Each stop's index in `sorted`, or its size if not open.
  std::array<AlignedVector<float>, 3>
      axes;                ///< The points of `sorted`, padded as NearestQuery asks.
  IntIndexed<float> mask;  ///< 1 for an open stop, and else 0.
};

/// The open stops that one ant has yet to visit.
class UnvisitedStops {
 public:
  /// Marks all of the open stops as unvisited. `open` must outlive their use.
  void reset(const OpenStops& open);

  void remove(int stop) {
    mask_[stop] = 0;
    first_axis_[static_cast<std::size_t>(open_->places[stop])] = HUGE_VALF;
  }

  [[nodiscard]] bool contains(int stop) const { return mask_[stop] != 0; }
  /// For the roulette wheel: 1 for an unvisited stop, and else 0.
  [[nodiscard]] const float* mask() const { return mask_.data(); }

  /// The nearest unvisited stop, by single-precision coordinates if any. One must be left.
  [[nodiscard]] int nearest_to(int stop) const;
  /// An approximately nearest unvisited stop, in constant time. One must be left.
  [[nodiscard]] int fairly_near_to(int stop);

 private:
  static constexpr std::size_t first_reach = 8 * widest_lanes;

  struct Find {
    int stop;         ///< A visited stop if the slab has no unvisited one.
    bool is_nearest;  ///< Whether no stop outside the slab can be nearer.
  };

  /// Finds the nearest among the sorted stops within about `reach` places of `stop`.
  [[nodiscard]] Find search_slab(int stop, std::size_t reach) const;

  const OpenStops* open_ = nullptr;
  IntIndexed<float> mask_;
  AlignedVector<float> first_axis_;  ///< The open stops' first coordinate; infinite once visited.
  int first_unvisited_ = 0;          ///< No earlier place in their order is unvisited.
};

}  // namespace lasius::detail
