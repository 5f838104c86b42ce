#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/outputs.hpp"

// Prediction intervals from held-out residuals, as in split conformal prediction (Lei and others,
// 2018). Errors often grow with the amount, so each range of predictions has residuals of its own.
namespace lasius::detail {

struct Residual {
  double prediction;
  double residual;  ///< The target less the prediction, both `Outputs::stabilised`.
  double weight;
  std::size_t row;
};

struct ResidualBand {
  double least_prediction = 0;  ///< The first band also takes all that are lower.
  /// Rising. Of m quantiles, the j-th from 1 has the share j / (m + 1) of the residuals below it.
  std::vector<double> quantiles{};
};

std::vector<ResidualBand> fit_bands(std::vector<Residual> residuals);

/// Whether this many residuals say more than the bands that a model has, which may be none.
bool are_enough_to_replace(std::span<const ResidualBand> bands, std::size_t residuals);

/// Throws OptionError unless the bands can give intervals at this level.
void check_interval_level(std::span<const ResidualBand> bands, double level);

/// Throws OptionError unless the bands can give quantiles at these levels, which must differ.
void check_quantile_levels(std::span<const ResidualBand> bands, std::span<const double> levels);

/// The band of this prediction.
const ResidualBand& band_for(double prediction, std::span<const ResidualBand> bands);

/// The residual with this share of the band's below it.
double residual_at(const ResidualBand& band, double share);

}  // namespace lasius::detail
