#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>
#include <vector>

namespace lasius::bench {

/// One measurement from each round. Arithmetic pairs round with round, so that a slow spell of the
/// machine falls on both sides of a ratio.
struct Samples {
  std::vector<double> values;

  [[nodiscard]] double quantile(double share) const {
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    const double place = share * static_cast<double>(sorted.size() - 1);
    return std::lerp(sorted[static_cast<std::size_t>(std::floor(place))],
                     sorted[static_cast<std::size_t>(std::ceil(place))], place - std::floor(place));
  }
  [[nodiscard]] double median() const { return quantile(0.5); }
  [[nodiscard]] double mean() const {
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
  }

  friend Samples operator/(Samples left, const Samples& right) {
    std::ranges::transform(left.values, right.values, left.values.begin(), std::divides{});
    return left;
  }
  friend Samples operator*(Samples samples, double factor) {
    for (double& value : samples.values) value *= factor;
    return samples;
  }
};

inline Samples faster(const Samples& one, const Samples& other) {
  return one.median() <= other.median() ? one : other;
}

inline Samples geometric_mean(const std::vector<Samples>& sets) {
  Samples mean{std::vector<double>(sets.front().values.size(), 1)};
  for (const Samples& set : sets) {
    for (std::size_t round = 0; round < mean.values.size(); ++round) {
      mean.values[round] *= std::pow(set.values[round], 1 / static_cast<double>(sets.size()));
    }
  }
  return mean;
}

/// Takes one measurement.
using Contender = std::function<double()>;

/// Lets the contenders take turns.
inline std::vector<Samples> interleave(int rounds, const std::vector<Contender>& contenders) {
  std::vector<Samples> samples(contenders.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i)
      samples[i].values.push_back(contenders[i]());
  }
  return samples;
}

}  // namespace lasius::bench
