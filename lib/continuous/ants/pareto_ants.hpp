#pragma once

#include <cstddef>
#include <memory>

#include "continuous/search/ants.hpp"
#include "lasius/continuous.hpp"

namespace lasius::detail {

/// The most solutions on the front of a valid Hybrid.
std::size_t front_size(const Hybrid& method);

/// Hybrid's ants for several objectives. Throws OptionError for an archive too large to rank.
std::unique_ptr<Ants<double>> pareto_ants(const Hybrid& method);

}  // namespace lasius::detail
