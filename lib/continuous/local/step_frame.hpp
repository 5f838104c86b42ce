#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <optional>
#include <vector>

#include "continuous/search/box.hpp"

namespace lasius::detail {

/// The axes along which a descent steps from a point, in step scales. The real dimensions come
/// first. A discrete one steps between its positions, in which an objective is smoother than in
/// their numbers.
class StepFrame {
 public:
  StepFrame(Box<double> box, bool takes_discrete);

  [[nodiscard]] const Box<double>& box() const { return box_; }
  [[nodiscard]] Eigen::Index size() const { return scales_.size(); }
  [[nodiscard]] Eigen::Index reals() const { return size() - std::ssize(discrete_); }
  [[nodiscard]] std::size_t dimension(Eigen::Index axis) const { return dimensions_[axis]; }
  [[nodiscard]] double scale(Eigen::Index axis) const { return scales_[axis]; }

  [[nodiscard]] Eigen::VectorXd way(const double* from, const double* to) const;
  /// To the nearest legal value.
  void move(double* point, Eigen::Index axis, double step) const;
  void move(double* point, const Eigen::VectorXd& step) const;
  /// On a discrete axis, the legal steps on either side of this one, which are equal at an end.
  [[nodiscard]] Range steps_around(const double* point, Eigen::Index axis, double step) const;
  /// On a discrete axis, the steps to the next values, or 0 at an end.
  [[nodiscard]] Range least_steps(const double* point, Eigen::Index axis) const;
  /// The declared constraints on a step. It has no rows if there are none.
  [[nodiscard]] Slabs tangents_at(const double* point) const;

 private:
  [[nodiscard]] const DiscreteDimension& discrete(Eigen::Index axis) const {
    return discrete_[axis - reals()];
  }
  [[nodiscard]] double position(const double* point, Eigen::Index axis) const;
  [[nodiscard]] double step_to(double whole, const double* point, Eigen::Index axis) const;

  Box<double> box_;
  std::vector<std::size_t> dimensions_;
  std::vector<DiscreteDimension> discrete_;
  Eigen::VectorXd scales_;
};

}  // namespace lasius::detail
