#pragma once

#include <cstddef>
#include <vector>

#include "lasius/instance.hpp"
#include "tsp/readers/city_table.hpp"

namespace lasius::detail {

/// Reads each row as a point, whose coordinates are in the columns `axes`. Throws Error for other
/// columns that may hold demands.
Tsp read_point_table(const CityTable& table, const std::vector<std::size_t>& axes,
                     Distance distance, const InstanceOptions& options);

}  // namespace lasius::detail
