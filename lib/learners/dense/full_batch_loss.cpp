#include "learners/dense/full_batch_loss.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <utility>

#include "core/parallel.hpp"

namespace lasius::detail {
namespace {

/// Each shard keeps a gradient of its own, which must then be summed.
constexpr std::size_t most_shards = 64;
/// Weights x rows: about five microseconds.
constexpr std::size_t least_shard_work = 400'000;
constexpr std::size_t weights_a_summing_task = 1'024;
/// Far below the least step of a metric, so that the loss only breaks its ties.
constexpr double tie_breaker_size = 1e-7;

// Rough times, which decide whether a loop is worth sharing.
constexpr double nanoseconds_a_weight_and_row = 0.015;
constexpr double gradient_cost_in_passes = 2.5;
constexpr double nanoseconds_an_addition = 0.2;

std::size_t shard_rows_for(const RowObjective& objective) {
  const std::size_t blocks = ceil_div(objective.rows(), objective.block_rows());
  const std::size_t block_work = objective.weight_count() * objective.block_rows();
  const std::size_t blocks_a_shard =
      std::max(ceil_div(blocks, most_shards), ceil_div(least_shard_work, block_work));
  return blocks_a_shard * objective.block_rows();
}

}  // namespace

FullBatchLoss::FullBatchLoss(std::unique_ptr<RowObjective> objective)
    : objective_(std::move(objective)),
      weight_count_(objective_->weight_count()),
      shard_rows_(shard_rows_for(*objective_)),
      shards_(ceil_div(objective_->rows(), shard_rows_)),
      penalties_(weight_count_) {}

void FullBatchLoss::penalise(std::vector<float> strengths, std::span<const float> anchor) {
  penalties_ = std::move(strengths);
  penalised_ = std::ranges::max(penalties_) > 0;
  anchor_.assign(anchor.begin(), anchor.end());
  anchor_.resize(weight_count_);
}

void FullBatchLoss::score_by(Tally tally, TallyScore score) {
  const std::size_t classes = objective_->outputs();
  const bool is_confusion = tally == Tally::confusion;
  tally_score_ = std::move(score);
  tally_ = is_confusion ? &RowTotals::confusion : &RowTotals::odds_histogram;
  tally_size_ = classes * (is_confusion ? classes : 2 * odds_bins);
}

void FullBatchLoss::evaluate(Batch<float> batch, const StopRule& stop) { run(batch, &stop); }

void FullBatchLoss::differentiate(Batch<float> batch) {
  for (Solution<float>* solution : batch) solution->want_gradient();
  run(batch, nullptr);
}

/// The first shard writes the solution's own gradient, and the others a partial one each.
void FullBatchLoss::plan_tasks(Batch<float> batch) {
  tasks_.assign(batch.size() * shards_, Task{});
  tallies_.assign(tasks_.size() * tally_size_, 0);
  for (std::size_t t = 0; tally_score_ && t < tasks_.size(); ++t) {
    tasks_[t].totals.*tally_ = &tallies_[t * tally_size_];
  }

  const std::size_t stride = odd_line_stride<float>(weight_count_);
  const auto gradients =
      static_cast<std::size_t>(std::ranges::count_if(batch, &Solution<float>::wants_gradient));
  const std::size_t needed = gradients * (shards_ - 1) * stride;
  if (partial_gradients_.size() < needed) partial_gradients_.resize(needed);
  float* next_partial = partial_gradients_.data();
  for (std::size_t i = 0; i < batch.size(); ++i) {
    if (!batch[i]->wants_gradient) continue;
    tasks_[i * shards_].totals.gradient = batch[i]->gradient.data();
    for (std::size_t shard = 1; shard < shards_; ++shard) {
      tasks_[i * shards_ + shard].totals.gradient = next_partial;
      next_partial += stride;
    }
  }
}

void FullBatchLoss::run(Batch<float> batch, const StopRule* stop) {
  plan_tasks(batch);
  const auto work = static_cast<double>(batch.size() * weight_count_ * objective_->rows());
  const double passes = batch.front()->wants_gradient ? gradient_cost_in_passes : 1;
  // Neighbouring tasks share a shard, so a thread keeps the same rows in its cache.
  parallel_for(tasks_.size(), work * passes * nanoseconds_a_weight_and_row, [&](std::size_t t) {
    const std::size_t i = t % batch.size();
    const std::size_t shard = t / batch.size();
    if (stop == nullptr || stop->may_evaluate(i)) {
      run_shard(batch[i]->point.data(), shard, tasks_[i * shards_ + shard]);
    }
  });

  for (std::size_t i = 0; i < batch.size(); ++i) {
    const std::span shard_tasks(&tasks_[i * shards_], shards_);
    if (std::ranges::all_of(shard_tasks, &Task::finished)) finish(*batch[i], shard_tasks);
  }
}

void FullBatchLoss::run_shard(const float* weights, std::size_t shard, Task& task) {
  if (task.totals.gradient != nullptr) std::fill_n(task.totals.gradient, weight_count_, 0.F);
  const std::size_t begin = shard * shard_rows_;
  const std::size_t end = std::min(begin + shard_rows_, objective_->rows());
  task.loss = objective_->score(weights, {begin, end}, task.totals);
  task.finished = true;
}

void FullBatchLoss::finish(Solution<float>& solution, std::span<const Task> shard_tasks) const {
  double value = 0;
  for (const Task& task : shard_tasks) value += task.loss;
  if (solution.wants_gradient) sum_gradient(shard_tasks);
  if (penalised_) value += apply_penalty(solution);
  if (tally_score_) {
    const double tie_breaker = tie_breaker_size * value / (1 + value);
    value = score_predictions(shard_tasks) + tie_breaker;
  }
  solution.score = Score::of(value);
  solution.scored = true;
  solution.has_gradient = solution.wants_gradient;
}

void FullBatchLoss::sum_gradient(std::span<const Task> shard_tasks) const {
  const auto additions = static_cast<double>((shards_ - 1) * weight_count_);
  float* total = shard_tasks.front().totals.gradient;
  parallel_ranges(weight_count_, weights_a_summing_task, additions * nanoseconds_an_addition,
                  [&](std::size_t begin, std::size_t end) {
                    for (const Task& task : shard_tasks.subspan(1)) {
                      const float* partial = task.totals.gradient;
                      for (std::size_t w = begin; w < end; ++w) total[w] += partial[w];
                    }
                  });
}

double FullBatchLoss::apply_penalty(Solution<float>& solution) const {
  const Eigen::Index size = std::ssize(penalties_);
  const Eigen::Map<const Eigen::ArrayXf> strengths(penalties_.data(), size);
  const Eigen::Map<const Eigen::ArrayXf, Eigen::Aligned64> weights(solution.point.data(), size);
  const auto distances = weights - Eigen::Map<const Eigen::ArrayXf>(anchor_.data(), size);
  if (solution.wants_gradient) {
    Eigen::Map<Eigen::ArrayXf>(solution.gradient.data(), size) += strengths * distances;
  }
  return (strengths * distances.square()).sum() / 2;
}

double FullBatchLoss::score_predictions(std::span<const Task> shard_tasks) const {
  const std::span tally(shard_tasks.front().totals.*tally_, tally_size_);
  for (const Task& task : shard_tasks.subspan(1)) {
    for (std::size_t cell = 0; cell < tally_size_; ++cell) {
      tally[cell] += (task.totals.*tally_)[cell];
    }
  }
  return tally_score_(tally);
}

}  // namespace lasius::detail
