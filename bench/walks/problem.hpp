#pragma once

#include <cmath>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "lasius/graph.hpp"

namespace lasius::bench {

using Numbers = std::vector<int>;

/// One instance, both as a walk and for an annealer. The two share their function for the cost.
struct WalkProblem {
  std::string name;
  double best_known = NAN;  ///< NaN: the best of all runs.
  Graph graph{};
  std::function<double(Ant&)> walk{};
  Numbers first{};  ///< The annealer's start.
  std::function<void(Numbers&, detail::Random&)> move{};
  std::function<double(const Numbers&)> cost{};
};

/// Two instances of each kind. The constants of the search were chosen on the first.
std::vector<WalkProblem> sequencing_problems(const std::filesystem::path& data);
std::vector<WalkProblem> selection_problems(const std::filesystem::path& data);

}  // namespace lasius::bench
