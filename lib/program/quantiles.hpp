#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "program/trend.hpp"

namespace lasius::detail {

/// A scale on which errors are of about one size: an amount's logarithm, or a count's root.
struct Stabiliser {
  enum class Kind { none, root, logarithm };

  [[nodiscard]] double of(double value) const {
    if (kind == Kind::none) return value;
    return kind == Kind::root ? std::sqrt(value) : std::log(value + shift);
  }
  [[nodiscard]] double inverse_of(double value) const {
    if (kind == Kind::none) return value;
    return kind == Kind::root ? std::pow(std::max(value, 0.0), 2)
                              : std::max(std::exp(value) - shift, 0.0);
  }

  Kind kind = Kind::none;
  double shift = 0;
};

/// Follows the one output with quantiles. On the stabilised scale, each is the output plus an
/// offset times the row's spread, whose logarithm is the one unit. Past the training range they
/// move apart.
struct Quantiles {
  [[nodiscard]] std::size_t count() const { return deviations.size(); }

  void write(double output, double log_spread, double doubt, std::span<double> quantiles) const {
    const auto band = static_cast<std::size_t>(std::ranges::upper_bound(band_starts, output) -
                                               band_starts.begin());
    // A mean count of 0, as under no exposure, leaves no doubt.
    const double spread =
        scale.kind == Stabiliser::Kind::root && output == 0 ? 0 : std::exp(log_spread);
    for (std::size_t k = 0; k < count(); ++k) {
      const double quantile =
          scale.inverse_of(scale.of(output) + spread * offsets[band * count() + k]);
      const double widened = with_rise(quantile, deviations[k] * doubt, rises_are_shares);
      quantiles[k] = std::clamp(widened, lowest, highest);
    }
  }

  Stabiliser scale{};
  std::vector<double> band_starts{};  ///< The least output of each band but the first. Rising.
  std::vector<double> offsets{};      ///< By band and quantile.
  std::vector<Trend> trends{};
  std::vector<double> deviations{};  ///< Each quantile's rise, as a multiple of the trends' doubt.
  bool rises_are_shares = false;
  double lowest = -HUGE_VAL;
  double highest = HUGE_VAL;
};

}  // namespace lasius::detail
