#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace lasius::bench {

/// A fixed amount of one solver's work, whose result is the same on any number of threads.
struct Job {
  std::string name;
  std::string description;
  /// Returns the log loss of a model, the cost of a solution, or the number of itemsets.
  std::function<double(std::size_t threads)> run;
};

/// One for each solver. Each takes about a second on one thread.
std::vector<Job> scaling_jobs();

}  // namespace lasius::bench
