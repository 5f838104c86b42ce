#pragma once

#include <array>

#include "simd/tree_kernels.hpp"

namespace lasius::detail {

using LeafValues = std::array<double, tree_leaves>;

/// The nearest values, by weighted squares, that never fall across a cut of the direction 1 and
/// never rise across one of -1. The weights are above 0.
LeafValues ordered_leaves(LeafValues values, const LeafValues& weights,
                          const std::array<int, tree_depth>& directions);

}  // namespace lasius::detail
