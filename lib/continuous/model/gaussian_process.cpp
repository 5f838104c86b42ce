// After C. E. Rasmussen and C. K. I. Williams, "Gaussian Processes for Machine Learning" (2006).
// The equation numbers are this file's.
//
// N samples with targets Y; length scales l; noise share v; d_j is the difference of two points in
// dimension j, which between labels is 0 or 1.
//
//   (1)  r = sqrt(5 sum (d_j / l_j)^2);  k = (1 + r + r^2 / 3) exp(-r), the Matern 5/2 kernel
//   (2)  K = k(samples, samples) + v I;  A = inverse(K) Y;  s^2 = diag(Y' A) / N
//   (3)  at x, the mean is k(x)' A, and the variance is s^2 (1 - k(x)' inverse(K) k(x))
//   (4)  the log likelihood changes by sum(W * dK) / 2, with W = sum over the targets of
//        a a' / s^2 - inverse(K)
//   (5)  dk / d ln l_j = 5/3 (1 + r) exp(-r) (d_j / l_j)^2
#include "continuous/model/gaussian_process.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lasius::detail {
namespace {

// The priors are normal in the logarithms. One holds the length scales' mean, and one each of them
// to that mean.
constexpr double usual_length = 0.35;  // times the root of the dimensions
constexpr double label_length_factor = 2;
constexpr double mean_length_deviation = 1;
constexpr double length_deviation = 1;
constexpr double usual_noise = 1e-5;
constexpr double usual_noise_if_noisy = 0.05;
constexpr double noise_deviation = 2.5;

/// The least noise share, which keeps K positive definite.
constexpr double least_noise = 1e-9;
constexpr double least_variance = 1e-12;
/// The settings stay within this of 0.
constexpr double largest_setting = 20;

// Rprop (Riedmiller and Braun): a step follows the sign of the gradient, and halves when it turns.
constexpr double first_setting_step = 0.25;
constexpr double step_growth = 1.2;

Eigen::MatrixXd matern(const Eigen::ArrayXXd& r) { return (1 + r + r.square() / 3) * (-r).exp(); }

Eigen::VectorXd prior_gradient(const KernelSettings& settings, const KernelSettings& usual) {
  const Eigen::Index n = settings.size() - 1;
  const Eigen::ArrayXd offsets = settings - usual;
  const double mean = offsets.head(n).mean();
  const double pull_on_mean = mean / std::pow(mean_length_deviation, 2) / static_cast<double>(n);
  Eigen::VectorXd gradient(n + 1);
  gradient.head(n) = (mean - offsets.head(n)) / std::pow(length_deviation, 2) - pull_on_mean;
  gradient[n] = -offsets[n] / std::pow(noise_deviation, 2);
  return gradient;
}

}  // namespace

KernelSettings GaussianProcess::usual_settings(const UnitFrame& frame, bool noisy) {
  const double length = usual_length * std::sqrt(static_cast<double>(frame.size()));
  KernelSettings settings = KernelSettings::Constant(frame.size() + 1, std::log(length));
  for (Eigen::Index j = 0; j < frame.size(); ++j) {
    if (frame.is_label(j)) settings[j] += std::log(label_length_factor);
  }
  settings[frame.size()] = std::log(noisy ? usual_noise_if_noisy : usual_noise);
  return settings;
}

GaussianProcess::GaussianProcess(const UnitFrame& frame, KernelSettings settings,
                                 Eigen::MatrixXd points, Eigen::MatrixXd targets)
    : frame_(&frame),
      settings_(std::move(settings)),
      points_(std::move(points)),
      targets_(std::move(targets)) {
  factorise();
  estimate_variances();
}

double GaussianProcess::noise() const { return least_noise + std::exp(settings_[frame_->size()]); }

/// (d_j / l_j)^2 between labels, with a row for each sample and a column for each of `others`.
Eigen::ArrayXXd GaussianProcess::label_steps(const Eigen::MatrixXd& others, Eigen::Index j) const {
  const double scale = std::exp(-2 * settings_[j]);
  Eigen::ArrayXXd steps(points_.rows(), others.rows());
  for (Eigen::Index other = 0; other < others.rows(); ++other)
    steps.col(other) = scale * (points_.col(j).array() != others(other, j)).cast<double>();
  return steps;
}

/// The numbers in their length scales, and 0 for labels. They are taken from the first sample, so
/// that the products of near points keep their digits.
Eigen::MatrixXd GaussianProcess::scaled_numbers(const Eigen::MatrixXd& points) const {
  Eigen::VectorXd factors(frame_->size());
  for (Eigen::Index j = 0; j < factors.size(); ++j)
    factors[j] = frame_->is_label(j) ? 0 : std::exp(-settings_[j]);
  return (points.rowwise() - points_.row(0)) * factors.asDiagonal();
}

/// (1), with |a - b|^2 = |a|^2 + |b|^2 - 2 a'b as one matrix product.
Eigen::ArrayXXd GaussianProcess::distances(const Eigen::MatrixXd& others) const {
  const Eigen::MatrixXd own = scaled_numbers(points_);
  const Eigen::MatrixXd theirs = scaled_numbers(others);
  Eigen::ArrayXXd squares = (-2 * own * theirs.transpose()).array();
  squares.colwise() += own.rowwise().squaredNorm().array();
  squares.rowwise() += theirs.rowwise().squaredNorm().transpose().array();
  for (Eigen::Index j = 0; j < frame_->size(); ++j) {
    if (frame_->is_label(j)) squares += label_steps(others, j);
  }
  return (5 * squares.max(0)).sqrt();
}

/// (2)
void GaussianProcess::factorise() {
  own_distances_ = distances(points_);
  Eigen::MatrixXd kernel = matern(own_distances_);
  kernel.diagonal().array() += noise();
  factor_.compute(kernel);
  weights_ = factor_.solve(targets_);
}

void GaussianProcess::estimate_variances() {
  variances_ = targets_.cwiseProduct(weights_).colwise().mean().cwiseMax(least_variance);
}

/// (4) and (5)
Eigen::VectorXd GaussianProcess::likelihood_gradient() const {
  const Eigen::Index count = points_.rows();
  const Eigen::MatrixXd inverse = factor_.solve(Eigen::MatrixXd::Identity(count, count).eval());
  const Eigen::MatrixXd scaled = weights_ * variances_.cwiseInverse().asDiagonal();
  Eigen::MatrixXd w = scaled * weights_.transpose();
  w -= static_cast<double>(targets_.cols()) * inverse;
  const Eigen::ArrayXXd slopes = w.array() * (1 + own_distances_) * (-own_distances_).exp();
  // With the symmetric slopes S, the sum of S_ik (z_i - z_k)^2 is 2 z'(diag(S 1) - S) z.
  const Eigen::MatrixXd z = scaled_numbers(points_);
  const Eigen::MatrixXd bent =
      slopes.rowwise().sum().matrix().asDiagonal() * z - slopes.matrix() * z;
  Eigen::VectorXd gradient(settings_.size());
  for (Eigen::Index j = 0; j < frame_->size(); ++j) {
    const double sum = frame_->is_label(j) ? (slopes * label_steps(points_, j)).sum()
                                           : 2 * z.col(j).dot(bent.col(j));
    gradient[j] = 5.0 / 6 * sum;
  }
  gradient[frame_->size()] = w.trace() * (noise() - least_noise) / 2;
  return gradient;
}

void GaussianProcess::adapt(const KernelSettings& usual, int steps) {
  Eigen::VectorXd last_steps = Eigen::VectorXd::Zero(settings_.size());
  for (int step = 0; step < steps; ++step) {
    const Eigen::VectorXd gradient = likelihood_gradient() + prior_gradient(settings_, usual);
    for (Eigen::Index j = 0; j < settings_.size(); ++j) {
      const double last = last_steps[j];
      const double factor = last * gradient[j] > 0 ? step_growth : 0.5;
      const double size = step == 0 ? first_setting_step : factor * std::abs(last);
      last_steps[j] = gradient[j] > 0 ? size : -size;
    }
    settings_ = (settings_ + last_steps).cwiseMax(-largest_setting).cwiseMin(largest_setting);
    factorise();
    estimate_variances();
  }
}

/// (3)
GaussianProcess::Prediction GaussianProcess::predict(const Eigen::MatrixXd& points) const {
  Eigen::MatrixXd kernel = matern(distances(points));
  Eigen::MatrixXd means = kernel.transpose() * weights_;
  factor_.matrixL().solveInPlace(kernel);
  const Eigen::ArrayXd unexplained = 1 - kernel.colwise().squaredNorm().transpose().array();
  const Eigen::VectorXd shares = unexplained.max(least_variance);
  return {std::move(means), (shares * variances_).cwiseSqrt()};
}

void GaussianProcess::suppose(const Eigen::MatrixXd& points, const Eigen::MatrixXd& targets) {
  const Eigen::Index count = points_.rows() + points.rows();
  points_.conservativeResize(count, Eigen::NoChange);
  targets_.conservativeResize(count, Eigen::NoChange);
  points_.bottomRows(points.rows()) = points;
  targets_.bottomRows(points.rows()) = targets;
  factorise();
}

}  // namespace lasius::detail
