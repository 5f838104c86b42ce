#pragma once

#include <vector>

#include "lasius/dataset.hpp"

// A table's target in the terms of the one that a model knows.
namespace lasius::detail {

/// The table with another column, of the same name and length, in place of its target.
Dataset with_target(const Dataset& data, Column target);

/// The table with the known classes as its target's first labels, and any others after them. Throws
/// Error if the two targets differ in type, or no row is left to learn from or to score.
Dataset with_known_classes(const Dataset& data, const Column& known);

/// About the classes of such a table that are not known, if it has any.
std::vector<Notice> unknown_class_notices(const Dataset& data, const Column& known);

/// Each row's outputs for the known classes, and then 0 for the table's other classes.
std::vector<double> padded_outputs(std::vector<double> outputs, const Dataset& data,
                                   const Column& known);

}  // namespace lasius::detail
