#include "data/weighted_values.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>

namespace lasius::detail {
namespace {

/// The sign, the exponent and the first digits, as a number that never falls as the value rises.
std::uint32_t leading_bits(double value) {
  constexpr std::uint32_t sign = 1U << 31U;
  const double without_minus_zero = value + 0.0;
  const auto bits =
      static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(without_minus_zero) >> 32U);
  return bits >= sign ? ~bits : bits | sign;
}

/// A radix sort, which has no branch to mispredict.
void sort_by_leading_bits(std::vector<WeightedValue>& values) {
  std::vector<WeightedValue> sorted(values.size());
  for (const unsigned shift : {0U, 8U, 16U, 24U}) {
    const auto byte_of = [&](const WeightedValue& entry) {
      return static_cast<std::uint8_t>(leading_bits(entry.value) >> shift);
    };
    std::array<std::size_t, 256> places{};
    for (const WeightedValue& entry : values) ++places[byte_of(entry)];
    if (places[byte_of(values.front())] == values.size()) continue;
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
    for (const WeightedValue& entry : values) sorted[places[byte_of(entry)]++] = entry;
    values.swap(sorted);
  }
}

}  // namespace

void sort_by_value(std::vector<WeightedValue>& values) {
  if (std::ranges::is_sorted(values, {}, &WeightedValue::value)) return;
  sort_by_leading_bits(values);
  for (auto begin = values.begin(); begin != values.end();) {
    const auto end = std::find_if(begin + 1, values.end(), [&](const WeightedValue& entry) {
      return leading_bits(entry.value) != leading_bits(begin->value);
    });
    if (!std::ranges::is_sorted(begin, end, {}, &WeightedValue::value))
      std::ranges::stable_sort(begin, end, {}, &WeightedValue::value);
    begin = end;
  }
}

std::vector<WeightedValue> tally_values(std::vector<WeightedValue> values) {
  sort_by_value(values);
  std::vector<WeightedValue> tally;
  for (const auto& [value, weight] : values) {
    if (tally.empty() || !differ_by_round_off(tally.back().value, value))
      tally.push_back({value, 0});
    tally.back().weight += weight;
  }
  return tally;
}

bool differ_by_round_off(double one, double other) {
  constexpr double round_off = 256 * std::numeric_limits<double>::epsilon();
  return std::abs(one - other) <= round_off * std::max(std::abs(one), std::abs(other));
}

}  // namespace lasius::detail
