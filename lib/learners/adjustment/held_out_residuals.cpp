#include "learners/adjustment/held_out_residuals.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/aligned.hpp"
#include "learners/lookup/knots.hpp"

namespace lasius::detail {
namespace {

/// The residuals, with the largest tenth held at the size of the others, which is scaled to 1.
std::vector<double> winsorised(std::span<const Residual> residuals) {
  constexpr double kept_share = 0.9;
  std::vector<WeightedValue> sizes;
  for (const Residual& entry : residuals) sizes.push_back({std::abs(entry.residual), entry.weight});
  sort_by_value(sizes);
  const double limit = quantile_of(sizes, kept_share);
  std::vector<double> held;
  for (const Residual& entry : residuals) {
    held.push_back(limit > 0 ? std::clamp(entry.residual / limit, -1.0, 1.0) : 0);
  }
  return held;
}

/// The share of a single network's residual that is not its own noise. The whole model's residual
/// on the same row lacks that noise, but is too small, since the other networks have learnt from
/// the row. So the share is taken from their correlation, which ignores size.
double share_without_noise(std::span<const Residual> single, std::span<const Residual> whole) {
  constexpr double least_share = 0.8;  // an overfitted model's residuals tell nothing
  const std::vector<double> one = winsorised(single);
  const std::vector<double> other = winsorised(whole);
  double products = 0;
  double squares_of_one = 0;
  double squares_of_other = 0;
  for (std::size_t i = 0; i < one.size(); ++i) {
    products += single[i].weight * one[i] * other[i];
    squares_of_one += single[i].weight * one[i] * one[i];
    squares_of_other += single[i].weight * other[i] * other[i];
  }
  const double correlation = products / std::sqrt(squares_of_one * squares_of_other);
  return std::isnan(correlation) ? 1 : std::clamp(correlation, least_share, 1.0);
}

std::vector<Residual> residuals_of(const HeldOut& scored, const Dataset& data,
                                   const Outputs& scale) {
  const RowWeights weights(data);
  const std::vector<double>& targets = data.target().values;
  std::vector<Residual> residuals;
  residuals.reserve(scored.rows.size());
  for (std::size_t i = 0; i < scored.rows.size(); ++i) {
    const std::size_t row = scored.rows[i];
    const double residual = scale.stabilised(targets[row]) - scale.stabilised(scored.outputs[i]);
    residuals.push_back({scored.outputs[i], residual, weights[row], row});
  }
  return residuals;
}

/// Whether many rows have one target, such as 0. Their residuals are then the negated predictions,
/// and an interval that is a little narrower misses them all.
bool has_common_target(const Dataset& data, Rows rows) {
  constexpr double common_share = 0.1;
  const std::vector<WeightedValue> tally =
      tally_values(known_values(data.target(), rows, RowWeights(data)));
  const double commonest = std::ranges::max(tally, {}, &WeightedValue::weight).weight;
  return commonest > common_share * total_weight(RowWeights(data), rows);
}

HeldOut thinned_out(const HeldOut& scored) {
  constexpr std::size_t most_rows = 24'000;
  const std::size_t step = ceil_div(scored.rows.size(), most_rows);
  HeldOut sample;
  for (std::size_t i = 0; i < scored.rows.size(); i += step) {
    if (!std::isfinite(scored.outputs[i])) continue;
    sample.rows.push_back(scored.rows[i]);
    sample.outputs.push_back(scored.outputs[i]);
  }
  return sample;
}

}  // namespace

std::vector<Residual> held_out_residuals(const Fit& fitted, const Dataset& data) {
  const HeldOut sample = thinned_out(fitted.scored);
  const Outputs& scale = fitted.parts.outputs;
  std::vector<Residual> residuals = residuals_of(sample, data, scale);

  if (!fitted.keeps_scored_members || residuals.empty() || has_common_target(data, sample.rows))
    return residuals;
  const HeldOut whole{sample.rows, fitted.parts.answers(data, sample.rows)};
  const double share = share_without_noise(residuals, residuals_of(whole, data, scale));
  for (Residual& entry : residuals) entry.residual *= share;
  return residuals;
}

}  // namespace lasius::detail
