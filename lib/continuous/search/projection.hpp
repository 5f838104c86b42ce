#pragma once

#include <Eigen/Core>
#include <optional>

#include "continuous/search/region.hpp"

namespace lasius::detail {

/// The shortest step within its bounds that ends in the slabs, to about 1e-13 of its own length.
/// Unset if there is none. The time grows linearly with the dimensions.
std::optional<Eigen::VectorXd> shortest_step_into(const Slabs& slabs, const Eigen::VectorXd& lower,
                                                  const Eigen::VectorXd& upper);

}  // namespace lasius::detail
