#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "lasius/continuous.hpp"

namespace lasius::bench {

using Point = std::span<const double>;
using Values = std::vector<double>;

/// No optimum is at the centre of its box.
struct EngineeringProblem {
  std::string name;
  double best_known = 0;  ///< From the literature, or else the least that any run has found.
  Space space;
  std::function<Evaluation(Point)> evaluate;
  std::vector<LinearConstraint> linear{};  ///< Besides the constraints of `evaluate`.
};

/// The search's constants were chosen on the first of each list, the third, and so on.
std::vector<EngineeringProblem> allocation_problems();
std::vector<EngineeringProblem> design_problems();
std::vector<EngineeringProblem> fitting_problems();

}  // namespace lasius::bench
