#pragma once

#include <functional>
#include <span>

#include "peers/matrix_products.hpp"
#include "support/random_problem.hpp"

// Other ways to compute the paper's loss for a network with one hidden layer.
namespace lasius::bench {

/// Returns the loss at the problem's weights, and fills the gradient unless that is empty. Each
/// peer has its own order of weights.
using LossFunction = std::function<double(std::span<float> gradient)>;

/// How a peer stores the table, and how many of its rows it takes at a time.
struct Arrangement {
  std::size_t block_rows;
  bool is_by_row;
};

/// It works in buffers that are made beforehand. Empty if the library cannot do it that way.
LossFunction matrix_loss(const test::RandomProblem& problem, const MatrixLibrary& library,
                         Arrangement arrangement);
LossFunction fann_loss(const test::RandomProblem& problem);

}  // namespace lasius::bench
