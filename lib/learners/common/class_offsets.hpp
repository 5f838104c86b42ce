#pragma once

#include <cstdint>
#include <vector>

#include "learners/common/held_out.hpp"

// Moving the boundaries between classes, to suit a metric or costs.
namespace lasius::detail {

/// Lets ants seek what to add to each class's log probability, for the least shortfall on `scored`.
std::vector<double> best_class_offsets(const Dataset& data, const HeldOut& scored,
                                       const Criterion& criterion, std::uint64_t seed);

/// The mean cost if the criterion has costs, and else 1 - its metric.
double shortfall_of(const Dataset& data, const HeldOut& scored, const Criterion& criterion);

/// `shortfall_of` with soft predictions: a doubtful row counts in part for each class.
double smooth_shortfall_of(const Dataset& data, const HeldOut& scored, const Criterion& criterion);

}  // namespace lasius::detail
