#pragma once

#include "lasius/dataset.hpp"

namespace lasius::detail {

enum class LaterRows { test, validate };

/// The rows of `data`, and then those of `test`, whose columns and labels are matched by name. New
/// classes are added, and other new labels become gaps. Throws Error if a column is absent, or a
/// row comes before the order of `data` ends.
Dataset joined(const Dataset& data, const Dataset& test, LaterRows use);

}  // namespace lasius::detail
