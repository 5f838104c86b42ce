#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/aligned.hpp"
#include "core/random.hpp"
#include "lasius/space.hpp"
#include "simd/kernels.hpp"

namespace lasius::detail {

/// No coordinate goes beyond this, so that sums of distances between points stay finite.
template <class Real>
inline constexpr double largest_coordinate = std::is_same_v<Real, float> ? 1e15 : 1e300;

/// A dimension whose coordinate is rounded to a whole number before it is evaluated.
struct DiscreteDimension {
  std::size_t index;
  bool ordered;
  Range wholes{};
  bool logarithmic = false;  ///< Whether the coordinate is the whole number's logarithm.

  /// NaN goes to the lowest.
  [[nodiscard]] double whole_at(double coordinate) const {
    const double whole = std::round(logarithmic ? std::exp(coordinate) : coordinate);
    return (whole > wholes.lower ? std::min(whole, wholes.upper) : wholes.lower) + 0.0;  // never -0
  }
  [[nodiscard]] double coordinate_of(double whole) const {
    return logarithmic ? std::log(whole) : whole;
  }
};

/// A dimension that matters only while others have certain whole numbers.
struct ConditionalDimension {
  struct Requirement {
    DiscreteDimension parent;
    std::vector<double> wholes;
  };

  std::size_t index;
  double resting;                           ///< Its coordinate while it does not matter.
  std::vector<Requirement> requirements{};  ///< Its own, its parent's, and so on.

  template <class Real>
  [[nodiscard]] bool applies_at(const Real* point) const {
    return std::ranges::all_of(requirements, [&](const Requirement& required) {
      const double whole = required.parent.whole_at(point[required.parent.index]);
      return std::ranges::count(required.wholes, whole) > 0;
    });
  }
};

/// The region that a search works in.
template <class Real>
class Box {
 public:
  explicit Box(std::size_t dimensions)
      : lower_(round_up(dimensions, ant_tile<Real>)),
        upper_(lower_.size()),
        step_scales_(dimensions),
        starts_(dimensions) {}

  /// `step_scale` is a fair first step for a local search; 0 keeps it out of this dimension.
  void set(std::size_t j, Range bounds, Range start, double step_scale) {
    lower_[j] = static_cast<Real>(std::max(bounds.lower, -largest_coordinate<Real>));
    upper_[j] = static_cast<Real>(std::min(bounds.upper, largest_coordinate<Real>));
    step_scales_[j] = static_cast<Real>(step_scale);
    starts_[j] = start;
  }
  void mark(DiscreteDimension dimension) { discrete_.push_back(dimension); }
  void mark(ConditionalDimension dimension) { conditional_.push_back(std::move(dimension)); }

  [[nodiscard]] std::size_t dimensions() const { return starts_.size(); }
  /// Rounded up to whole tiles. The extra dimensions are fixed at 0.
  [[nodiscard]] std::size_t padded_dimensions() const { return lower_.size(); }
  [[nodiscard]] const Real* lower() const { return lower_.data(); }
  [[nodiscard]] const Real* upper() const { return upper_.data(); }
  [[nodiscard]] const Real* step_scales() const { return step_scales_.data(); }
  /// The dimensions that have a step scale, which are those that a local search may move.
  [[nodiscard]] std::vector<std::size_t> steppable_dimensions() const {
    std::vector<std::size_t> steppable;
    for (std::size_t j = 0; j < dimensions(); ++j) {
      if (step_scales_[j] > 0) steppable.push_back(j);
    }
    return steppable;
  }
  [[nodiscard]] Range start(std::size_t j) const { return starts_[j]; }
  [[nodiscard]] std::span<const DiscreteDimension> discrete() const { return discrete_; }
  [[nodiscard]] bool is_point() const { return lower_ == upper_; }
  [[nodiscard]] bool needs_snapping() const { return !discrete_.empty() || !conditional_.empty(); }
  [[nodiscard]] std::vector<std::size_t> varying_dimensions() const {
    std::vector<std::size_t> varying;
    for (std::size_t j = 0; j < dimensions(); ++j) {
      if (lower_[j] < upper_[j]) varying.push_back(j);
    }
    return varying;
  }
  /// Whether a local search has a dimension to move in.
  [[nodiscard]] bool has_continuous_dimension() const {
    return std::ranges::any_of(step_scales_, [](Real scale) { return scale > 0; });
  }

  /// NaN goes to the lower bound.
  [[nodiscard]] Real clip(std::size_t j, Real value) const {
    return value > lower_[j] ? std::min(value, upper_[j]) : lower_[j];
  }

  /// Gives equal coordinates to all points that the objective cannot tell apart.
  void snap(Real* point) const {
    for (const ConditionalDimension& dimension : conditional_) {
      if (!dimension.applies_at(point))
        point[dimension.index] = static_cast<Real>(dimension.resting);
    }
    for (const DiscreteDimension& dimension : discrete_) {
      Real& coordinate = point[dimension.index];
      coordinate = static_cast<Real>(dimension.coordinate_of(dimension.whole_at(coordinate)));
    }
  }

  /// Draws a point uniformly from the start ranges.
  void draw(Random random, Real* point) const {
    for (std::size_t j = 0; j < dimensions(); ++j) {
      point[j] = static_cast<Real>(random.uniform(starts_[j].lower, starts_[j].upper));
    }
  }

 private:
  AlignedVector<Real> lower_;
  AlignedVector<Real> upper_;
  std::vector<Real> step_scales_;
  std::vector<Range> starts_;
  std::vector<DiscreteDimension> discrete_;
  std::vector<ConditionalDimension> conditional_;
};

}  // namespace lasius::detail
