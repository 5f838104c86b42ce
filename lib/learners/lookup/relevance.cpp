#include "learners/lookup/relevance.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace lasius::detail {
namespace {

// A feature's rate is a power of its size over the root mean square of all sizes.
constexpr double feature_rate_power = 1.2;
constexpr double slowest_feature = 0.15;
constexpr double fastest_feature = 2.7;

// Within a curve, an increment's rate is a power of its relative size.
constexpr double increment_rate_power = 0.9;
constexpr double slowest_increment = 0.33;
constexpr double fastest_increment = 5;
constexpr std::size_t fewest_compared_increments = 3;

/// Keeps sizes above 0, so that they can be divided.
constexpr double variance_floor = 1e-12;

}  // namespace

Relevance::Relevance(const LookupNetwork& network, const RowGuides& guides)
    : network_(&network),
      guides_(&guides),
      row_rates_(guides.rates),
      variances_(network.features()->positions()),
      means_(network.table().width),
      squares_(network.table().width) {}

/// The variance over the examples of what the feature adds to a unit, summed over the units.
double Relevance::variance_of(std::size_t feature, const LookupWeights& weights) {
  const std::size_t width = means_.size();
  std::ranges::fill(means_, 0);
  std::ranges::fill(squares_, 0);
  const std::size_t end = network_->first_row(feature + 1);
  for (std::size_t row = network_->first_row(feature); row < end; ++row) {
    const float share = guides_->shares[row];
    const float* own = &weights[row * width];
    for (std::size_t unit = 0; unit < width; ++unit) {
      means_[unit] += share * own[unit];
      squares_[unit] += share * own[unit] * own[unit];
    }
  }
  double variance = variance_floor;
  for (std::size_t unit = 0; unit < width; ++unit) {
    variance += std::max(squares_[unit] - means_[unit] * means_[unit], 0.F);
  }
  return variance;
}

void Relevance::update_increments(const WeightBlock& curve, const LookupWeights& weights) {
  const std::size_t increments = curve.end - curve.begin - 1;
  if (increments < fewest_compared_increments) return;
  const std::size_t width = means_.size();
  const auto squared_rise = [](float below, float above) {
    return (above - below) * (above - below);
  };
  // Each rate first holds the squared size of its increment.
  const std::span<float> rates = std::span(row_rates_).subspan(curve.begin, increments);
  for (std::size_t k = 0; k < increments; ++k) {
    const float* below = &weights[(curve.begin + k) * width];
    const float* above = below + width;
    rates[k] = std::transform_reduce(below, above, above, 0.F, std::plus{}, squared_rise);
  }
  const double total = std::accumulate(rates.begin(), rates.end(), variance_floor);
  const auto per_mean = static_cast<float>(static_cast<double>(increments) / total);
  for (std::size_t k = 0; k < increments; ++k) {
    const double rate = std::pow(rates[k] * per_mean, static_cast<float>(increment_rate_power / 2));
    rates[k] = guides_->rates[curve.begin + k] *
               static_cast<float>(std::clamp(rate, slowest_increment, fastest_increment));
  }
}

void Relevance::update(const LookupWeights& weights, std::span<WeightBlock> blocks) {
  for (std::size_t feature = 0; feature < variances_.size(); ++feature) {
    variances_[feature] = variance_of(feature, weights);
  }
  const double total = std::accumulate(variances_.begin(), variances_.end(), 0.0);
  for (WeightBlock& block : blocks) {
    const bool is_curve = block.kind == WeightBlock::Kind::curve;
    if (!is_curve && block.kind != WeightBlock::Kind::labels) continue;
    const double size =
        std::sqrt(variances_[block.index] / total * static_cast<double>(variances_.size()));
    const double rate = std::pow(size, feature_rate_power);
    block.rate = static_cast<float>(std::clamp(rate, slowest_feature, fastest_feature));
    if (is_curve) update_increments(block, weights);
  }
}

}  // namespace lasius::detail
