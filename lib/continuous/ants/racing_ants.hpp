#pragma once

#include <memory>

#include "continuous/search/ants.hpp"

namespace lasius::detail {

/// Wraps `ants` for a noisy objective: now and then the wrapper pauses them, and re-evaluates their
/// best candidates to find the best one and to estimate its value.
std::unique_ptr<Ants<double>> racing_ants(std::unique_ptr<Ants<double>> ants);

}  // namespace lasius::detail
