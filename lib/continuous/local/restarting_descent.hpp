#pragma once

#include <memory>

#include "continuous/search/box.hpp"
#include "continuous/search/local_optimizer.hpp"

namespace lasius::detail {

/// For a local search that converges in few steps, and so pays for many starts. It may then begin
/// at a point that has no score yet, and gives up once it is settling above the search's best.
std::unique_ptr<LocalOptimizer<double>> restarting(std::unique_ptr<LocalOptimizer<double>> descent,
                                                   const Box<double>& box);

}  // namespace lasius::detail
