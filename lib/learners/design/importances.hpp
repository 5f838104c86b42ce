#pragma once

#include <vector>

#include "learners/design/candidate.hpp"

namespace lasius::detail {

/// How the held-out loss rises when a column's cells are shuffled (Breiman, 2001). Unlike a
/// marginal effect, this sees a column that matters only together with others.
struct Importance {
  double rise = 0;  ///< As a share of the loss.
  double z = 0;     ///< The rise over its standard error.
};

/// One for each input, by the candidate's networks. It is 0 for a term, and for all columns of a
/// very wide table. The candidate's examples are changed and put back. Call it inside Workers::run.
std::vector<Importance> permutation_importances(const DesignTask& task, Candidate& candidate);

}  // namespace lasius::detail
