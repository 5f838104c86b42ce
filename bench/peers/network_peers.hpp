#pragma once

#include <functional>
#include <span>
#include <string>

#include "support/random_problem.hpp"

// Other ways to compute the paper's loss for a network with one hidden layer.
namespace lasius::bench {

/// Returns the loss at the problem's weights, and fills the gradient unless that is empty.
using LossFunction = std::function<double(std::span<float> gradient)>;

/// These two take `block_rows` rows at a time, in buffers made beforehand.
LossFunction eigen_loss(const test::RandomProblem& problem, std::size_t block_rows);
LossFunction openblas_loss(const test::RandomProblem& problem, std::size_t block_rows);
LossFunction fann_loss(const test::RandomProblem& problem);

std::string eigen_version();
std::string openblas_version();

}  // namespace lasius::bench
