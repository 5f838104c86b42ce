#pragma once

#include "learners/common/learner.hpp"

namespace lasius::detail {

/// Boosts oblivious trees with an ant for each of a few folds, and averages the folds. Call it
/// inside Workers::run.
Fit fit_trees(const Dataset& data, Rows rows, const TrainOptions& options, SearchGroup& group,
              const Prior& prior);

}  // namespace lasius::detail
