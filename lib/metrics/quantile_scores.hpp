#pragma once

#include <span>
#include <vector>

#include "data/columns.hpp"
#include "lasius/metrics.hpp"

namespace lasius::detail {

/// Sets the pinball loss, and with several levels the coverage. `quantiles` are rows x levels.
void measure_quantiles(const Dataset& data, Rows rows, std::span<const double> levels,
                       std::span<const double> quantiles, Metrics<double>& metrics);

/// The quantiles of the targets of `train`, once for each of this many rows.
std::vector<double> constant_quantiles(const Dataset& data, Rows train,
                                       std::span<const double> levels, std::size_t rows);

}  // namespace lasius::detail
