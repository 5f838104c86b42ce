#include "learners/lookup/value_labels.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <unordered_map>

namespace lasius::detail {
namespace {

constexpr std::size_t most_distinct_values = 1'024;
/// With fewer repeated values than this, a curve has a knot at each, so labels add nothing.
constexpr std::size_t fewest_repeated_values = 16;
constexpr double fewest_repeats = 5;
constexpr double least_roughness = 2;

/// The targets of the rows that have one value.
struct ValueTargets {
  double value = 0;
  double count = 0;
  double sum = 0;
  double squares = 0;

  [[nodiscard]] double mean() const { return sum / count; }
};

/// The mean chi-square of each value's mean target about the line between its neighbours' means.
double roughness(std::span<const ValueTargets> values, double variance) {
  double sum = 0;
  for (std::size_t k = 1; k + 1 < values.size(); ++k) {
    const ValueTargets& below = values[k - 1];
    const ValueTargets& above = values[k + 1];
    const double upper = (values[k].value - below.value) / (above.value - below.value);
    const double lower = 1 - upper;
    const double miss = values[k].mean() - lower * below.mean() - upper * above.mean();
    const double noise =
        1 / values[k].count + lower * lower / below.count + upper * upper / above.count;
    sum += miss * miss / noise;
  }
  return sum / (variance * static_cast<double>(values.size() - 2));
}

}  // namespace

bool RepeatedValues::act_as_labels() const {
  return values.size() >= fewest_repeated_values && roughness >= least_roughness;
}

RepeatedValues repeated_values(std::span<const double> cells, std::span<const float> targets) {
  std::unordered_map<double, ValueTargets> by_value;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (std::isnan(cells[i])) continue;
    ValueTargets& own = by_value[cells[i]];
    const double target = targets[i];
    own = {cells[i], own.count + 1, own.sum + target, own.squares + target * target};
    if (by_value.size() > most_distinct_values) return {};
  }

  std::vector<ValueTargets> ascending;
  ascending.reserve(by_value.size());
  for (const auto& [value, own] : by_value) ascending.push_back(own);
  std::ranges::sort(ascending, {}, &ValueTargets::value);

  std::vector<ValueTargets> repeated;
  double squares_within = 0;
  double degrees_of_freedom = 0;
  for (const ValueTargets& own : ascending) {
    squares_within += std::max(own.squares - own.sum * own.mean(), 0.0);
    degrees_of_freedom += own.count - 1;
    if (own.count >= fewest_repeats) repeated.push_back(own);
  }
  RepeatedValues found{.distinct = by_value.size()};
  for (const ValueTargets& own : repeated) found.values.push_back(own.value);
  const bool has_inner_values = repeated.size() > 2;
  if (has_inner_values) found.roughness = roughness(repeated, squares_within / degrees_of_freedom);
  return found;
}

}  // namespace lasius::detail
