#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "lasius/objective.hpp"

namespace lasius::bench {

struct BoxProblem {
  std::vector<double> lower;
  std::vector<double> upper;
  std::function<Evaluation(std::span<const double>)> evaluate;
  double optimum = 0;
};

/// Measures every solver in the same way: it counts the calls, and ends the run by throwing.
struct Referee {
  struct Whistle {};
  static constexpr double equality_tolerance = 1e-4;

  const BoxProblem& problem;
  std::size_t budget;
  double goal = 1e-8;
  std::size_t calls = 0;
  double error = std::numeric_limits<double>::infinity();  ///< The least of a feasible point.

  Evaluation operator()(std::span<const double> x);
};

/// Each runs until the referee ends it.
using Optimiser = std::function<void(Referee&, unsigned seed)>;

/// With `acc` = 0, and q lowered after the first generation or halfway.
Optimiser gaco(bool late_threshold);
Optimiser sade();
/// Restarted with twice the population.
Optimiser cmaes();

/// Its box is moved, since the published centre is a good point of the composition functions.
BoxProblem cec2014(unsigned number, unsigned dimensions);
BoxProblem cec2006(unsigned number);

using SmoothFunction = std::function<double(std::span<const double>, std::span<double>)>;

/// The calls that NLopt's L-BFGS takes to reach 1e-8, restarting at random where it stops short.
std::size_t nlopt_lbfgs_calls(const SmoothFunction& function, std::size_t size, double reach,
                              unsigned seed);

std::string pagmo_version();
std::string nlopt_version();

}  // namespace lasius::bench
