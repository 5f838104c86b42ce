#include "continuous/local/local_model.hpp"

#include <algorithm>

namespace lasius::detail {

using Eigen::MatrixXd;
using Eigen::VectorXd;

LocalModel::LocalModel(Eigen::Index axes, Eigen::Index constraints)
    : gradient(VectorXd::Zero(axes)),
      jacobian(MatrixXd::Zero(constraints, axes)),
      curvature(MatrixXd::Identity(axes, axes)),
      multipliers(VectorXd::Zero(constraints)),
      penalties(multipliers) {}

VectorXd LocalModel::lagrangian_slope() const {
  return gradient + jacobian.transpose() * multipliers;
}

void LocalModel::set_curvature(const MatrixXd& matrix) {
  constexpr double least_condition = 1e-9;
  if (!matrix.allFinite() || matrix.isZero(0)) return;
  curvature = matrix;
  curvature.diagonal().array() += least_condition * matrix.diagonal().maxCoeff();
}

void LocalModel::update_curvature(const VectorXd& step, VectorXd change) {
  constexpr double least_bend = 0.2;
  const VectorXd expected = curvature * step;
  const double expected_bend = step.dot(expected);
  const double bend = step.dot(change);
  if (bend < least_bend * expected_bend) {
    const double share = (1 - least_bend) * expected_bend / (expected_bend - bend);
    change = share * change + (1 - share) * expected;
  }
  set_curvature(curvature + change * change.transpose() / step.dot(change) -
                expected * expected.transpose() / expected_bend);
}

void LocalModel::carry_along(const VectorXd& step, double change, const VectorXd& changes) {
  constexpr double most_flattening = 0.3;
  const VectorXd expected = curvature * step;
  const double expected_bend = step.dot(expected);
  const double bend = 2 * (change - gradient.dot(step));
  const VectorXd bends = 2 * (changes - jacobian * step);
  gradient += bend / expected_bend * expected;
  jacobian += bends / expected_bend * expected.transpose();
  curvature *= std::clamp((bend + multipliers.dot(bends)) / expected_bend, most_flattening, 1.0);
}

void LocalModel::transfer(Record& record) {
  record.array("gradient", gradient);
  record.array("jacobian", jacobian);
  record.array("curvature", curvature);
  record.array("multipliers", multipliers);
  record.array("penalties", penalties);
}

}  // namespace lasius::detail
