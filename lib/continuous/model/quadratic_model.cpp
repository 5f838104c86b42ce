#include "continuous/model/quadratic_model.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <utility>

namespace lasius::detail {
namespace {

/// A model needs this many samples for each coefficient.
constexpr double samples_a_term = 1.1;
/// Each diagonal entry of the normal equations grows by this share, to keep them solvable.
constexpr double ridge = 1e-12;
/// Curvatures below this share of the largest are too uncertain to stretch a basis by.
constexpr double flattest_share = 1e-3;

Eigen::Index linear_terms(Eigen::Index n) { return 1 + n; }
Eigen::Index square_terms(Eigen::Index n) { return 1 + 2 * n; }
Eigen::Index crossed_terms(Eigen::Index n) { return (n + 1) * (n + 2) / 2; }

Eigen::Index terms_for(Eigen::Index n, std::size_t samples) {
  const auto affordable = static_cast<Eigen::Index>(static_cast<double>(samples) / samples_a_term);
  if (n <= QuadraticModel::most_crossed_dimensions && crossed_terms(n) <= affordable)
    return crossed_terms(n);
  return square_terms(n) <= affordable ? square_terms(n) : linear_terms(n);
}

/// Calls `visit(term, j, k)` for the products z_j z_k among the first `terms`. Squares come first.
template <class Visit>
void for_each_product(Eigen::Index n, Eigen::Index terms, const Visit& visit) {
  Eigen::Index term = linear_terms(n);
  for (Eigen::Index offset = 0; term < terms; ++offset) {
    for (Eigen::Index j = offset; j < n; ++j) visit(term++, j, j - offset);
  }
}

/// `z` has a row for each sample.
Eigen::MatrixXd design_matrix(const Eigen::MatrixXd& z, Eigen::Index terms) {
  Eigen::MatrixXd design(z.rows(), terms);
  design.col(0).setOnes();
  design.middleCols(1, z.cols()) = z;
  for_each_product(z.cols(), terms, [&](Eigen::Index term, Eigen::Index j, Eigen::Index k) {
    design.col(term) = z.col(j).cwiseProduct(z.col(k));
  });
  return design;
}

/// The coefficients, which are all 0 if the equations cannot be solved.
Eigen::VectorXd least_squares(const Eigen::MatrixXd& design, const Eigen::VectorXd& values) {
  Eigen::MatrixXd normal = Eigen::MatrixXd::Zero(design.cols(), design.cols());
  normal.selfadjointView<Eigen::Lower>().rankUpdate(design.transpose());
  normal.diagonal().array() =
      (1 + ridge) * normal.diagonal().array() + ridge * ridge * normal(0, 0);
  const Eigen::LLT<Eigen::MatrixXd> factor(normal);
  Eigen::VectorXd solution = factor.solve(design.transpose() * values);
  if (factor.info() != Eigen::Success || !solution.allFinite()) solution.setZero();
  return solution;
}

}  // namespace

QuadraticModel::QuadraticModel(Eigen::Index dimensions)
    : centre_(Eigen::VectorXd::Zero(dimensions)),
      basis_(Eigen::MatrixXd::Identity(dimensions, dimensions)),
      gradient_(centre_),
      hessian_(Eigen::MatrixXd::Zero(dimensions, dimensions)) {}

QuadraticModel::QuadraticModel(Eigen::VectorXd centre, Eigen::MatrixXd basis,
                               std::span<const Sample> samples, const Eigen::VectorXd& weights)
    : centre_(std::move(centre)), basis_(std::move(basis)) {
  const Eigen::Index n = centre_.size();
  Eigen::MatrixXd z(n, samples.size());
  Eigen::VectorXd values(samples.size());
  for (Eigen::Index i = 0; i < values.size(); ++i) {
    z.col(i) = samples[i].x - centre_;
    values[i] = weights[i] * (samples[i].score.value - samples.front().score.value);
  }
  basis_.triangularView<Eigen::Lower>().solveInPlace(z);
  const Eigen::Index terms = terms_for(n, samples.size());
  const Eigen::VectorXd coefficients =
      least_squares(weights.asDiagonal() * design_matrix(z.transpose(), terms), values);
  gradient_ = coefficients.segment(1, n);
  hessian_.setZero(n, n);
  for_each_product(n, terms, [&](Eigen::Index term, Eigen::Index j, Eigen::Index k) {
    hessian_(j, k) += coefficients[term];
    hessian_(k, j) += coefficients[term];
  });
  is_complete_ = static_cast<std::size_t>(terms) == most_terms(n);
}

std::size_t QuadraticModel::most_terms(Eigen::Index dimensions) {
  const bool crossed = dimensions <= most_crossed_dimensions;
  return static_cast<std::size_t>(crossed ? crossed_terms(dimensions) : square_terms(dimensions));
}

double QuadraticModel::at(const Eigen::VectorXd& x) const {
  const Eigen::VectorXd z = basis_.triangularView<Eigen::Lower>().solve(x - centre_);
  return z.dot(gradient_ + hessian_ * z / 2);
}

/// z = -inverse(H + shift I) g, with the least shift that makes H convex and z short enough.
Eigen::VectorXd QuadraticModel::lowest_within(double radius) const {
  constexpr int bisections = 60;
  if (gradient_.isZero(0)) return centre_;
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> eigen(hessian_);
  const Eigen::ArrayXd curvatures = eigen.eigenvalues();
  const Eigen::ArrayXd slopes = eigen.eigenvectors().transpose() * gradient_;
  const auto step_at = [&](double shift) -> Eigen::VectorXd {
    return -slopes / (curvatures + shift);
  };
  double too_small = std::max(-curvatures[0], 0.0);
  double shift = too_small + gradient_.stableNorm() / radius;
  for (int i = 0; i < bisections; ++i) {
    const double middle = (too_small + shift) / 2;
    (step_at(middle).norm() <= radius ? shift : too_small) = middle;
  }
  const Eigen::VectorXd z = eigen.eigenvectors() * step_at(shift);
  if (!z.allFinite()) return centre_;
  return centre_ + basis_ * z;
}

Eigen::MatrixXd QuadraticModel::rounder_basis(const Eigen::MatrixXd& basis, double power) const {
  const Eigen::MatrixXd change = basis_.triangularView<Eigen::Lower>().solve(basis);
  const Eigen::MatrixXd hessian = change.transpose() * hessian_ * change;
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> eigen(hessian);
  const Eigen::ArrayXd curvatures = eigen.eigenvalues();
  if (!(curvatures.maxCoeff() > 0)) return basis;
  Eigen::ArrayXd logarithms = curvatures.abs().max(flattest_share * curvatures.maxCoeff()).log();
  logarithms -= logarithms.mean();
  const Eigen::VectorXd stretches = (-power / 2 * logarithms).exp();
  return basis * eigen.eigenvectors() * stretches.asDiagonal();
}

void QuadraticModel::transfer(Record& record) {
  record.array("centre", centre_);
  record.array("basis", basis_);
  record.array("gradient", gradient_);
  record.array("hessian", hessian_);
  record.choice("complete", is_complete_);
}

}  // namespace lasius::detail
