#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <vector>

#include "core/aligned.hpp"
#include "core/random.hpp"
#include "lasius/space.hpp"
#include "simd/kernels.hpp"

namespace lasius::detail {

/// No coordinate goes beyond this, so that sums of distances between points stay finite.
template <class Real>
inline constexpr double largest_coordinate = std::is_same_v<Real, float> ? 1e15 : 1e300;

/// The region that a search works in.
template <class Real>
class Box {
 public:
  explicit Box(std::size_t dimensions)
      : lower_(round_up(dimensions, ant_tile<Real>)), upper_(lower_.size()), starts_(dimensions) {}

  void set(std::size_t j, Range bounds, Range start) {
    lower_[j] = static_cast<Real>(std::max(bounds.lower, -largest_coordinate<Real>));
    upper_[j] = static_cast<Real>(std::min(bounds.upper, largest_coordinate<Real>));
    starts_[j] = start;
  }

  [[nodiscard]] std::size_t dimensions() const { return starts_.size(); }
  /// Rounded up to whole tiles. The extra dimensions are fixed at 0.
  [[nodiscard]] std::size_t padded_dimensions() const { return lower_.size(); }
  [[nodiscard]] const Real* lower() const { return lower_.data(); }
  [[nodiscard]] const Real* upper() const { return upper_.data(); }
  [[nodiscard]] bool is_point() const { return lower_ == upper_; }

  /// Draws a point uniformly from the start ranges.
  void draw(Random random, Real* point) const {
    for (std::size_t j = 0; j < dimensions(); ++j) {
      point[j] = static_cast<Real>(random.uniform(starts_[j].lower, starts_[j].upper));
    }
  }

 private:
  AlignedVector<Real> lower_;
  AlignedVector<Real> upper_;
  std::vector<Range> starts_;
};

}  // namespace lasius::detail
