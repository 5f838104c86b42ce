#pragma once

#include <span>

#include "tsp/local_search/lin_kernighan.hpp"

namespace lasius::detail {

/// Improves a whole tour, unless the search is interrupted. Stretches of it are improved side by
/// side, so call it inside Workers::run, with a search for each thread.
void improve_by_regions(Tour& tour, std::span<LinKernighan> searches, const StopRule& stop);

}  // namespace lasius::detail
