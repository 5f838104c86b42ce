#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "core/stop_rule.hpp"
#include "learners/trees/feature_trails.hpp"

namespace lasius::detail {

/// Ants that boost side by side, each on its own fold, and share their trails. Use it inside
/// Workers::run.
class TreeColony {
 public:
  /// The task must outlive it. The designer `random` leaves the trails level.
  TreeColony(const BoostingTask& task, std::size_t ants,
             FunctionRef<ExampleSplit(std::size_t)> split_of, std::uint64_t seed,
             Designer designer);

  /// Runs generations until the held-out loss levels off or `stop` says so, and then drops the
  /// trees that came too late to help. `first_loss` is the sum of that loss before any tree.
  void boost(double first_loss, StopRule& stop);

  /// Replaces the ants with new ones that learn from all rows, for as many trees, on the trails as
  /// they stand. If `stop` cuts that short, the old ones stay.
  void refit(const ExampleSplit& all_rows, StopRule& stop);

  [[nodiscard]] const std::deque<TreeAnt>& ants() const { return ants_; }
  /// The mean of the ants' sums of trees, without biases.
  [[nodiscard]] Forest forest() const;

 private:
  template <class Body>
  void for_each_ant(std::deque<TreeAnt>& ants, const Body& body);
  void add_trees(std::deque<TreeAnt>& ants, const StopRule& stop);
  void keep_trees(std::size_t count);
  void lay_pheromone();
  [[nodiscard]] bool has_levelled_off(double first_loss) const;

  const BoostingTask& task_;
  std::uint64_t seed_;
  Designer designer_;
  std::deque<TreeAnt> ants_;
  FeatureTrails trails_;
  std::mutex lending_;
  std::vector<std::unique_ptr<TreeRoom>> free_rooms_;
  /// The summed gain on the held-out rows, after each number of trees from 0.
  std::vector<double> gains_{0};
};

}  // namespace lasius::detail
