#include "metrics/quantile_scores.hpp"

#include <algorithm>

#include "data/scaling.hpp"

namespace lasius::detail {

void measure_quantiles(const Dataset& data, Rows rows, std::span<const double> levels,
                       std::span<const double> quantiles, Metrics<double>& metrics) {
  const RowWeights weights(data);
  const std::vector<double>& targets = data.target().values;
  const double total = total_weight(weights, rows);
  double pinball = 0;
  double coverage = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::span<const double> own = quantiles.subspan(i * levels.size(), levels.size());
    const double target = targets[rows[i]];
    const double share = weights[rows[i]] / total;
    for (std::size_t k = 0; k < levels.size(); ++k)
      pinball += share * (target - own[k]) * (target < own[k] ? levels[k] - 1 : levels[k]);
    if (std::ranges::min(own) <= target && target <= std::ranges::max(own)) coverage += share;
  }
  metrics.pinball = pinball / static_cast<double>(levels.size());
  if (levels.size() > 1) metrics.coverage = coverage;
}

std::vector<double> constant_quantiles(const Dataset& data, Rows train,
                                       std::span<const double> levels, std::size_t rows) {
  std::vector<WeightedValue> targets = known_values(data.target(), train, RowWeights(data));
  sort_by_value(targets);
  std::vector<double> all;
  for (const double level : levels) all.push_back(quantile_of(targets, level));
  while (all.size() < rows * levels.size()) all.push_back(all[all.size() - levels.size()]);
  return all;
}

}  // namespace lasius::detail
