#pragma once

#include <optional>

#include "data/text/line_reader.hpp"
#include "lasius/instance.hpp"

// The readers allocate by what a file holds, and never by a size that it claims.
namespace lasius::detail {

Tsp parse_tsplib(LineReader& lines, const InstanceOptions& options);

/// `format` is unset, or that of a table.
Tsp parse_tour_table(LineReader& lines, std::optional<InstanceFormat> format,
                     const Dialect& dialect, const InstanceOptions& options);

}  // namespace lasius::detail
