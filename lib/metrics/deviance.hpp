#pragma once

#include <cmath>
#include <optional>

#include "lasius/metrics.hpp"

namespace lasius::detail {

/// The power of the mean to which the variance is proportional. Unset for a loss that is no
/// deviance of amounts.
inline std::optional<double> variance_power_of(Loss loss, std::optional<double> tweedie_power) {
  constexpr double usual_power = 1.5;
  if (loss == Loss::poisson) return 1;
  if (loss == Loss::gamma) return 2;
  if (loss == Loss::tweedie) return tweedie_power.value_or(usual_power);
  return std::nullopt;
}

/// Tweedie's unit deviance, for a power from 1 to 2.
inline double deviance_of(double mean, double amount, double power) {
  if (amount == mean) return 0;
  if (power == 1) return 2 * (mean - amount + (amount == 0 ? 0 : amount * std::log(amount / mean)));
  if (power == 2) return 2 * (amount / mean - 1 - std::log(amount / mean));
  const double a = 2 - power;
  const double b = 1 - power;
  return 2 *
         (std::pow(amount, a) / (a * b) - amount * std::pow(mean, b) / b + std::pow(mean, a) / a);
}

}  // namespace lasius::detail
