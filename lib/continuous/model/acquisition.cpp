// The expected improvement of D. R. Jones, M. Schonlau and W. J. Welch, "Efficient global
// optimization of expensive black-box functions" (1998). With the model's mean m and deviation s:
//
//   EI = s (z Phi(z) + phi(z)), where z = (best - m) / s
#include "continuous/model/acquisition.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <tuple>
#include <utility>

namespace lasius::detail {
namespace {

/// Values are on a linear scale up to this quantile, and on a logarithmic one beyond it.
constexpr double linear_quantile = 0.4;
/// Far from all samples, the model expects a value this far from their mean toward their worst.
/// That keeps the ants out of the corners.
constexpr double pessimism = 0.6;
/// In deviations of the noise: how far inside a noisy constraint a point should lie.
constexpr double safety_margin = 1.5;
/// Below this z, the normal distribution's tail is taken from its asymptote.
constexpr double far_tail = -6;

double log_density(double z) { return -(z * z + std::log(2 * std::numbers::pi)) / 2; }

double log_chance_below(double z) {
  if (z < far_tail) return log_density(z) - std::log(-z);
  return std::log(std::erfc(-z / std::numbers::sqrt2) / 2);
}

double log_unit_improvement(double z) {
  if (z < far_tail) return log_density(z) - 2 * std::log(-z);
  return std::log(z * std::exp(log_chance_below(z)) + std::exp(log_density(z)));
}

/// The quantile of the positive entries of `sizes`; 1 if there is none.
double positive_quantile(const Eigen::ArrayXd& sizes, double quantile) {
  std::vector<double> positive;
  for (const double size : sizes) {
    if (size > 0) positive.push_back(size);
  }
  if (positive.empty()) return 1;
  std::ranges::sort(positive);
  return positive[static_cast<std::size_t>(quantile * static_cast<double>(positive.size()))];
}

/// Replaces non-finite values by the worst or the best finite one, so that differences are finite.
Eigen::ArrayXd made_finite(Eigen::ArrayXd values) {
  constexpr double largest = 1e150;
  double lowest = largest;
  double highest = -largest;
  for (const double value : values) {
    if (!(std::abs(value) < largest)) continue;
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
  }
  for (double& value : values) value = value < highest ? std::max(value, lowest) : highest;
  return values;
}

Eigen::VectorXd value_targets(std::span<const Sample> samples) {
  Eigen::ArrayXd values(samples.size());
  std::ranges::transform(samples, values.begin(), [](const Sample& s) { return s.score.value; });
  values = made_finite(values);
  values -= values.minCoeff();
  const double unit = positive_quantile(values, linear_quantile);
  for (double& value : values) value = std::log(value + unit) - std::log(unit);
  return values - std::lerp(values.mean(), values.maxCoeff(), pessimism);
}

/// One constraint's values as targets: large ones are compressed, and 0 stays 0.
Eigen::VectorXd constraint_targets(std::span<const Sample> samples, std::size_t index) {
  Eigen::ArrayXd values(samples.size());
  std::ranges::transform(samples, values.begin(), [&](const Sample& sample) {
    return index < sample.constraints.size() ? sample.constraints[index] : HUGE_VAL;
  });
  values = made_finite(values);
  const double unit = positive_quantile(values.abs(), 0.5);
  for (double& value : values) value = std::asinh(value / unit);
  return values;
}

/// A column for the values, then one for each constraint. `limits` gets an entry for each column.
Eigen::MatrixXd targets_of(std::span<const Sample> samples, Eigen::RowVectorXd& limits) {
  std::size_t constraints = 0;
  for (const Sample& sample : samples)
    constraints = std::max(constraints, sample.constraints.size());
  Eigen::MatrixXd targets(samples.size(), 1 + constraints);
  targets.col(0) = value_targets(samples);
  limits.setZero(targets.cols());
  for (Eigen::Index c = 1; c < targets.cols(); ++c) {
    targets.col(c) = constraint_targets(samples, static_cast<std::size_t>(c - 1));
    limits[c] = -targets.col(c).mean();
    targets.col(c).array() += limits[c];
  }
  return targets;
}

Eigen::MatrixXd points_of(std::span<const Sample> samples) {
  Eigen::MatrixXd points(samples.size(), samples.front().x.size());
  for (Eigen::Index i = 0; i < points.rows(); ++i) points.row(i) = samples[i].x;
  return points;
}

}  // namespace

Acquisition::Acquisition(const UnitFrame& frame, KernelSettings settings,
                         std::span<const Sample> samples, bool noisy)
    : process_(frame, std::move(settings), points_of(samples), targets_of(samples, limits_)) {
  for (const Sample& sample : samples) violations_.push_back(sample.score.violation);
  if (!noisy) return;
  limits_ -= safety_margin * process_.noise_deviations();
  const Eigen::MatrixXd excesses = (process_.smoothed().rowwise() - limits_).cwiseMax(0);
  for (Eigen::Index i = 0; i < std::ssize(samples); ++i) {
    if (!samples[i].score.failed()) violations_[i] = excesses.row(i).tail(limits_.size() - 1).sum();
  }
}

double Acquisition::best_value() const {
  return process_.smoothed()(static_cast<Eigen::Index>(ranked().front()), 0);
}

std::vector<std::size_t> Acquisition::ranked() const {
  const Eigen::VectorXd values = process_.smoothed().col(0);
  std::vector<std::size_t> order(violations_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) {
    return std::tuple(violations_[i], values[static_cast<Eigen::Index>(i)]);
  });
  return order;
}

Eigen::VectorXd Acquisition::at(const Eigen::MatrixXd& points) const {
  const auto [means, deviations] = process_.predict(points);
  const double best = best_value();
  const bool seeks_feasibility = std::ranges::min(violations_) > 0 && limits_.size() > 1;
  Eigen::VectorXd values = Eigen::VectorXd::Zero(points.rows());
  for (Eigen::Index i = 0; i < points.rows(); ++i) {
    for (Eigen::Index c = 1; c < limits_.size(); ++c) {
      values[i] += log_chance_below((limits_[c] - means(i, c)) / deviations(i, c));
    }
    if (seeks_feasibility) continue;
    const double deviation = deviations(i, 0);
    values[i] += std::log(deviation) + log_unit_improvement((best - means(i, 0)) / deviation);
  }
  return values;
}

void Acquisition::discount(const Eigen::MatrixXd& points) {
  Eigen::MatrixXd expected = process_.predict(points).means;
  expected.col(0) = expected.col(0).cwiseMax(best_value());
  process_.suppose(points, expected);
}

}  // namespace lasius::detail
