#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>
#include <vector>

#include "continuous/local/step_rule.hpp"
#include "continuous/search/box.hpp"

// Gradients by finite differences, as in J. Nocedal and S. J. Wright, "Numerical Optimization". The
// equation numbers are this file's. With e_j the unit vector of dimension j, and h the step:
//
//   (1)  forward:  g_j = (f(x + h e_j) - f(x)) / h, with an error of order h
//   (2)  central:  g_j = (f(x + h e_j) - f(x - h e_j)) / 2h, with an error of order h^2
//
// At the upper bound (1) looks backward. Both divide by the distance that the box left.
namespace lasius::detail {

/// Finds a gradient from the values at probes, which are handed out a batch at a time.
template <class Real>
class FiniteDifferences {
 public:
  explicit FiniteDifferences(const Box<Real>& box)
      : box_(&box), dimensions_(box.steppable_dimensions()) {}

  [[nodiscard]] bool central() const { return central_; }
  /// Central differences cost twice as much, and are far more exact.
  void begin(bool central) {
    central_ = central;
    done_ = 0;
  }

  /// The size of the next batch; 0 once the gradient is whole.
  [[nodiscard]] std::size_t count() const {
    return std::min(most_dimensions, dimensions_.size() - done_) * sides();
  }

  void build(const Iterate<Real>& iterate, Batch<Real> probes) const {
    for (std::size_t p = 0; p < probes.size(); ++p) {
      Real* point = probes[p]->point.data();
      std::copy(iterate.point.begin(), iterate.point.end(), point);
      const std::size_t j = dimensions_[done_ + p / sides()];
      const Real usual =
          static_cast<Real>(central_ ? central_step : forward_step) * box_->step_scales()[j];
      const Real least =
          least_roundings * std::numeric_limits<Real>::epsilon() * std::abs(point[j]);
      const Real step = std::max(usual, least);
      const bool backward = central_ ? p % 2 == 1 : point[j] + step > box_->upper()[j];
      point[j] = box_->clip(j, backward ? point[j] - step : point[j] + step);
    }
  }

  /// A probe that failed is replaced by the iterate itself.
  void learn(Iterate<Real>& iterate, Batch<Real> probes) {
    for (std::size_t p = 0; p < probes.size(); p += sides()) {
      const std::size_t j = dimensions_[done_++];
      const auto at = static_cast<Eigen::Index>(j);
      const auto sample = [&](std::size_t side) {
        const bool probed = side < sides() && !probes[p + side]->score.failed();
        return probed ? std::pair(probes[p + side]->point[j], probes[p + side]->score.value)
                      : std::pair(iterate.point[at], iterate.score.value);
      };
      const auto [x, value] = sample(0);
      const auto [other_x, other_value] = sample(1);
      iterate.gradient[at] = static_cast<Real>(value - other_value) / (x - other_x);  // (1) or (2)
    }
  }

  void transfer(Record& record) {
    record.choice("central", central_);
    record.count("probed", done_, 0, dimensions_.size());
  }

 private:
  /// h, in step scales. They balance truncation against rounding, so as shares of a variable's
  /// width they are near the square root and the cube root of a double's precision.
  static constexpr double forward_step = 1e-7;
  static constexpr double central_step = 3e-5;
  /// h is at least this many roundings of x, so that a probe far from 0 still moves.
  static constexpr Real least_roundings = 64;
  /// The most dimensions probed in one batch, which keeps memory linear in the variables.
  static constexpr std::size_t most_dimensions = 64;

  [[nodiscard]] std::size_t sides() const { return central_ ? 2 : 1; }

  const Box<Real>* box_;
  std::vector<std::size_t> dimensions_;
  std::size_t done_ = 0;
  bool central_ = false;
};

}  // namespace lasius::detail
