#pragma once

#include <vector>

#include "data/columns.hpp"
#include "lasius/mlp.hpp"
#include "learners/common/fitted.hpp"

namespace lasius::detail {

/// Trains on those of `rows` that have a weight above 0, and looks at no others. Call it inside
/// Workers::run.
Fit fit(const Dataset& data, Rows rows, const TrainOptions& given);

/// The notices that a training on all rows would give before it begins.
std::vector<Notice> training_notices(const Dataset& table, const TrainOptions& given);

/// A worker's side of a search for designs. Call it inside Workers::run.
std::string answer_design_job(const Dataset& table, const TrainOptions& given,
                              const std::string& job);

/// Lets a regression give intervals, and the quantiles of the options. Throws OptionError if it has
/// too few residuals for those.
void add_scatter(const Dataset& data, const TrainOptions& options, Fit& fitted);

/// The table, followed by the rows of `validate_on` if there are any. Throws Error if those do not
/// fit it.
Dataset with_validation_table(const Dataset& data, const TrainOptions& options);

}  // namespace lasius::detail
