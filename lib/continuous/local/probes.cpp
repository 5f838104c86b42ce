#include "continuous/local/probes.hpp"

#include <Eigen/QR>
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace lasius::detail {
namespace {

/// A probe is at least this many roundings of its coordinate long, so that it moves far from 0 too.
constexpr double least_probe_roundings = 64;
/// Of a probe's length, at least this share must be left in a new direction after its repair.
constexpr double least_new_share = 0.02;

}  // namespace

Probes::Probes(const StepFrame& frame, const AlignedVector<double>& centre,
               const Eigen::VectorXd& lengths, double reach, const Eigen::VectorXd& heading)
    : follows_axes_(frame.box().region() == nullptr) {
  const Box<double>& box = frame.box();
  std::vector<double> ways;
  std::vector<double> steps;
  const auto add = [&](Eigen::Index axis, double step) {
    AlignedVector<double> point = centre;
    frame.move(point.data(), axis, step);
    box.repair(point.data());
    const Eigen::VectorXd way = frame.way(centre.data(), point.data());
    const bool has_jumped = axis < frame.reals() && way.norm() > 2 * std::abs(step);
    if (way.isZero(0) || has_jumped) return;
    points_.push_back(std::move(point));
    ways.insert(ways.end(), way.begin(), way.end());
    steps.push_back(std::abs(step));
  };
  for (Eigen::Index axis = 0; axis < frame.size(); ++axis) {
    const double x = centre[frame.dimension(axis)];
    const double rounding = std::numeric_limits<double>::epsilon() * std::abs(x);
    double step = std::max(lengths[axis], least_probe_roundings * rounding / frame.scale(axis));
    double other_step = -step;
    bool turns = x + step * frame.scale(axis) > box.upper()[frame.dimension(axis)];
    if (axis >= frame.reals()) {
      const auto [down, up] = frame.least_steps(centre.data(), axis);
      step = up <= reach ? up : 0;
      other_step = -down <= reach ? down : 0;
      turns = step == 0 || (other_step != 0 && heading[axis] <= 0);
    }
    if (turns) std::swap(step, other_step);
    add(axis, step);
    if (!follows_axes_) add(axis, other_step);
  }
  ways_ = Eigen::MatrixXd::Map(ways.data(), frame.size(), std::ssize(points_));
  if (follows_axes_ || points_.empty()) return;

  // The repairs of all steps along the axes span the region. Pivoting picks a sound basis of them.
  const Eigen::VectorXd units = Eigen::VectorXd::Map(steps.data(), ways_.cols()).cwiseInverse();
  const Eigen::ColPivHouseholderQR<Eigen::MatrixXd> factors(ways_ * units.asDiagonal());
  const Eigen::Index rank = (factors.matrixR().diagonal().array().abs() > least_new_share).count();
  const Eigen::VectorXi chosen = factors.colsPermutation().indices().head(rank);
  std::vector<AlignedVector<double>> basis;
  for (const int probe : chosen) basis.push_back(std::move(points_[probe]));
  points_ = std::move(basis);
  ways_ = ways_(Eigen::indexing::all, chosen).eval();
}

void Probes::build(Batch<double> probes) const {
  for (std::size_t p = 0; p < probes.size(); ++p) probes[p]->point = points_[p];
}

Eigen::MatrixXd Probes::slopes(const Eigen::MatrixXd& changes) const {
  Eigen::MatrixXd slopes = Eigen::MatrixXd::Zero(changes.rows(), ways_.rows());
  if (changes.rows() == 0) return slopes;
  if (follows_axes_ || points_.empty()) {
    for (Eigen::Index p = 0, axis = 0; p < ways_.cols(); ++p) {
      ways_.col(p).cwiseAbs().maxCoeff(&axis);
      slopes.col(axis) = changes.col(p) / ways_(axis, p);
    }
    return slopes;
  }
  // With the ways QR, the slopes of least norm are changes x inverse(R) x Q'.
  const Eigen::HouseholderQR<Eigen::MatrixXd> factors(ways_);
  slopes.leftCols(ways_.cols()) = factors.matrixQR()
                                      .topRows(ways_.cols())
                                      .triangularView<Eigen::Upper>()
                                      .solve<Eigen::OnTheRight>(changes);
  return slopes * factors.householderQ().transpose();
}

Eigen::MatrixXd changes_in(std::vector<double> Solution<double>::*list,
                           const Solution<double>& centre, Batch<double> probes) {
  const auto numbers_of = [&](const Solution<double>& solution) {
    return Eigen::VectorXd::Map((solution.*list).data(), std::ssize(solution.*list));
  };
  Eigen::MatrixXd changes = Eigen::MatrixXd::Zero(std::ssize(centre.*list), std::ssize(probes));
  for (Eigen::Index p = 0; p < changes.cols(); ++p) {
    if (probes[p]->score.failed() || numbers_of(*probes[p]).size() != changes.rows()) continue;
    changes.col(p) = numbers_of(*probes[p]) - numbers_of(centre);
    if (!changes.col(p).allFinite()) changes.col(p).setZero();
  }
  return changes;
}

}  // namespace lasius::detail
