#pragma once

#include <Eigen/Core>

namespace lasius::detail {

struct QuadraticStep {
  Eigen::VectorXd step;
  Eigen::VectorXd multipliers;  ///< One for each row, 0 or more.
};

/// Minimises d'Bd / 2 + g'd where Ad <= b. B is positive definite. Rows may depend on each other.
/// Where they conflict, the step breaks them least, by the squares of their excesses.
QuadraticStep solve_quadratic_program(const Eigen::MatrixXd& curvature,
                                      const Eigen::VectorXd& gradient, const Eigen::MatrixXd& rows,
                                      const Eigen::VectorXd& limits);

}  // namespace lasius::detail
