#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lasius/space.hpp"

// A point as the cells of a log. A variable that does not apply has an empty cell.
namespace lasius::cli {

/// In CSV, one for each variable.
std::vector<std::string> cells_of(const Space& space, std::span<const double> point);

/// Whether a cell has this name or label, with or without CSV's quotes and apostrophes.
bool spells(const std::string& cell, const std::string& text);

/// Takes a cell for each variable, with or without CSV's quotes. Unset if they are no legal point.
std::optional<std::vector<double>> point_of(const Space& space, std::span<const std::string> cells);

}  // namespace lasius::cli
