#include "data/scaling.hpp"

#include <limits>
#include <span>
#include <utility>

namespace lasius::detail {
namespace {

/// The bulk is grown from the values that remain when this share is trimmed from each end.
constexpr double trimmed_share = 0.125;
/// No value counts for more than this share in the trimming. Otherwise a common 0 would be the
/// whole bulk, and a common code such as 9999 would be part of it.
constexpr double largest_share = 0.05;
/// The limits lie this share of the bulk's range outside it, which leaves room to extrapolate.
constexpr double margin_share = 0.5;
/// Values beyond the gap are a population of their own, and no outliers, if there are more than
/// this many distinct ones and they have more than this share of the rows.
constexpr std::size_t most_codes = 3;
constexpr double stray_share = 0.01;

/// Ascending, each with its share in the trimming.
std::vector<WeightedValue> distinct_values(std::vector<WeightedValue> values) {
  std::vector<WeightedValue> distinct = tally_values(std::move(values));
  double total = 0;
  for (const WeightedValue& entry : distinct) total += entry.weight;
  for (WeightedValue& entry : distinct)
    entry.weight = std::min(entry.weight / total, largest_share);
  return distinct;
}

/// The first and the last of some distinct values.
struct Bulk {
  std::size_t first;
  std::size_t last;
};

Bulk trimmed(const std::vector<WeightedValue>& distinct) {
  double allowance = 0;
  for (const WeightedValue& entry : distinct) allowance += trimmed_share * entry.weight;
  Bulk bulk{0, distinct.size() - 1};
  for (double cut = distinct[bulk.first].weight; cut <= allowance && bulk.first < bulk.last;) {
    cut += distinct[++bulk.first].weight;
  }
  for (double cut = distinct[bulk.last].weight; cut <= allowance && bulk.first < bulk.last;) {
    cut += distinct[--bulk.last].weight;
  }
  return bulk;
}

/// Takes in the nearer neighbour for as long as it is no outlier.
Bulk grown(const std::vector<WeightedValue>& distinct, Bulk bulk) {
  const auto distance = [&](std::size_t from, std::size_t to) {
    return distinct[to].value / 2 - distinct[from].value / 2;  // halves cannot overflow
  };
  while (bulk.first > 0 || bulk.last + 1 < distinct.size()) {
    const double below = bulk.first > 0 ? distance(bulk.first - 1, bulk.first) : HUGE_VAL;
    const double above =
        bulk.last + 1 < distinct.size() ? distance(bulk.last, bulk.last + 1) : HUGE_VAL;
    const double range = distance(bulk.first, bulk.last);
    if (range > 0 && std::min(below, above) / outlier_gap > range) break;
    if (below < above) {
      --bulk.first;
    } else {
      ++bulk.last;
    }
  }
  return bulk;
}

bool are_outliers(std::span<const WeightedValue> beyond_bulk) {
  double share = 0;
  for (const WeightedValue& entry : beyond_bulk) share += entry.weight;
  return beyond_bulk.size() <= most_codes || share <= stray_share;
}

}  // namespace

std::vector<WeightedValue> known_values(const Column& column, Rows rows,
                                        const RowWeights& weights) {
  std::vector<WeightedValue> known;
  known.reserve(rows.size());
  for (const std::size_t row : rows) {
    const double value = column.values[row];
    if (!std::isnan(value) && weights[row] > 0) known.push_back({value, weights[row]});
  }
  return known;
}

double quantile_of(std::span<const WeightedValue> ascending, double share) {
  double remaining = 0;
  for (const WeightedValue& entry : ascending) remaining += entry.weight * share;
  for (const WeightedValue& entry : ascending) {
    remaining -= entry.weight;
    if (remaining <= 0) return entry.value;
  }
  return ascending.back().value;
}

Scale fit_limits(std::vector<WeightedValue> values, Clipping clipping) {
  if (clipping == Clipping::none) return {};
  const std::vector<WeightedValue> distinct = distinct_values(std::move(values));
  if (distinct.size() < 2) return {};
  Bulk bulk = grown(distinct, trimmed(distinct));
  if (!are_outliers(std::span(distinct).first(bulk.first))) bulk.first = 0;
  if (!are_outliers(std::span(distinct).subspan(bulk.last + 1))) bulk.last = distinct.size() - 1;
  const double least = distinct[bulk.first].value;
  const double most = distinct[bulk.last].value;
  const double margin = margin_share * most - margin_share * least;
  Scale scale;
  if (clipping == Clipping::far || bulk.first > 0) scale.lowest = least - margin;
  if (clipping == Clipping::far || bulk.last + 1 < distinct.size()) scale.highest = most + margin;
  return scale;
}

NumericFit fit_numeric(std::vector<WeightedValue> values, Scaling scaling, Clipping clipping) {
  if (values.empty()) return {};
  Scale scale = fit_limits(values, clipping);
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  double total = 0;
  for (WeightedValue& entry : values) {
    entry.value = std::clamp(entry.value, scale.lowest, scale.highest);
    least = std::min(least, entry.value);
    most = std::max(most, entry.value);
    total += entry.weight;
  }
  const double per_range = 0.5 / (most / 2 - least / 2);
  if (differ_by_round_off(least, most) || !std::isfinite(per_range)) return {least, {least, 0}};

  // Moments are taken on [0, 1], where neither huge nor tiny values overflow.
  const auto position = [&](double value) { return value * per_range - least * per_range; };
  double centre = 0;
  for (const auto& [value, weight] : values) centre += weight * position(value);
  centre /= total;
  const double mean = std::lerp(least, most, centre);
  if (scaling == Scaling::unit_interval) {
    scale.offset = least;
    scale.factor = per_range;
    return {mean, scale};
  }
  double squares = 0;
  for (const auto& [value, weight] : values) {
    const double deviation = position(value) - centre;
    squares += weight * deviation * deviation;
  }
  const double factor = per_range / std::sqrt(squares / total);
  scale.offset = mean;
  scale.factor = std::isfinite(factor) ? factor : 0;
  return {mean, scale};
}

}  // namespace lasius::detail
