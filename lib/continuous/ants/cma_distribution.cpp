// CMA-ES, after N. Hansen, "The CMA Evolution Strategy: A Tutorial" (2016), with a Cholesky factor
// in place of the eigenvectors. The equation numbers are this file's.
//
// n dimensions, of widths W; lambda ants, whose best mu = lambda / 2 are the parents; mean m; step
// size sigma; covariance C = L L'; evolution paths p_sigma and p_c; g generations so far.
//
//   (1)  x = m + sigma W L z, with z standard normal, and then clipped to the box
//   (2)  y_i = (x_i - m) / (sigma W), for the parent of rank i = 1 .. mu
//   (3)  w_i in proportion to ln((mu + 1/2) / i), with sum 1;  mu_eff = 1 / sum w_i^2
//   (4)  y = sum w_i y_i;  m += sigma W y
//   (5)  p_sigma = (1 - c_sigma) p_sigma + sqrt(c_sigma (2 - c_sigma) mu_eff) inverse(L) y
//   (6)  h = 1 if |p_sigma| / E|z| / sqrt(1 - (1 - c_sigma)^(2g)) < 1.4 + 2 / (n + 1), else 0
//   (7)  p_c = (1 - c_c) p_c + h sqrt(c_c (2 - c_c) mu_eff) y
//   (8)  C = (1 - c_1 - c_mu) C + c_1 p_c p_c' + c_mu sum w_i y_i y_i'
//   (9)  sigma *= exp(c_sigma / d_sigma (|p_sigma| / E|z| - 1))
//   (10) the active update adds the worse half to (8), with negative weights w_i n / |inverse(L)
//   y_i|^2
#include "continuous/ants/cma_distribution.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lasius::detail {
namespace {

/// A cap on the exponent of (9), since clipped steps can make p_sigma very long.
constexpr double most_log_growth = 1;
/// A run whose largest deviation, in widths, is outside this range has collapsed or diverged.
constexpr double least_deviation = 1e-15;
constexpr double most_deviation = 1e12;
constexpr double least_squared_length = 1e-12;

/// The default strategy parameters of the tutorial.
struct CmaRates {
  CmaRates(double n, double mu_eff)
      : dimensions(n),
        parents(mu_eff),
        c_sigma((mu_eff + 2) / (n + mu_eff + 5)),
        d_sigma(1 + c_sigma + 2 * std::max(std::sqrt((mu_eff - 1) / (n + 1)) - 1, 0.0)),
        c_c((4 + mu_eff / n) / (n + 4 + 2 * mu_eff / n)),
        c_1(2 / ((n + 1.3) * (n + 1.3) + mu_eff)),
        c_mu(std::min(1 - c_1, 2 * (mu_eff - 1.75 + 1 / mu_eff) / ((n + 2) * (n + 2) + mu_eff))),
        expected_norm(std::sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n))),
        long_path(1.4 + 2 / (n + 1)) {}

  double dimensions;     ///< n
  double parents;        ///< mu_eff
  double c_sigma;        ///< The learning rate of p_sigma.
  double d_sigma;        ///< The damping of the step size.
  double c_c;            ///< The learning rate of p_c.
  double c_1;            ///< The learning rate of the rank-one update.
  double c_mu;           ///< The learning rate of the rank-mu update.
  double expected_norm;  ///< E|z|
  double long_path;      ///< The threshold of (6).
};

/// (3)
Eigen::VectorXd recombination_weights(Eigen::Index parents) {
  Eigen::VectorXd weights(parents);
  for (Eigen::Index rank = 0; rank < parents; ++rank) {
    weights[rank] = std::log((static_cast<double>(parents) + 0.5) / static_cast<double>(rank + 1));
  }
  weights /= weights.sum();
  return weights;
}

/// The sizes of the weights in (10). Their sum is the largest that keeps C positive definite.
Eigen::VectorXd negative_weights(Eigen::Index parents, Eigen::Index losers, const CmaRates& rates) {
  Eigen::VectorXd weights(losers);
  for (Eigen::Index i = 0; i < losers; ++i) {
    weights[i] =
        std::log(static_cast<double>(parents + i + 1) / (static_cast<double>(parents) + 0.5));
  }
  weights /= weights.sum();
  const double effective_losers = 1 / weights.squaredNorm();
  return weights *
         std::min({1 + rates.c_1 / rates.c_mu, 1 + 2 * effective_losers / (rates.parents + 2),
                   (1 - rates.c_1 - rates.c_mu) / (rates.dimensions * rates.c_mu)});
}

}  // namespace

CmaDistribution::CmaDistribution(Eigen::VectorXd widths) : widths_(std::move(widths)) {
  begin(Eigen::VectorXd::Zero(widths_.size()), 1);
}

void CmaDistribution::begin(Eigen::VectorXd mean, double step_size) {
  const Eigen::Index n = widths_.size();
  generations_ = 0;
  mean_ = std::move(mean);
  step_size_ = step_size;
  covariance_.setIdentity(n, n);
  factor_.compute(covariance_);
  covariance_path_.setZero(n);
  step_size_path_.setZero(n);
}

Eigen::MatrixXd CmaDistribution::points_at(const Eigen::MatrixXd& draws) const {
  Eigen::MatrixXd points =
      (step_size_ * widths_).asDiagonal() * (factor_.matrixL() * draws);  // (1)
  points.colwise() += mean_;
  return points;
}

Eigen::MatrixXd CmaDistribution::basis() const {
  return (step_size_ * widths_).asDiagonal() * Eigen::MatrixXd(factor_.matrixL());
}

void CmaDistribution::set_basis(const Eigen::MatrixXd& basis) {
  const Eigen::MatrixXd root = (step_size_ * widths_).cwiseInverse().asDiagonal() * basis;
  covariance_ = root * root.transpose();
  factor_.compute(covariance_);
}

void CmaDistribution::widen_to(const Eigen::VectorXd& deviations) {
  const Eigen::VectorXd variances = deviations.cwiseQuotient(step_size_ * widths_).cwiseAbs2();
  covariance_.diagonal() = covariance_.diagonal().cwiseMax(variances);
  factor_.compute(covariance_);
}

bool CmaDistribution::is_sound() const {
  const double deviation = step_size_ * std::sqrt(covariance_.diagonal().maxCoeff());
  return factor_.info() == Eigen::Success && deviation > least_deviation &&
         deviation < most_deviation;
}

Eigen::VectorXd CmaDistribution::within_reach(const Eigen::VectorXd& point) const {
  const auto n = static_cast<double>(widths_.size());
  const double reach = std::sqrt(n) + 2 * n / (n + 2);
  const double length = factor_.matrixL().solve(steps_to(point)).norm();
  if (length <= reach) return point;
  return mean_ + reach / length * (point - mean_);
}

/// (2)
Eigen::MatrixXd CmaDistribution::steps_to(Eigen::MatrixXd points) const {
  for (Eigen::Index i = 0; i < points.cols(); ++i) {
    points.col(i) = (points.col(i) - mean_).cwiseQuotient(step_size_ * widths_);
  }
  return points;
}

void CmaDistribution::adapt(const Eigen::MatrixXd& parents, const Eigen::MatrixXd& losers) {
  ++generations_;
  const Eigen::MatrixXd steps = steps_to(parents);
  const Eigen::MatrixXd bad_steps = steps_to(losers);
  const Eigen::VectorXd weights = recombination_weights(steps.cols());
  const double mu_eff = 1 / weights.squaredNorm();
  const CmaRates rates(static_cast<double>(widths_.size()), mu_eff);

  // (4)
  const Eigen::VectorXd mean_step = steps * weights;
  mean_ += step_size_ * widths_.cwiseProduct(mean_step);

  // (5)
  const double sigma_gain = std::sqrt(rates.c_sigma * (2 - rates.c_sigma) * mu_eff);
  step_size_path_ =
      (1 - rates.c_sigma) * step_size_path_ + sigma_gain * factor_.matrixL().solve(mean_step);
  const double path_length = step_size_path_.norm() / rates.expected_norm;

  // (6): a path that began at 0 has not yet reached its stationary variance.
  const double variance = 1 - std::pow(1 - rates.c_sigma, 2 * static_cast<double>(generations_));
  const bool path_is_short = path_length / std::sqrt(variance) < rates.long_path;

  // (7)
  covariance_path_ *= 1 - rates.c_c;
  if (path_is_short)
    covariance_path_ += std::sqrt(rates.c_c * (2 - rates.c_c) * mu_eff) * mean_step;

  // (8)
  const Eigen::MatrixXd old_covariance = covariance_;
  covariance_ = (1 - rates.c_1 - rates.c_mu) * covariance_ +
                rates.c_1 * covariance_path_ * covariance_path_.transpose() +
                rates.c_mu * steps * weights.asDiagonal() * steps.transpose();
  if (bad_steps.cols() > 0) {  // (10)
    Eigen::VectorXd penalties = negative_weights(steps.cols(), bad_steps.cols(), rates);
    const double total = penalties.sum();
    const Eigen::MatrixXd whitened = factor_.matrixL().solve(bad_steps);
    const Eigen::ArrayXd lengths = whitened.colwise().squaredNorm().transpose();
    penalties.array() *= rates.dimensions / lengths.max(least_squared_length);
    covariance_ += rates.c_mu * (total * old_covariance -
                                 bad_steps * penalties.asDiagonal() * bad_steps.transpose());
  }
  factor_.compute(covariance_);

  // (9)
  const double log_growth = rates.c_sigma / rates.d_sigma * (path_length - 1);
  step_size_ *= std::exp(std::min(log_growth, most_log_growth));
}

void CmaDistribution::transfer(Record& record) {
  record.count("generations", generations_);
  record.array("mean", mean_);
  record.number("step", step_size_);
  record.array("covariance", covariance_);
  record.array("shape_path", covariance_path_);
  record.array("step_path", step_size_path_);
  factor_.compute(covariance_);
}

}  // namespace lasius::detail
