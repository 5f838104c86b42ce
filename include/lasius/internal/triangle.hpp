#pragma once

#include <cstddef>
#include <span>

// Square matrices of costs that are given by one half. NaN is a gap here, and infinity is a missing
// edge. For the readers and the Python package, and not installed.
namespace lasius {

/// What fills one side of the diagonal, while the other has costs.
enum class EmptyHalf { none, gaps, zeros };

EmptyHalf empty_half_of(std::span<const double> costs, std::size_t cities);

/// Gives the empty half, if there is one, the costs of the other.
void mirror_triangle(std::span<double> costs, std::size_t cities);

}  // namespace lasius
