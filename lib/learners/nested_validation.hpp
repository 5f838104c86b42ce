#pragma once

#include "learners/common/learner.hpp"

namespace lasius::detail {

/// Trails learn from the held-out rows. Among many columns, some suit a few such rows by chance, so
/// the validation of a short and wide table says nothing. This replaces it with that of whole
/// trainings on outer folds. Call it inside Workers::run.
void validate_nested_if_wide(const Dataset& data, Rows rows, const TrainOptions& options,
                             const SearchGroup& group, Fit& fitted);

}  // namespace lasius::detail
