#pragma once

#include "lasius/tsp.hpp"

namespace lasius::bench {

/// MAX-MIN Ant System as textbooks give it, with n x n matrices and no candidate lists: 25 ants,
/// for about this long. The points' distances are rounded.
double textbook_tours_a_second(const Tsp& problem, Seconds time);

}  // namespace lasius::bench
