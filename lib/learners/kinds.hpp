#pragma once

#include "learners/common/learner.hpp"

namespace lasius::detail {

/// Fits trees and then networks, as far as the options allow each kind. The trees tell the networks
/// which columns are useless, and held-out rows choose their shares. Call it inside Workers::run.
Fit fit_kinds(const Dataset& data, Rows rows, const TrainOptions& options, SearchGroup& group);

}  // namespace lasius::detail
