#pragma once

#include <span>

#include "learners/blend/learner_choice.hpp"

namespace lasius::detail {

/// Runs the learners in turn, and joins their members. The counts and the validation are the first
/// learner's. Each continues from its member of `start`, unless that is null. Call it inside
/// Workers::run.
Fit fit_blend(const Dataset& data, Rows rows, std::span<const ChosenLearner> chosen,
              SearchGroup& group, const ModelParts* start = nullptr);

}  // namespace lasius::detail
