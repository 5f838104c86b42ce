#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "continuous/search/region.hpp"
#include "core/aligned.hpp"
#include "core/random.hpp"
#include "lasius/space.hpp"
#include "simd/kernels.hpp"

namespace lasius::detail {

/// No coordinate goes beyond this, so that sums of distances between points stay finite.
template <class Real>
inline constexpr double largest_coordinate = std::is_same_v<Real, float> ? 1e15 : 1e300;

/// The first step of a local search crosses a tenth of the start range.
inline constexpr double steps_a_width = 10;

/// A dimension whose coordinate is rounded to a whole number before it is evaluated.
struct DiscreteDimension {
  std::size_t index;
  bool ordered;
  Range wholes{};
  bool logarithmic = false;      ///< Whether the coordinate is the whole number's logarithm.
  std::vector<double> listed{};  ///< The values that the whole numbers stand for, if any.

  /// NaN goes to the lowest.
  [[nodiscard]] double whole_at(double coordinate) const {
    const double whole = std::round(logarithmic ? std::exp(coordinate) : coordinate);
    return (whole > wholes.lower ? std::min(whole, wholes.upper) : wholes.lower) + 0.0;  // never -0
  }
  [[nodiscard]] double coordinate_of(double whole) const {
    return logarithmic ? std::log(whole) : whole;
  }
  [[nodiscard]] double value_of(double whole) const {
    return listed.empty() ? whole : listed[static_cast<std::size_t>(whole)];
  }
  /// The last whose value is at most this, or else the first.
  [[nodiscard]] double whole_below(double value) const {
    const auto rank = static_cast<double>(std::ranges::upper_bound(listed, value) - listed.begin());
    return std::clamp(listed.empty() ? std::floor(value) : rank - 1, wholes.lower, wholes.upper);
  }
  /// A position is a value, or its logarithm.
  [[nodiscard]] double position_of(double whole) const { return coordinate_of(value_of(whole)); }
  [[nodiscard]] double value_at(double position) const {
    return logarithmic ? std::exp(position) : position;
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

/// Where a search works.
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
  void mark(DiscreteDimension dimension) { discrete_.push_back(std::move(dimension)); }
  void mark(ConditionalDimension dimension) { conditional_.push_back(std::move(dimension)); }
  void confine_to(std::shared_ptr<const Region> region) { region_ = std::move(region); }

  /// Null if it is the whole box.
  [[nodiscard]] const Region* region() const { return region_.get(); }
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

  /// Moves a point of the box into the region.
  void repair([[maybe_unused]] Real* point) const {
    if constexpr (std::is_same_v<Real, double>) {
      if (region_) region_->repair(point);
    }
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
  std::shared_ptr<const Region> region_;
};

}  // namespace lasius::detail
