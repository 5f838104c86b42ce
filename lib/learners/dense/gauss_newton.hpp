#pragma once

#include <Eigen/Core>
#include <span>

#include "learners/dense/network.hpp"
#include "learners/dense/row_blocks.hpp"

namespace lasius::detail {

/// Sets the lower triangle of `matrix` to J'J, where J holds the derivative of each row's outputs
/// by the weights, times the root of that row's share of the loss. For squared error only.
void gauss_newton(const Network& network, const RowBlocks& rows, std::span<const float> weights,
                  Eigen::MatrixXd& matrix);

}  // namespace lasius::detail
