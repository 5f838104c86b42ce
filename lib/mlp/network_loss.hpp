#pragma once

#include <cstddef>
#include <vector>

#include "continuous/solution.hpp"
#include "core/aligned.hpp"
#include "core/stop_rule.hpp"
#include "core/worker_scratch.hpp"
#include "mlp/network.hpp"
#include "mlp/row_blocks.hpp"
#include "simd/dispatch.hpp"

namespace lasius::detail {

/// A network's loss on fixed rows, as an objective for Search<float>. Each task takes one solution
/// through one shard of blocks. The shards depend on the data alone and are summed in order, so the
/// result is the same on any threads. Make and use it inside one Workers::run.
class NetworkLoss {
 public:
  /// `rows` must outlive it.
  NetworkLoss(Network network, const RowBlocks& rows, const Kernels& kernels = detail::kernels());

  /// Scores each solution that `stop` allows, with its gradient if it wants one.
  void evaluate(Batch<float> batch, const StopRule& stop);

  /// Fills in the gradients of solutions that are already scored.
  void differentiate(Batch<float> batch);

  [[nodiscard]] std::size_t shards() const { return shards_; }

 private:
  struct alignas(cache_line) Task {
    float* gradient;
    double loss;
    bool finished;
  };

  void run(Batch<float> batch, const StopRule* stop);
  void plan_tasks(Batch<float> batch);
  void run_shard(const float* weights, std::size_t shard, Task& task);
  void sum_gradient(const Task* shard_tasks) const;

  Network network_;
  const RowBlocks* rows_;
  const Kernels* kernels_;
  std::size_t weight_count_;
  std::size_t blocks_a_shard_;
  std::size_t shards_;
  std::vector<Task> tasks_;
  AlignedVector<float> partial_gradients_;
  WorkerScratch<float> scratch_;
};

}  // namespace lasius::detail
