#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace lasius::detail {

/// The share of a numeric input's effect on the targets that a straight line explains. The whole
/// effect is the variance between a few bins of its cells. Each target has a value for each cell.
double straightness_of(std::size_t input, std::span<const double> cells,
                       std::span<const std::vector<float>> targets);

}  // namespace lasius::detail
