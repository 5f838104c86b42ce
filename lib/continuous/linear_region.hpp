#pragma once

#include <memory>
#include <span>
#include <vector>

#include "continuous/codec.hpp"
#include "continuous/search/region.hpp"

namespace lasius::detail {

/// Null without constraints. Throws OptionError for a bad one, or if no point is found in it.
std::shared_ptr<const Region> linear_region(const Codec& codec,
                                            const std::vector<LinearConstraint>& constraints);

/// By how much a point from elsewhere breaks them. An equality has this tolerance.
double linear_violation(const std::vector<LinearConstraint>& constraints,
                        std::span<const double> values, double tolerance);

}  // namespace lasius::detail
