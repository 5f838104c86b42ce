#pragma once

#include <span>
#include <vector>

#include "learners/design/candidate.hpp"

namespace lasius::detail {

/// A design's outputs on the held-out rows of each fold.
using FoldOutputs = std::vector<HeldOut>;

/// The candidate must have its setup, and the weights of a network for each fold.
FoldOutputs fold_outputs(const DesignTask& task, const Candidate& candidate);

/// The outputs of the designs on all folds, mixed in proportion to their shares.
HeldOut mixed_outputs(std::span<const FoldOutputs> designs, std::span<const double> shares);

/// The share of each design in a blend with a low held-out error. The shares sum to 1. Call it
/// inside Workers::run.
std::vector<double> blend_shares(const DesignTask& task, std::span<const FoldOutputs> designs);

}  // namespace lasius::detail
