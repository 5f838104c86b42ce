#pragma once

#include <span>
#include <vector>

#include "lasius/evaluation.hpp"

namespace lasius::detail {

/// Leaves out NaN; with nothing left, both numbers are NaN.
Statistic summarise(std::vector<double> values);

Metrics<Statistic> summarise(std::span<const Metrics<double>> folds);

}  // namespace lasius::detail
