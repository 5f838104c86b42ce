#pragma once

#include <span>
#include <vector>

#include "model/model_parts.hpp"

// Networks are flat beyond their training rows. A trend goes on there, if the outermost rows follow
// what the rows before them show. Call these inside Workers::run.
namespace lasius::detail {

/// A straight line through all rows, along the table's order or one of its columns of times, which
/// the networks then need not learn. Empty unless it helps to predict the latest rows.
std::vector<Trend> line_in_time(const Dataset& data, Rows rows);

/// The table, with the rise of these trends taken out of its target.
Dataset without_trends(const Dataset& data, std::span<const Column> inputs,
                       const Adjustment& adjustment, const Outputs& scale);

/// Gives a model without trends one at each end of its most important inputs. `line`, which may be
/// empty, has already been subtracted from the target.
void add_outer_trends(const Dataset& data, Rows rows, std::span<const Trend> line,
                      ModelParts& parts);

}  // namespace lasius::detail
