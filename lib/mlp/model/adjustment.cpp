#include "mlp/model/adjustment.hpp"

#include <algorithm>
#include <cmath>

namespace lasius::detail {

double with_rise(double prediction, double rise, bool is_share) {
  if (!is_share) return prediction + rise;
  return rise >= 0 ? prediction * (1 + rise) : prediction / (1 - rise);
}

void Adjustment::rescale(std::span<double> answers) const {
  double total = 0;
  for (std::size_t k = 0; k < factors.size(); ++k) {
    answers[k] = factors[k] * answers[k] + constants[k];
    total += answers[k];
  }
  if (factors.size() < 2) return;
  for (double& answer : answers) answer /= total;
}

double Adjustment::rise_of(const InputCells& cells, std::size_t row, double answer) const {
  double rise = 0;
  for (const Trend& trend : trends) {
    if (!trend.is_flat()) rise += trend.rise_at(cells.at(trend.input, row), answer);
  }
  return rise;
}

double Adjustment::doubt_of(const InputCells& cells, std::size_t row) const {
  double doubt = 0;
  for (const Trend& trend : trends) {
    const double distance = trend.distance_of(cells.at(trend.input, row));
    // Past its reach, the whole slope is in doubt.
    const double of_slope = trend.doubt + (distance > trend.reach ? std::abs(trend.slope) : 0);
    doubt = std::hypot(doubt, of_slope * distance);
  }
  return doubt;
}

bool Adjustment::follows(std::size_t input, double number) const {
  return std::ranges::any_of(trends, [&](const Trend& trend) {
    constexpr double near_share = 0.05;  // of the reach
    const double distance = trend.input == input ? trend.distance_of(number) : 0;
    return distance > 0 && distance <= trend.reach * (trend.is_flat() ? near_share : 1);
  });
}

}  // namespace lasius::detail
