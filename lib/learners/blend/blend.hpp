#pragma once

#include <span>

#include "learners/blend/learner_choice.hpp"

namespace lasius::detail {

/// Runs the learners in turn, and joins their members. The counts and the validation are the first
/// learner's. Each continues from its member of the prior's start, if there is one. Call it inside
/// Workers::run.
Fit fit_blend(const Dataset& data, Rows rows, std::span<const ChosenLearner> chosen,
              SearchGroup& group, const Prior& prior = {});

}  // namespace lasius::detail
