#pragma once

#include "data/columns.hpp"
#include "learners/common/fitted.hpp"
#include "learners/common/learner.hpp"
#include "learners/common/search_group.hpp"

namespace lasius::detail {

/// Fits look-up networks by mini-batch descent. Each holds out a part of `rows`, which chooses its
/// epoch. They go on from those of `start`, unless that is null. Call it inside Workers::run.
Fit fit_mini_batch(const Dataset& data, Rows rows, const TrainOptions& options, SearchGroup& group,
                   const Prior& prior);

}  // namespace lasius::detail
