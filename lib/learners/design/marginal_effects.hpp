#pragma once

#include <vector>

#include "learners/lookup/network_setup.hpp"

namespace lasius::detail {

/// What a column tells of the target by itself, by an analysis of variance across its labels or
/// across bins of its numbers.
struct MarginalEffect {
  double z = 0;             ///< Standard normal if the column carries no signal.
  double explained = 0;     ///< The share of the target's variance, beyond chance.
  double straightness = 0;  ///< The share of `explained` that a line through the bins explains.
};

/// One for each input. `usual` is the default setup, whose terms are the sparse inputs. Call it
/// inside Workers::run.
std::vector<MarginalEffect> marginal_effects(const TrainingRows& training,
                                             const NetworkSetup& usual);

}  // namespace lasius::detail
