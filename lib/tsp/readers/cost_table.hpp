#pragma once

#include <cstddef>
#include <optional>

#include "lasius/instance.hpp"
#include "tsp/readers/city_table.hpp"

namespace lasius::detail {

/// Reads a square matrix of costs. `labels` is 1 if the first column names the cities, and else 0.
/// A half of gaps gets the costs of the other half, and `format` says whether one of zeros does.
Tsp read_cost_table(const CityTable& table, std::size_t labels,
                    std::optional<InstanceFormat> format);

}  // namespace lasius::detail
