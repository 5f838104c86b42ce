#pragma once

#include <Eigen/Core>

namespace lasius::detail {

/// lower <= rows x <= upper
struct Slabs {
  Eigen::MatrixXd rows;
  Eigen::VectorXd lower;
  Eigen::VectorXd upper;
};

/// The part of a box where the constraints hold that are known without an evaluation.
class Region {
 public:
  virtual ~Region() = default;

  /// Moves a point of the box to a near one of the region, unless it is in there. Any number of
  /// threads may call it.
  virtual void repair(double* point) const = 0;
  /// The constraints on a short step from a point. A discrete dimension steps in its positions.
  [[nodiscard]] virtual Slabs tangents_at(const double* point) const = 0;
};

}  // namespace lasius::detail
