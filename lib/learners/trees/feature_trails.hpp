#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "graph/pheromone.hpp"
#include "learners/trees/tree_ant.hpp"

namespace lasius::detail {

/// The pheromone of tree ants: a trail for each feature, which follows what its cuts have gained
/// on held-out rows. Any number of threads may draw.
class FeatureTrails {
 public:
  /// `allowed` has 1 for each feature that may be drawn, and else 0.
  explicit FeatureTrails(std::span<const double> allowed);

  /// A feature for the cut after these.
  [[nodiscard]] std::size_t draw(std::span<const TreeCut> earlier, Random& random) const;

  void credit(const Tree& tree);
  /// Moves the trails toward the roots of the credits, with a floor as in MAX-MIN.
  void update();

 private:
  void accumulate_weights();

  Pheromone pheromone_;
  double allowed_features_;
  std::vector<double> credits_;
  std::vector<double> running_weights_;
};

}  // namespace lasius::detail
