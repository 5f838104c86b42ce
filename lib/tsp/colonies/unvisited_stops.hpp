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

  /// Within 1 of the first stop, and with the widest axis first.
  [[nodiscard]] std::array<float, 3> point_of(int stop) const;

  const TourGraph* graph;
  double scale = 1;
  std::size_t widest_axis = 0;
  IntIndexed<int> sorted;
  IntIndexed<int> places;  ///< In `sorted`. The other stops have the place after its end.
  std::array<AlignedVector<float>, 3>
      axes;                ///< The points of `sorted`, padded as NearestQuery asks.
  IntIndexed<float> mask;  ///< 1 for each of them, and else 0.
};

/// The open stops that one ant has yet to visit.
class UnvisitedStops {
 public:
  /// Starts afresh with all of these, which must outlive their use.
  void reset(const OpenStops& open);

  void remove(int stop) {
    mask_[stop] = 0;
    first_axis_[static_cast<std::size_t>(open_->places[stop])] = HUGE_VALF;
  }

  [[nodiscard]] bool contains(int stop) const { return mask_[stop] != 0; }
  /// For the roulette wheel: 1 for an unvisited stop, and else 0.
  [[nodiscard]] const float* mask() const { return mask_.data(); }

  /// One must be left for these two. Among points, it goes by their single-precision coordinates.
  [[nodiscard]] int nearest_to(int stop) const;
  /// Its time does not grow with the number of stops.
  [[nodiscard]] int fairly_near_to(int stop);

 private:
  static constexpr std::size_t first_reach = 8 * widest_lanes;

  struct Find {
    int stop;         ///< A visited one if the slab has no other.
    bool is_nearest;  ///< Whether no stop outside the slab can be nearer.
  };

  /// Among the sorted stops that are within about `reach` places of this one.
  [[nodiscard]] Find search_slab(int stop, std::size_t reach) const;

  const OpenStops* open_ = nullptr;
  IntIndexed<float> mask_;
  AlignedVector<float> first_axis_;  ///< That of the open stops, with infinity for the visited.
  int first_unvisited_ = 0;          ///< No earlier place in their order is unvisited.
};

}  // namespace lasius::detail
