#pragma once

#include "learners/common/learner.hpp"

namespace lasius::detail {

/// Fits a model whose designs a search finds, or another model gives. On a small table they join
/// the default's dense networks, if they earn it. Call it inside Workers::run.
Fit fit_designed(const Dataset& data, Rows rows, const TrainOptions& options, SearchGroup& group,
                 const Prior& prior);

}  // namespace lasius::detail
