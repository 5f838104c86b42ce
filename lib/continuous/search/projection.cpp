// Each row gets a cheap slack variable, which leaves: minimise |w|^2 / 2, where Gw = b and w is in
// a box. With the multipliers u, the nearest point is w(u) = clip(G'u), and the dual function is
// concave and piecewise quadratic, with the gradient b - Gw(u). Newton's method climbs it.
#include "continuous/search/projection.hpp"

#include <Eigen/Cholesky>
#include <cmath>

namespace lasius::detail {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// A slack variable moves its row this many times as far as a step of the same length.
constexpr double slack_leverage = 30;
/// Added to the dual's curvature, which is singular where too few variables are free.
constexpr double newton_ridge = 1e-10;
constexpr int most_newton_steps = 100;
constexpr int line_bisections = 64;
/// The residuals that end the search, and that are still accepted where rounding allows no less.
constexpr double wanted_residual = 1e-14;
constexpr double tolerated_residual = 1e-10;

struct BoxedEqualities {
  MatrixXd matrix;  ///< G
  VectorXd goal;    ///< b
  VectorXd lower;
  VectorXd upper;

  [[nodiscard]] auto clipped(const auto& point) const {
    return point.cwiseMax(lower).cwiseMin(upper);
  }

  /// Farkas's lemma: whether the whole box falls short of the goal in this direction.
  [[nodiscard]] bool is_refuted_by(const VectorXd& direction, const VectorXd& motion) const {
    double reach = 0;
    for (Index j = 0; j < motion.size(); ++j) {
      if (motion[j] != 0) reach += motion[j] * (motion[j] > 0 ? upper[j] : lower[j]);
    }
    return direction.dot(goal) - reach > tolerated_residual * direction.norm();
  }

  /// The share of a Newton step at which the dual is highest, or 1. It errs on the far side, so as
  /// to cross the kink that it has found.
  [[nodiscard]] double best_share(const VectorXd& point, const VectorXd& direction,
                                  const VectorXd& motion) const {
    const VectorXd start = clipped(point);
    const double first_slope = direction.dot(goal - matrix * start);
    const auto rises_at = [&](double share) {
      return motion.dot(clipped(point + share * motion) - start) <= first_slope * (1 + 1e-6);
    };
    if (rises_at(1)) return 1;
    double near = 0;
    double far = 1;
    for (int i = 0; i < line_bisections; ++i) {
      const double middle = (near + far) / 2;
      (rises_at(middle) ? near : far) = middle;
    }
    return far;
  }
};

BoxedEqualities with_slacks(const Slabs& slabs, const VectorXd& lower, const VectorXd& upper) {
  const Index count = slabs.rows.rows();
  VectorXd lengths = slabs.rows.rowwise().norm();
  for (double& length : lengths) length = length > 0 ? length : 1;
  const VectorXd least = slabs.lower.cwiseQuotient(lengths);
  const VectorXd most = slabs.upper.cwiseQuotient(lengths);
  const Index size = lower.size() + count;
  BoxedEqualities problem{MatrixXd(count, size), least.cwiseMax(0).cwiseMin(most), VectorXd(size),
                          VectorXd(size)};
  problem.matrix << lengths.cwiseInverse().asDiagonal() * slabs.rows,
      -slack_leverage * MatrixXd::Identity(count, count);
  problem.lower << lower, (least - problem.goal) / slack_leverage;
  problem.upper << upper, (most - problem.goal) / slack_leverage;
  return problem;
}

}  // namespace

std::optional<VectorXd> shortest_step_into(const Slabs& slabs, const VectorXd& lower,
                                           const VectorXd& upper) {
  const BoxedEqualities problem = with_slacks(slabs, lower, upper);
  const double size = 1 + problem.goal.norm();
  VectorXd point = VectorXd::Zero(problem.lower.size());  // G'u
  double last_miss = HUGE_VAL;
  for (int step = 0; step < most_newton_steps; ++step) {
    const VectorXd nearest = problem.clipped(point);
    const VectorXd residual = problem.goal - problem.matrix * nearest;
    const double miss = residual.norm() / size;
    const bool has_stalled = miss <= tolerated_residual && miss > last_miss / 2;
    if (miss <= wanted_residual || has_stalled) return nearest.head(lower.size());
    last_miss = miss;

    const VectorXd is_free =
        (point.array() > problem.lower.array() && point.array() < problem.upper.array())
            .cast<double>();
    MatrixXd curvature = problem.matrix * is_free.asDiagonal() * problem.matrix.transpose();
    curvature.diagonal().array() += newton_ridge;
    const VectorXd direction = curvature.llt().solve(residual);
    const VectorXd motion = problem.matrix.transpose() * direction;
    if (!motion.allFinite() || problem.is_refuted_by(direction, motion)) break;
    point += problem.best_share(point, direction, motion) * motion;
  }
  return std::nullopt;
}

}  // namespace lasius::detail
