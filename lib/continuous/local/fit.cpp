// With N residuals r, and k probes whose ways are the columns of D and which change them by C:
//
//   covariance = s^2 D inverse(C'C) D',   where s^2 = r'r / (N - k).
//
// Along the axes that is the usual s^2 inverse(J'J). Under equalities it is that within them.
#include "continuous/local/fit.hpp"

#include <Eigen/Eigenvalues>
#include <cmath>

namespace lasius::detail {

bool are_too_long(const Eigen::MatrixXd& changes, const Solution<double>& centre) {
  constexpr double linear_share = 0.2;  // of the residuals' length
  return (changes.colwise().norm().array() > linear_share * std::sqrt(centre.score.value)).any();
}

LinearisedFit::LinearisedFit(const StepFrame& frame, const Solution<double>& centre,
                             const Probes& probes, const Eigen::MatrixXd& changes) {
  // Finite differences cannot tell a smaller eigenvalue from 0.
  constexpr double least_eigenvalue = 1e-13;
  constexpr double least_part = 1e-4;  // of a flat direction, in a variable that it leaves open
  std::vector<Eigen::Index> real;
  for (Eigen::Index p = 0; p < changes.cols(); ++p) {
    if (probes.ways().col(p).tail(frame.size() - frame.reals()).isZero(0)) real.push_back(p);
  }
  const Eigen::Index freedom = changes.rows() - std::ssize(real);
  if (real.empty() || freedom < 1 || !centre.constraints.empty()) return;
  if (are_too_long(changes(Eigen::indexing::all, real), centre)) return;

  Eigen::VectorXd units = changes(Eigen::indexing::all, real).colwise().norm();
  for (double& unit : units) unit = unit > 0 ? 1 / unit : 1;
  const Eigen::MatrixXd scaled = changes(Eigen::indexing::all, real) * units.asDiagonal();
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> eigen(scaled.transpose() * scaled);
  const Eigen::MatrixXd parts =
      probes.ways()(Eigen::indexing::all, real) * units.asDiagonal() * eigen.eigenvectors();
  const Eigen::Index flat = (eigen.eigenvalues().array() < least_eigenvalue).count();
  const Eigen::Index curved = parts.cols() - flat;
  const Eigen::VectorXd variances = centre.score.value / static_cast<double>(freedom) *
                                    parts.rightCols(curved).cwiseAbs2() *
                                    eigen.eigenvalues().tail(curved).cwiseInverse();

  centre_.assign(centre.point.data(), centre.point.data() + frame.box().dimensions());
  squares_ = centre.score.value;
  errors_.assign(centre_.size(), NAN);
  for (Eigen::Index axis = 0; axis < frame.reals(); ++axis) {
    const bool is_open = parts.row(axis).head(flat).norm() > least_part * parts.row(axis).norm();
    errors_[frame.dimension(axis)] =
        is_open ? HUGE_VAL : frame.scale(axis) * std::sqrt(variances[axis]);
  }
}

std::vector<double> LinearisedFit::errors(double squares) const {
  std::vector<double> errors = errors_;
  for (double& error : errors) {
    if (std::isfinite(error) && error > 0) error *= std::sqrt(squares / squares_);
  }
  return errors;
}

bool LinearisedFit::is_near(const Box<double>& box, const Solution<double>& other) const {
  // As shares of the step scale or the coordinate. Between them, a third of an error is near.
  constexpr double always_near = 2e-3;
  constexpr double never_near = 0.3;
  // A fit on a far plateau has wide errors, which say nothing of a much better point.
  constexpr double most_squares_ratio = 2;
  const bool fits_as_well = squares_ <= most_squares_ratio * other.score.value;
  std::vector<double> own = centre_;
  AlignedVector<double> others = other.point;
  if (own.empty()) return false;
  box.snap(own.data());
  box.snap(others.data());
  for (std::size_t j = 0; j < own.size(); ++j) {
    const double scale = box.step_scales()[j];
    const double reach = fits_as_well ? std::fmin(errors_[j] / 3, never_near * scale) : 0;
    const double least_reach = always_near * std::min(scale, std::abs(own[j]));
    if (std::abs(others[j] - own[j]) > std::max(reach, least_reach)) return false;
  }
  return true;
}

void LinearisedFit::transfer(Record& record, std::size_t dimensions) {
  record.list("centre", centre_);
  record.list("errors", errors_);
  record.number("squares", squares_);
  record.expect(
      errors_.size() == centre_.size() && (centre_.empty() || centre_.size() == dimensions),
      "its fit is misshapen");
}

}  // namespace lasius::detail
