#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "continuous/search/box.hpp"
#include "continuous/search/local_optimizer.hpp"
#include "learners/dense/full_batch_loss.hpp"
#include "learners/dense/plan.hpp"
#include "learners/dense/row_blocks.hpp"

// Fitting one network on all of its rows at once. Call these inside Workers::run.
namespace lasius::detail {

using Weights = std::vector<float>;

/// Encoded rows, with their targets and their shares of the loss.
struct Examples {
  Examples(const TrainingPlan& plan, const Dataset& data, Rows rows);

  RowBlocks blocks;
  double divisor = 0;  ///< From the summed loss to the loss that is reported.
};

/// The search for one network's weights. What it refers to must outlive it.
struct NetworkSearch {
  const TrainingPlan& plan;
  const Examples& examples;
  const Network& network;
  double decay;
  /// If not empty, the weights that decay pulls toward, biases too, and that a search starts from.
  std::span<const float> anchor{};

  /// Unbounded, with the ranges that first weights are drawn from.
  [[nodiscard]] Box<float> weight_box() const;

  [[nodiscard]] FullBatchLoss loss(bool by_metric) const;
  /// Null if the plan has no local search. `loss` must outlive the result.
  [[nodiscard]] std::unique_ptr<LocalOptimizer<float>> local_search(
      const FullBatchLoss& loss) const;

  /// Minimises the loss, from `start` unless that is empty. Without local search, a metric is
  /// sought from the beginning.
  [[nodiscard]] Result<Weights> fit(const RunOptions& run, const Weights& start) const;

  /// Lets ants seek the best metric around `start`.
  [[nodiscard]] Result<Weights> refine(const RunOptions& run, const Weights& start) const;

  /// `fit`, and then `refine` if the plan needs it, within one set of limits.
  [[nodiscard]] Result<Weights> fit_and_refine(RunOptions run, const Weights& start) const;
};

/// Whether `fit` leaves a metric to `refine`.
inline bool needs_refining(const TrainingPlan& plan) {
  return plan.criterion.ranks_by_metric() && plan.has_local_search() && plan.criterion.has_ants;
}

}  // namespace lasius::detail
