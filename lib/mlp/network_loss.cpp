#include "mlp/network_loss.hpp"

#include <algorithm>
#include <utility>

#include "core/parallel.hpp"
#include "simd/flush_denormals.hpp"

namespace lasius::detail {
namespace {

/// Each shard keeps a gradient of its own, which must then be summed.
constexpr std::size_t most_shards = 64;
/// Weights x rows: about five microseconds.
constexpr std::size_t least_shard_work = 400'000;
constexpr double nanoseconds_a_weight_and_row = 0.015;
constexpr std::size_t weights_a_summing_task = 1'024;

}  // namespace

NetworkLoss::NetworkLoss(Network network, const RowBlocks& rows, const Kernels& kernels)
    : network_(std::move(network)),
      rows_(&rows),
      kernels_(&kernels),
      weight_count_(network_.weight_count()),
      blocks_a_shard_(std::max(ceil_div(rows.size(), most_shards),
                               ceil_div(least_shard_work, weight_count_ * rows.block_rows()))),
      shards_(ceil_div(rows.size(), blocks_a_shard_)) {
  scratch_.reserve(network_.scratch_size(rows.stride()));
}

void NetworkLoss::evaluate(Batch<float> batch, const StopRule& stop) { run(batch, &stop); }

void NetworkLoss::differentiate(Batch<float> batch) {
  for (Solution<float>* solution : batch) solution->wants_gradient = true;
  run(batch, nullptr);
}

/// The first shard writes the solution's own gradient, and the others a partial one each.
void NetworkLoss::plan_tasks(Batch<float> batch) {
  const std::size_t stride = odd_line_stride<float>(weight_count_);
  const auto gradients =
      static_cast<std::size_t>(std::ranges::count_if(batch, &Solution<float>::wants_gradient));
  partial_gradients_.resize(
      std::max(partial_gradients_.size(), gradients * (shards_ - 1) * stride));
  tasks_.assign(batch.size() * shards_, Task{});
  std::size_t partials = 0;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    if (!batch[i]->wants_gradient) continue;
    tasks_[i * shards_].gradient = batch[i]->gradient;
    for (std::size_t shard = 1; shard < shards_; ++shard) {
      tasks_[i * shards_ + shard].gradient = &partial_gradients_[partials++ * stride];
    }
  }
}

void NetworkLoss::run(Batch<float> batch, const StopRule* stop) {
  plan_tasks(batch);
  const auto work = static_cast<double>(batch.size() * weight_count_ * rows_->rows());
  const double passes = batch.front()->wants_gradient ? 2.5 : 1;
  // Neighbouring tasks share a shard, so a thread keeps the same rows in its cache.
  parallel_for(tasks_.size(), work * passes * nanoseconds_a_weight_and_row, [&](std::size_t t) {
    const std::size_t i = t % batch.size();
    const std::size_t shard = t / batch.size();
    if (stop == nullptr || stop->may_evaluate(i)) {
      run_shard(batch[i]->point, shard, tasks_[i * shards_ + shard]);
    }
  });

  for (std::size_t i = 0; i < batch.size(); ++i) {
    const std::span shard_tasks(&tasks_[i * shards_], shards_);
    if (!std::ranges::all_of(shard_tasks, &Task::finished)) continue;
    double loss = 0;
    for (const Task& task : shard_tasks) loss += task.loss;
    Solution<float>& solution = *batch[i];
    if (solution.wants_gradient) sum_gradient(shard_tasks.data());
    solution.score = Score::of(loss);
    solution.scored = true;
    solution.has_gradient = solution.wants_gradient;
  }
}

void NetworkLoss::run_shard(const float* weights, std::size_t shard, Task& task) {
  float* scratch = scratch_.own();
  if (task.gradient != nullptr) std::fill_n(task.gradient, weight_count_, 0.F);
  const FlushDenormals flush;
  const std::size_t end = std::min(rows_->size(), (shard + 1) * blocks_a_shard_);
  for (std::size_t block = shard * blocks_a_shard_; block < end; ++block) {
    task.loss +=
        kernels_->pass({network_.topology(), (*rows_)[block], weights, task.gradient, scratch});
  }
  task.finished = true;
}

void NetworkLoss::sum_gradient(const Task* shard_tasks) const {
  const double nanoseconds = static_cast<double>((shards_ - 1) * weight_count_) * 0.2;
  parallel_for(ceil_div(weight_count_, weights_a_summing_task), nanoseconds, [&](std::size_t part) {
    const std::size_t begin = part * weights_a_summing_task;
    const std::size_t end = std::min(weight_count_, begin + weights_a_summing_task);
    float* total = shard_tasks[0].gradient;
    for (std::size_t shard = 1; shard < shards_; ++shard) {
      const float* partial = shard_tasks[shard].gradient;
      for (std::size_t w = begin; w < end; ++w) total[w] += partial[w];
    }
  });
}

}  // namespace lasius::detail
