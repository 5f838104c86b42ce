#pragma once

#include "data/columns.hpp"
#include "learners/common/fitted.hpp"
#include "learners/common/learner.hpp"
#include "learners/common/search_group.hpp"

namespace lasius::detail {

/// Chooses the weight decay by validation, and then fits the networks to all of `rows`. They go
/// on from those of `start`, unless that is null. Call it inside Workers::run.
Fit fit_full_batch(const Dataset& data, Rows rows, const TrainOptions& options, SearchGroup& group,
                   const Prior& prior);

}  // namespace lasius::detail
