#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>

#include "learners/common/learner.hpp"
#include "learners/lookup/folded_rows.hpp"
#include "learners/trees/column_gains.hpp"

namespace lasius::detail {

/// The boosting of one table, by one colony or by several in turn. Use it inside Workers::run.
class Boosting {
 public:
  /// The arguments must outlive it, and there must be folds. Throws Error if memory is short.
  Boosting(const FoldedRows& folded, const Forest& start, const TrainOptions& options,
           SearchGroup& group);

  /// Sets the search, the trails and the useless inputs of `fitted`.
  void run(Fit& fitted);

  [[nodiscard]] HeldOut held_out() const { return outputs_of(*colony_, 0); }

  /// Folds of a table with an order have not learnt from its latest rows, so new ants do.
  void catch_up(Fit& fitted);

  /// The trees to add to the start.
  [[nodiscard]] Forest forest() const { return colony_->forest(); }

 private:
  [[nodiscard]] bool is_interrupted() const { return group_.interruption() != StopReason::running; }
  [[nodiscard]] std::size_t ants() const { return std::min(task_.plan.ants, folded_.folds()); }
  [[nodiscard]] HeldOut outputs_of(const TreeColony& colony, std::size_t first_fold) const;
  std::unique_ptr<TreeColony> boost_folds(std::size_t begin, std::size_t end,
                                          Result<std::vector<float>>& search);
  void plan_for_allowed();
  void keep_to_budget(std::size_t most_weights);
  void forbid(std::span<const std::size_t> inputs);
  void retry_without_useless(ColumnGains& gains, Fit& fitted);

  const FoldedRows& folded_;
  const TrainOptions& options_;
  SearchGroup& group_;
  BinnedRows binned_;
  BoostingTask task_;
  std::optional<std::size_t> most_trees_;  ///< Of all ants together, within a budget.
  std::unique_ptr<TreeColony> colony_;
};

}  // namespace lasius::detail
