// The pheromone updates of the Ant System family (Dorigo and Stuetzle, "Ant Colony Optimization",
// 2004). tau is a trail, rho the evaporation, and delta what a solution deposits on its trails.
//
// After each generation, all trails evaporate and get their deposits:
//
//   tau <- (1 - rho) tau + (the sum of the deltas).                                           (1)
//
// MAX-MIN Ant System then holds each within limits, and resets all to the upper one on stagnation:
//
//   floor x tau_max <= tau <= tau_max,   where tau_max = (the sum of the deltas) / rho.       (2)
//
// Ant Colony System updates only trails that are used. In place of Eq. 1 it has a global update
// for each deposit, and a local one with the rate xi for each step that an ant takes:
//
//   tau <- (1 - rho) tau + rho delta,                                                         (3)
//   tau <- (1 - xi) tau + xi tau_0.                                                           (4)
//
// A method's "level" is tau_max or tau_0. Trails are stored in units of the first generation's
// level. Equal trails steer alike at any level, so it need not be known before the ants start.
#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include "graph/pheromone.hpp"
#include "lasius/graph.hpp"

namespace lasius::detail {

struct AntSolution {
  Path path{};
  double cost = std::numeric_limits<double>::quiet_NaN();  ///< With its penalties.
  bool feasible = true;
  std::size_t alternatives = 0;  ///< The allowed choices that a user's walk did not take.

  /// Blanks the solution, but keeps the path's memory.
  void clear() {
    path.clear();
    cost = std::numeric_limits<double>::quiet_NaN();
    feasible = true;
    alternatives = 0;
  }
  [[nodiscard]] bool failed() const { return !(cost < std::numeric_limits<double>::infinity()); }

  /// A feasible solution beats an infeasible one, whatever they cost.
  [[nodiscard]] bool beats(const AntSolution& other) const {
    if (failed() || other.failed()) return !failed();
    return feasible != other.feasible ? feasible : cost < other.cost;
  }
};

/// Throws OptionError for a bad setting.
void validate(const GraphMethod& method);

class PheromoneUpdate {
 public:
  /// The method and the tables must outlive it.
  PheromoneUpdate(const GraphMethod& method, std::vector<TrailTable*> tables, std::size_t choices);

  /// After an ant's walk, in Ant Colony System.
  void apply_local(const Path& path) const;
  /// After a generation. `ranked` has the ants that did not fail, the best first.
  void apply_global(std::span<const AntSolution* const> ranked);
  /// Whether the latest global update has reset the trails.
  [[nodiscard]] bool was_reset() const { return generation_ > 0 && restart_best_.failed(); }

 private:
  [[nodiscard]] bool is_colony_system() const { return method_->local_evaporation > 0; }
  /// Asks the method for the generation's deposits, and sets the level.
  Deposits compute_deposits(std::span<const AntSolution* const> ranked);
  [[nodiscard]] double level_of(const Harvest& generation, const Deposits& deposits) const;
  void deposit(const Path& path, double amount) const;
  void scale_and_clamp(double kept, double lowest, double highest) const;
  [[nodiscard]] double floor() const;
  void remember_costs();

  const GraphMethod* method_;
  std::vector<TrailTable*> tables_;
  std::size_t choices_;
  double unit_ = 0;  ///< The first level; 0 until there is one.
  double level_ = 0;
  AntSolution restart_best_;  ///< The best since the last reset.
  std::size_t generation_ = 0;
  std::size_t stalled_generations_ = 0;
  std::vector<double> costs_;  ///< This generation's costs, by rank.
  std::vector<double> amounts_;
  std::vector<double> earlier_costs_;
};

}  // namespace lasius::detail
