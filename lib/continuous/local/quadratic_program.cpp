// With B = LL', W = L^-1 A' and h = L^-1 g, the multipliers solve the dual problem
//
//   minimise u'(W'W + softness I)u / 2 + (W'h + b)'u,   where u >= 0,
//
// by the active sets of Lawson and Hanson's non-negative least squares. The step is then
// -L'^-1 (h + Wu).
#include "continuous/local/quadratic_program.hpp"

#include <Eigen/Cholesky>
#include <utility>
#include <vector>

namespace lasius::detail {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

class DualProblem {
 public:
  DualProblem(MatrixXd directions, VectorXd slacks)
      : directions_(std::move(directions)),
        slacks_(std::move(slacks)),
        multipliers_(VectorXd::Zero(slacks_.size())) {
    constexpr double relative_softness = 1e-13;
    softness_ = relative_softness * directions_.colwise().squaredNorm().maxCoeff();
  }

  VectorXd solve() {
    constexpr double least_excess = 1e-12;
    const Index most_rounds = 5 * directions_.rows() + 10;  // against cycling
    for (Index round = 0; round < most_rounds; ++round) {
      VectorXd excesses = -slacks_ - directions_.transpose() * (directions_ * multipliers_);
      for (const Index row : active_) excesses[row] = 0;
      Index worst = 0;
      if (!(excesses.maxCoeff(&worst) > least_excess)) break;
      active_.push_back(worst);
      while (!active_.empty() && !move_to_optimum()) {
      }
      if (multipliers_[worst] == 0) break;
    }
    return multipliers_;
  }

 private:
  /// That of the active rows. Returns false if a multiplier reached 0 first, and its row was
  /// dropped.
  bool move_to_optimum() {
    const MatrixXd own = directions_(Eigen::indexing::all, active_);
    MatrixXd products = own.transpose() * own;
    products.diagonal().array() += softness_;
    const VectorXd optimum = products.ldlt().solve(-VectorXd(slacks_(active_)));
    double share = 1;
    Index blocking = -1;
    for (Index i = 0; i < optimum.size(); ++i) {
      const double now = multipliers_[active_[i]];
      if (!(optimum[i] < 0) || now / (now - optimum[i]) >= share) continue;
      share = now / (now - optimum[i]);
      blocking = i;
    }
    multipliers_(active_) += share * (optimum - multipliers_(active_));
    if (blocking < 0) return true;
    multipliers_[active_[blocking]] = 0;
    active_.erase(active_.begin() + blocking);
    return false;
  }

  MatrixXd directions_;  ///< W
  VectorXd slacks_;      ///< Of the rows, at the step that ignores them.
  VectorXd multipliers_;
  double softness_ = 0;
  std::vector<Index> active_;
};

}  // namespace

QuadraticStep solve_quadratic_program(const MatrixXd& curvature, const VectorXd& gradient,
                                      const MatrixXd& rows, const VectorXd& limits) {
  const Eigen::LLT<MatrixXd> factors(curvature);
  const MatrixXd directions = factors.matrixL().solve(rows.transpose());
  const VectorXd slope = factors.matrixL().solve(gradient);
  const VectorXd multipliers =
      DualProblem(directions, directions.transpose() * slope + limits).solve();
  return {-factors.matrixU().solve(slope + directions * multipliers), multipliers};
}

}  // namespace lasius::detail
