#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "data/timeline.hpp"
#include "learners/lookup/epoch_descent.hpp"
#include "learners/lookup/mini_batch_plan.hpp"
#include "learners/lookup/training_rows.hpp"

namespace lasius::detail {

/// The rows of a mini-batch training, assigned to folds. The arguments must outlive it.
class FoldedRows {
 public:
  FoldedRows(const MiniBatchPlan& plan, const Dataset& data, Rows rows,
             std::span<const std::size_t> useless_inputs = {});
  FoldedRows(const FoldedRows&) = delete;
  FoldedRows& operator=(const FoldedRows&) = delete;

  [[nodiscard]] const MiniBatchPlan& plan() const { return plan_; }
  [[nodiscard]] const Dataset& data() const { return data_; }
  [[nodiscard]] const TrainingRows& training() const { return training_; }

  /// 0 if there is no validation.
  [[nodiscard]] std::size_t folds() const { return folds_; }
  /// Whether validation leaves the networks without the latest rows.
  [[nodiscard]] bool hides_latest_rows() const {
    return folds_ > 0 && has_order(data_) && learnt_ == rows_.size();
  }
  /// The networks take the folds in turn. With an order, each learns only from the past of its own.
  [[nodiscard]] ExampleSplit split_of(std::size_t member) const;
  /// Those of these examples that are in the ScoredSample, or else all.
  [[nodiscard]] std::vector<std::uint32_t> to_score(
      const std::vector<std::uint32_t>& examples) const;

 private:
  const MiniBatchPlan& plan_;
  const Dataset& data_;
  InputCells cells_;
  std::size_t learnt_;  ///< The examples after this many are the user's own for validation.
  std::vector<std::size_t> rows_;
  TrainingRows training_;
  std::vector<std::uint8_t> part_of_example_;
  std::size_t parts_ = 0;
  std::size_t folds_ = 0;
};

}  // namespace lasius::detail
