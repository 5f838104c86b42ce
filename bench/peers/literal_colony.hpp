#pragma once

#include <random>
#include <vector>

#include "lasius/dataset.hpp"
#include "support/random_problem.hpp"

namespace lasius::bench {

/// The paper's pseudo-code, with its settings, in plain double loops on one thread.
class LiteralColony {
 public:
  /// Throws if its loss differs from the library's on the same weights.
  LiteralColony(const Dataset& data, bool guided);

  /// Goes on for about this long, and returns the mean time of a generation.
  double seconds_a_generation(double seconds);

 private:
  struct Solution {
    std::vector<double> weights;
    std::vector<double> gradient;
    double loss = 0;
  };

  void add(std::vector<double> weights);
  void generation();
  double step(const Solution& guide, std::size_t j);

  test::RandomProblem problem_;
  bool guided_;
  std::vector<Solution> archive_;
  std::mt19937_64 engine_;
  std::normal_distribution<double> normal_;
  std::uniform_real_distribution<double> uniform_;
  std::discrete_distribution<std::size_t> rank_;
};

}  // namespace lasius::bench
