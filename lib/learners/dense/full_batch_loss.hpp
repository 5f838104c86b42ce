#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "continuous/search/solution.hpp"
#include "core/aligned.hpp"
#include "core/stop_rule.hpp"
#include "learners/dense/row_objective.hpp"

namespace lasius::detail {

/// An objective on all of its rows, as Search<float> wants it. Each task takes one solution through
/// one shard of the rows. The shards depend on the data alone and are summed in order, so the
/// result is the same on any threads. Make and use it inside one Workers::run.
class FullBatchLoss {
 public:
  explicit FullBatchLoss(std::unique_ptr<RowObjective> objective);

  /// Adds strength / 2 times the square of each weight, with a strength for each. If there is an
  /// `anchor`, it is the square of the weight's distance from that.
  void penalise(std::vector<float> strengths, std::span<const float> anchor = {});
  [[nodiscard]] std::span<const float> penalties() const { return penalties_; }

  /// Which total of RowTotals a score is computed from.
  enum class Tally { confusion, odds_histogram };
  /// A TallyScore may overwrite its tally.
  using TallyScore = std::function<double(std::span<double> tally)>;
  /// Scores solutions by their predictions, with the loss to break ties.
  void score_by(Tally tally, TallyScore score);

  /// Scores each solution that `stop` allows, with its gradient if it wants one.
  void evaluate(Batch<float> batch, const StopRule& stop);

  /// Fills in the gradients of solutions that are already scored.
  void differentiate(Batch<float> batch);

 private:
  struct alignas(cache_line) Task {
    RowTotals totals;
    double loss = 0;
    bool finished = false;
  };

  void run(Batch<float> batch, const StopRule* stop);
  void plan_tasks(Batch<float> batch);
  void run_shard(const float* weights, std::size_t shard, Task& task);
  void finish(Solution<float>& solution, std::span<const Task> shard_tasks) const;
  void sum_gradient(std::span<const Task> shard_tasks) const;
  /// Returns the penalty, and adds its gradient if the solution wants one.
  double apply_penalty(Solution<float>& solution) const;
  [[nodiscard]] double score_predictions(std::span<const Task> shard_tasks) const;

  std::unique_ptr<RowObjective> objective_;
  std::size_t weight_count_;
  std::size_t shard_rows_;
  std::size_t shards_;
  std::vector<float> penalties_;
  bool penalised_ = false;
  std::vector<float> anchor_;
  TallyScore tally_score_;
  double* RowTotals::*tally_ = &RowTotals::confusion;
  std::size_t tally_size_ = 0;
  std::vector<double> tallies_;
  std::vector<Task> tasks_;
  AlignedVector<float> partial_gradients_;
};

}  // namespace lasius::detail
