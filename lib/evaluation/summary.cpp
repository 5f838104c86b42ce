#include "evaluation/summary.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "mlp/metrics.hpp"

namespace lasius::detail {

Statistic summarise(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty()) return {gap, gap};
  if (std::ranges::min(values) == std::ranges::max(values)) return {values.front(), 0};
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {mean, std::sqrt(squares / std::max(count - 1, 1.0))};
}

Metrics<Statistic> summarise(std::span<const Metrics<double>> folds) {
  Metrics<std::vector<double>> values;
  for (const Metrics<double>& fold : folds) {
    for_each_metric([](auto& list, double value) { list.push_back(value); }, values, fold);
  }
  Metrics<Statistic> summary;
  for_each_metric([](Statistic& statistic, const auto& list) { statistic = summarise(list); },
                  summary, values);
  return summary;
}

}  // namespace lasius::detail
