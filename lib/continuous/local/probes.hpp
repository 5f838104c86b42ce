#pragma once

#include <Eigen/Core>
#include <vector>

#include "continuous/local/step_frame.hpp"
#include "continuous/search/solution.hpp"

namespace lasius::detail {

/// The points of forward differences, all within the box's region. Under declared constraints they
/// are fewer than the axes, and not along them.
class Probes {
 public:
  Probes() = default;
  /// Real axes are probed at their `lengths`, and discrete ones at a next value within `reach`.
  /// That is on the side of `heading`, where it can be.
  Probes(const StepFrame& frame, const AlignedVector<double>& centre,
         const Eigen::VectorXd& lengths, double reach = 0, const Eigen::VectorXd& heading = {});

  [[nodiscard]] std::size_t count() const { return points_.size(); }
  void build(Batch<double> probes) const;
  /// A column for each probe: the way to it.
  [[nodiscard]] const Eigen::MatrixXd& ways() const { return ways_; }
  /// Turns a column of changes for each probe into a column of slopes for each axis. What was not
  /// probed counts as flat.
  [[nodiscard]] Eigen::MatrixXd slopes(const Eigen::MatrixXd& changes) const;

 private:
  std::vector<AlignedVector<double>> points_;
  Eigen::MatrixXd ways_;
  bool follows_axes_ = true;
};

/// A column for each probe: how a list differs from the centre's. It is 0 where the probe failed.
Eigen::MatrixXd changes_in(std::vector<double> Solution<double>::*list,
                           const Solution<double>& centre, Batch<double> probes);

}  // namespace lasius::detail
