#include "learners/lookup/monotone_weights.hpp"

#include <algorithm>
#include <numeric>

namespace lasius::detail {
namespace {

std::size_t monotone_units(std::size_t units) { return (units + 1) / 2; }

/// Pools neighbouring knots that are out of order, and then raises what that leaves out of order.
void order_knots(const WeightRows& knots, float direction, LookupWeights& weights) {
  const std::size_t ordered = monotone_units(knots.units);
  const auto for_neighbours = [&](const auto& mend) {
    for (std::size_t knot = 1; knot < knots.count; ++knot) {
      float* upper = &weights[knots.offset + knot * knots.width];
      float* lower = upper - knots.width;
      for (std::size_t unit = 0; unit < ordered; ++unit) {
        if (direction * (upper[unit] - lower[unit]) < 0) mend(lower[unit], upper[unit]);
      }
    }
  };
  for_neighbours([](float& lower, float& upper) { lower = upper = std::midpoint(lower, upper); });
  for_neighbours([](float lower, float& upper) { upper = lower; });
  for (std::size_t knot = 0; knot < knots.count; ++knot)
    std::fill_n(&weights[knots.offset + knot * knots.width + ordered], knots.units - ordered, 0.F);
}

}  // namespace

void make_monotone(const LookupNetwork& network, std::span<const int> directions,
                   LookupWeights& weights) {
  const WeightRows table = network.table();
  const std::vector<Curve>& curves = network.features()->curves;
  for (std::size_t c = 0; c < curves.size(); ++c) {
    const int direction = directions[curves[c].input];
    if (direction == 0) continue;
    order_knots(
        {network.first_row(c) * table.width, curves[c].knots.size(), table.units, table.width},
        static_cast<float>(direction), weights);
  }
  for (const RowLayer& layer : network.layers()) {
    for (std::size_t input = 0; input < monotone_units(layer.inputs); ++input) {
      float* row = &weights[layer.offset + input * layer.width];
      for (std::size_t unit = 0; unit < layer.units; ++unit)
        row[unit] = unit < monotone_units(layer.units) ? std::max(row[unit], 0.F) : 0;
    }
  }
  const WeightRows outputs = network.output_weights();
  for (std::size_t output = 0; output < outputs.count; ++output) {
    const float sign = output + 1 == outputs.count ? 1 : -1;
    float* row = &weights[outputs.offset + output * outputs.width];
    for (std::size_t unit = 0; unit < monotone_units(outputs.units); ++unit)
      row[unit] = sign * std::max(sign * row[unit], 0.F);
  }
}

}  // namespace lasius::detail
