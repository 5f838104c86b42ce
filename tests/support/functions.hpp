#pragma once

#include <span>

// Objectives that several tests share. Each fills `gradient` unless it is empty.
namespace lasius::test {

using Point = std::span<const double>;

/// Least at (1, 1, ...).
inline double bowl(Point x, std::span<double> gradient) {
  double sum = 0;
  for (std::size_t j = 0; j < x.size(); ++j) {
    sum += (x[j] - 1) * (x[j] - 1);
    if (!gradient.empty()) gradient[j] = 2 * (x[j] - 1);
  }
  return sum;
}

inline double plain_bowl(Point x) { return bowl(x, {}); }

}  // namespace lasius::test
