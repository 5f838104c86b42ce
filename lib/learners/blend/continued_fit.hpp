#pragma once

#include "data/columns.hpp"
#include "learners/common/fitted.hpp"
#include "learners/common/search_group.hpp"

// Continued training (a warm start) from `TrainOptions::from`.
namespace lasius::detail {

/// The options with the earlier model's loss, and its positive class and priorities where they set
/// none. Throws OptionError for an option that would change what the model has settled.
TrainOptions with_inherited_options(TrainOptions options);

/// The table's classes must begin with the model's. The model's trends must have been subtracted
/// from the target, and the result lacks them too. Call it inside Workers::run.
Fit fit_continued(const Dataset& data, Rows rows, const TrainOptions& options, SearchGroup& group);

}  // namespace lasius::detail
