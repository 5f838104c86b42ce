#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "data/scaling.hpp"

namespace lasius::detail {

/// Enough of the values for their quantiles, with the least and the greatest among them.
std::vector<WeightedValue> thinned(std::vector<WeightedValue> values);

/// At most `most` of the tallied values, from the least to the greatest, with equal weights between
/// them. A common value counts only for one knot, which leaves the others to the rarer values.
std::vector<double> knots_at_quantiles(std::span<const WeightedValue> tally, std::size_t most);

/// As `knots_at_quantiles`, but where a gap in the values takes up nearly all of an outer segment,
/// its inner knot moves to the gap. The curve would otherwise be flat over that segment, to reach
/// an outlier.
std::vector<double> knots_around_gaps(std::span<const WeightedValue> tally, std::size_t most);

/// Leaves out knots until no two are nearer than `distance`. The first stays, and the last if it
/// can.
std::vector<double> spaced_knots(std::span<const double> knots, double distance);

}  // namespace lasius::detail
