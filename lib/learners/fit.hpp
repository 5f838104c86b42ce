#pragma once

#include <vector>

#include "data/columns.hpp"
#include "lasius/mlp.hpp"
#include "learners/common/fitted.hpp"

namespace lasius::detail {

/// Trains on those of `rows` that have a weight above 0, and looks at no others. Call it inside
/// Workers::run.
Fit fit(const Dataset& data, Rows rows, const TrainOptions& options);

/// The notices that a training on all rows would give before it begins.
std::vector<Notice> training_notices(const Dataset& data, const TrainOptions& options);

/// A worker's side of a search for designs. Call it inside Workers::run.
std::string answer_design_job(const Dataset& data, const TrainOptions& options,
                              const std::string& job);

}  // namespace lasius::detail
