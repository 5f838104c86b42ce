#pragma once

#include "learners/common/learner.hpp"

namespace lasius::detail {

/// Trails learn from the held-out rows, and some columns suit a few such rows by chance. Where that
/// could be much of the model's lead, this replaces the validation with that of whole trainings on
/// outer folds. Call it inside Workers::run.
void validate_nested(const Dataset& data, Rows rows, const TrainOptions& options,
                     const SearchGroup& group, Fit& fitted);

}  // namespace lasius::detail
