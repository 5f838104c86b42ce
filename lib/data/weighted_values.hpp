#pragma once

#include <vector>

namespace lasius::detail {

struct WeightedValue {
  double value;
  double weight;
};

/// Ascending. Equal values keep their order.
void sort_by_value(std::vector<WeightedValue>& values);

/// The distinct values, ascending, each with its total weight. Round-off does not tell two apart.
std::vector<WeightedValue> tally_values(std::vector<WeightedValue> values);

/// Whether the numbers differ by no more than the rounding of a few operations.
bool differ_by_round_off(double one, double other);

}  // namespace lasius::detail
