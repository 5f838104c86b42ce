#include "learners/lookup/knots.hpp"

#include <algorithm>
#include <cmath>

#include "core/random.hpp"

namespace lasius::detail {
namespace {

/// The weight w at which the values, none counting for more than w, add up to `parts` times w.
double weight_of_a_part(std::span<const WeightedValue> tally, std::size_t parts) {
  constexpr int rounds = 8;  // each comes nearer from above
  double part = HUGE_VAL;
  for (int round = 0; round < rounds; ++round) {
    double total = 0;
    for (const WeightedValue& entry : tally) total += std::min(entry.weight, part);
    part = total / static_cast<double>(parts);
  }
  return part;
}

/// `values` and `knots` go from one end inward. There are at least three knots.
void move_knot_to_gap(std::span<const WeightedValue> values, std::span<double> knots) {
  constexpr std::size_t fewest_values = 6;  // fewer may leave such a gap by chance
  const auto last = static_cast<std::size_t>(
      std::ranges::find(values, knots[1], &WeightedValue::value) - values.begin());
  // Halves cannot overflow.
  const auto distance = [&](std::size_t from, std::size_t to) {
    return std::abs(values[to].value / 2 - values[from].value / 2);
  };
  std::size_t inner = 1;  // the value at the inner end of the widest gap
  for (std::size_t i = 1; i <= last; ++i) {
    if (distance(i - 1, i) > distance(inner - 1, inner)) inner = i;
  }
  const bool is_wide = distance(inner - 1, inner) / outlier_gap > distance(inner, last);
  if (is_wide && last - inner >= fewest_values) knots[1] = values[inner].value;
}

}  // namespace

std::vector<WeightedValue> thinned(std::vector<WeightedValue> values) {
  constexpr std::size_t most_sorted_values = 16'384;
  if (values.size() <= most_sorted_values) return values;
  const auto [least, greatest] = std::ranges::minmax(values, {}, &WeightedValue::value);
  std::vector<WeightedValue> sample{least, greatest};
  Random random(values.size());
  while (sample.size() < most_sorted_values) sample.push_back(values[random.below(values.size())]);
  return sample;
}

std::vector<double> knots_at_quantiles(std::span<const WeightedValue> tally, std::size_t most) {
  const bool takes_all = tally.size() <= most;
  const double part = takes_all ? 0 : weight_of_a_part(tally.subspan(1), most - 1);
  std::vector<double> knots;
  double passed = 0;
  for (const WeightedValue& entry : tally.first(tally.size() - 1)) {
    if (!knots.empty()) passed += std::min(entry.weight, part);
    const bool is_due = passed >= part * static_cast<double>(knots.size());
    if (is_due && knots.size() + 1 < most) knots.push_back(entry.value);
  }
  knots.push_back(tally.back().value);
  return knots;
}

std::vector<double> knots_around_gaps(std::span<const WeightedValue> tally, std::size_t most) {
  std::vector<double> knots = knots_at_quantiles(tally, most);
  if (knots.size() < 3) return knots;
  move_knot_to_gap(tally, knots);
  std::ranges::reverse(knots);
  move_knot_to_gap(std::vector<WeightedValue>(tally.rbegin(), tally.rend()), knots);
  std::ranges::reverse(knots);
  return knots;
}

std::vector<double> spaced_knots(std::span<const double> knots, double distance) {
  std::vector<double> spaced{knots.front()};
  for (const double knot : knots.subspan(1)) {
    if (knot - spaced.back() >= distance) spaced.push_back(knot);
  }
  if (spaced.size() > 1) spaced.back() = knots.back();
  return spaced;
}

}  // namespace lasius::detail
