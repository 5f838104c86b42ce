#pragma once

#include <Eigen/Core>

#include "continuous/search/record.hpp"

namespace lasius::detail {

/// What SQP believes of the surroundings of a point, along the axes of a StepFrame.
struct LocalModel {
  LocalModel() = default;
  /// Flat, with a curvature of 1.
  LocalModel(Eigen::Index axes, Eigen::Index constraints);

  [[nodiscard]] Eigen::VectorXd lagrangian_slope() const;
  /// It is kept positive definite. One that is 0 or not finite is ignored.
  void set_curvature(const Eigen::MatrixXd& matrix);
  /// Powell's damped BFGS update. `change` is that of the Lagrangian's slope over the step.
  void update_curvature(const Eigen::VectorXd& step, Eigen::VectorXd change);
  /// Moves the model to the end of a step, over which the value and the constraints have changed
  /// so. Each is taken for a parabola along it.
  void carry_along(const Eigen::VectorXd& step, double change, const Eigen::VectorXd& changes);

  void transfer(Record& record);

  Eigen::VectorXd gradient;   ///< g
  Eigen::MatrixXd jacobian;   ///< A
  Eigen::MatrixXd curvature;  ///< B
  Eigen::VectorXd multipliers;
  Eigen::VectorXd penalties;
};

/// How far a step may go.
struct TrustRegion {
  double radius = 0;  ///< On each axis.
  double reach = 1;   ///< As a share of the way to a bound.
};

}  // namespace lasius::detail
