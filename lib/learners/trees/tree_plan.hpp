#pragma once

#include <cstddef>

#include "lasius/mlp.hpp"

namespace lasius::detail {

/// The settings of boosting that the effort and the table's size settle in advance.
struct TreePlan {
  TreePlan(Effort effort, std::size_t rows, std::size_t features);

  /// The share of a Newton step that this tree's leaves take. It starts low and rises to `rate`, so
  /// a weak signal, which needs few trees, gets fine ones.
  [[nodiscard]] double rate_of(std::size_t tree) const;

  /// Makes do with this many trees in all.
  void limit_trees(std::size_t trees);

  std::size_t ants;        ///< One for each fold.
  std::size_t most_trees;  ///< Of one ant.
  double rate;
  double sampled_share;    ///< Of the rows, in the search for cuts.
  std::size_t candidates;  ///< How many features an ant tries for each cut.
};

/// How many parts the rows are cut into, of which each ant holds out one.
std::size_t tree_parts(std::size_t rows);

}  // namespace lasius::detail
