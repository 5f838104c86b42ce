#pragma once

#include <vector>

#include "learners/common/fitted.hpp"

namespace lasius::detail {

/// What the residuals of a regression's whole model would be on new rows, by those of its single
/// networks on the rows that they held out. Call it inside Workers::run.
std::vector<Residual> held_out_residuals(const Fit& fitted, const Dataset& data);

}  // namespace lasius::detail
