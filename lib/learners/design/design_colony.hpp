#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "graph/ant_state.hpp"
#include "graph/pheromone_update.hpp"
#include "lasius/continuous.hpp"
#include "learners/design/design_walk.hpp"

namespace lasius::detail {

/// Proposes designs, a generation at a time. A rank-based Ant System makes the discrete choices,
/// and ACO_R's archive gives the continuous ones. The random designer learns nothing, but is
/// otherwise the same, down to its first generation. The rules' space must outlive it.
class DesignColony {
 public:
  DesignColony(const WalkRules& rules, Designer designer, std::uint64_t seed);
  DesignColony(const DesignColony&) = delete;
  DesignColony& operator=(const DesignColony&) = delete;

  std::vector<Design> propose();
  /// Takes a cost for each design of the last generation.
  void learn(std::span<const double> costs);

 private:
  [[nodiscard]] std::vector<std::vector<double>> random_points() const;

  WalkRules rules_;
  Designer designer_;
  std::uint64_t seed_;
  std::size_t generation_ = 0;
  Graph graph_;
  GraphMethod method_;
  GraphTrails trails_;
  PheromoneUpdate update_;
  Colony archive_;
  std::vector<AntSolution> ants_;
};

}  // namespace lasius::detail
