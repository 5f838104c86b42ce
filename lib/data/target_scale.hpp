#pragma once

#include <string>
#include <vector>

#include "data/scaling.hpp"
#include "lasius/metrics.hpp"

namespace lasius::detail {

/// From a numeric target to what a network learns, and back from the network's output. Classes pass
/// through the default one unchanged.
struct TargetScale {
  Loss loss = Loss::squared;
  /// Of the target, or of its logarithm if `is_logarithmic`.
  Scale scale{0, 1};
  double shift = 0;  ///< It is added before the logarithm is taken, so that 0 has one.

  [[nodiscard]] bool is_logarithmic() const {
    return loss == Loss::log_squared || loss == Loss::poisson;
  }

  [[nodiscard]] bool predicts_mean() const {
    return loss == Loss::squared || loss == Loss::poisson;
  }

  /// What an output of 1 adds to the target, or to its logarithm.
  [[nodiscard]] double unit() const { return scale.factor == 0 ? 0 : 1 / scale.factor; }

  /// What the kernels take as the target. For a count, that is its ratio to the mean.
  [[nodiscard]] double encoded(double target) const;
  /// The prediction for a network's output, or for the sum of several over their `votes`.
  [[nodiscard]] double decoded(double output, double votes = 1) const;
  /// Twice the kernels' loss, which makes it the squared error of a standardised target.
  [[nodiscard]] double error_of(double prediction, double target) const;

  /// On a scale where errors are of about one size: an amount's logarithm, or a count's root.
  [[nodiscard]] double stabilised(double value) const;
  [[nodiscard]] double unstabilised(double value) const;
};

/// The logarithm of the largest prediction, which a float still holds.
inline constexpr double largest_logarithm = 80;

/// Throws Error if a logarithmic loss cannot take these values of the column `name`.
void check_targets(const std::vector<WeightedValue>& values, Loss loss, const std::string& name);

TargetScale fit_target(std::vector<WeightedValue> values, Loss loss);

}  // namespace lasius::detail
