#pragma once

#include <cstddef>

#include "lasius/mlp.hpp"
#include "report/page.hpp"

namespace lasius {

/// The contributions of one row, from 0, and those of a sample of all. It adds nothing for a model
/// that has no background, unless the options have one.
void add_reason_sections(const Model& model, const Dataset& data, std::size_t row,
                         PredictOptions options, Page& page);

}  // namespace lasius
