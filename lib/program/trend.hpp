#pragma once

#include <cmath>
#include <cstddef>
#include <span>

namespace lasius::detail {

/// A straight line that begins at one value of a numeric input, and goes one way from there.
struct Trend {
  /// From this distance, a number stands for infinity, which is a value of its own.
  static constexpr double farthest = 1e300;

  std::size_t input = 0;
  double start = 0;
  double side = 1;   ///< 1 if it goes up the input's values, and -1 if it goes down.
  double reach = 0;  ///< A number that is further from the start counts as an outlier.
  double slope = 0;  ///< The rise for a distance of 1. It is 0 where the rows support none.
  double doubt = 0;  ///< The standard error of that slope.
  /// The slope is steeper by this much for each unit that the members' answer is above `level`.
  double growth = 0;
  double level = 0;

  /// 0 for a gap, and on the other side of the start.
  [[nodiscard]] double distance_of(double number) const {
    const double distance = side * (number - start);
    return distance > 0 ? distance : 0;
  }

  [[nodiscard]] bool is_flat() const { return slope == 0 && growth == 0; }

  [[nodiscard]] double rise_at(double number, double answer) const {
    const double distance = distance_of(number);
    return distance <= reach ? (slope + growth * (answer - level)) * distance : 0;
  }
};

/// A rise is added to a prediction. Under a logarithmic loss it is a share of the prediction, which
/// then stays above 0.
inline double with_rise(double prediction, double rise, bool is_share) {
  if (!is_share) return prediction + rise;
  return rise >= 0 ? prediction * (1 + rise) : prediction / (1 - rise);
}

/// The standard error of a row's rise.
template <class Cells>
double doubt_of(std::span<const Trend> trends, const Cells& cells, std::size_t row) {
  double doubt = 0;
  for (const Trend& trend : trends) {
    const double distance = trend.distance_of(cells.at(trend.input, row));
    if (distance >= Trend::farthest) continue;
    // Past its reach, the whole slope is in doubt.
    const double of_slope = trend.doubt + (distance > trend.reach ? std::abs(trend.slope) : 0);
    doubt = std::hypot(doubt, of_slope * distance);
  }
  return doubt;
}

/// The sum of the trends' rises for one row, which the members have given this answer.
template <class Cells>
double rise_of(std::span<const Trend> trends, const Cells& cells, std::size_t row, double answer) {
  double rise = 0;
  for (const Trend& trend : trends) rise += trend.rise_at(cells.at(trend.input, row), answer);
  return rise;
}

}  // namespace lasius::detail
