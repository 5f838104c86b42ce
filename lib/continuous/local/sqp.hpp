#pragma once

#include <cstddef>

namespace lasius::detail {

/// The time of a step grows with their cube.
inline constexpr std::size_t most_sqp_variables = 100;

}  // namespace lasius::detail
