#pragma once

#include <vector>

#include "lasius/internal/value.hpp"
#include "lasius/space.hpp"

namespace lasius::cli {

/// A constraint for each relation in a text such as "x + 2*y = 1" or "0 <= x - y <= 3". Throws
/// OptionError for any other.
std::vector<LinearConstraint> read_linear_constraints(const Value& spec, const Space& space);

}  // namespace lasius::cli
