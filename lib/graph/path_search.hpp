#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "core/stop_rule.hpp"
#include "graph/pheromone_update.hpp"

namespace lasius::detail {

/// The inputs and the output of one ant's construction.
struct AntTask {
  Random random{0};
  bool first = false;  ///< Marks the search's first ant, which takes the start solution.
  AntSolution* solution = nullptr;  ///< Blank; the ant fills it in.
};

/// The most ants that one task takes. More would crowd each other out of the first-level cache.
inline constexpr std::size_t largest_ant_batch = 7;

/// A problem, as the colony sees it.
struct PathProblem {
  std::vector<TrailTable*> tables;
  std::size_t choices = 0;  ///< The most choices that an ant may have in one step.
  /// Builds the solutions of a batch of ants, local search included. An ant's solution must not
  /// depend on the others in its batch.
  std::function<void(std::span<AntTask> batch)> construct;
  bool takes_batches = false;       ///< If not, each batch has one ant.
  bool concurrent = true;           ///< Whether several threads may be in `construct` at once.
  std::function<void()> prepare{};  ///< If given, it runs before each round of ants.
  /// Whether the trails are updated while ants walk. They must then read a copy from `prepare`.
  bool lags = false;
  /// What to report and to compare with `stop_at`, if ants are ranked by a stand-in for their cost.
  std::function<double(const AntSolution&)> true_cost{};
};

/// `run`, with a budget of `generations` if it has no other.
RunOptions with_generations(RunOptions run, std::size_t generations);

/// Whether the trails change so slowly, as MAX-MIN's do, that ants lose nothing by a lag.
bool tolerates_lag(const GraphMethod& method);

/// Runs the ACO metaheuristic. Call it inside Workers::run.
Result<Path> search_paths(const PathProblem& problem, const GraphMethod& method, StopRule& stop);

}  // namespace lasius::detail
