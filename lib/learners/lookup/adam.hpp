#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/aligned.hpp"
#include "core/worker_scratch.hpp"
#include "learners/lookup/lookup_examples.hpp"
#include "learners/lookup/lookup_network.hpp"
#include "learners/lookup/relevance.hpp"
#include "learners/lookup/row_guides.hpp"
#include "simd/dispatch.hpp"

namespace lasius::detail {

// The shares of Adam's two running means that a step keeps.
inline constexpr double adam_beta1 = 0.9;
inline constexpr double adam_beta2 = 0.99;

/// A network and the examples that it learns from. They must outlive it.
struct LookupProblem {
  const LookupNetwork& network;
  const LookupExamples& examples;
  const RowGuides& guides;
  std::span<const int> directions{};  ///< Of the inputs. Empty if none is monotone.
};

/// Random weights, with which the network predicts about the targets' mean or shares.
LookupWeights first_weights(const LookupProblem& problem, std::uint64_t key);

struct StepSettings {
  double rate = 0;
  double weight_decay = 0;  ///< A step takes this times the rate from each weight, as a share.
  double dropout = 0;
  std::uint64_t dropout_key = 0;
  /// Whether the step is cut into tasks. The result is the same either way.
  bool as_tasks = false;
};

/// The state of AdamW on one network. Make and use it inside one Workers::run.
class AdamDescent {
 public:
  AdamDescent(const LookupProblem& problem, LookupWeights start, std::size_t largest_batch,
              const Kernels& kernels = detail::kernels());

  /// Takes one step on these examples, and returns the sum of their weighted losses before it. It
  /// allocates nothing.
  double step(std::span<const std::uint32_t> batch, const StepSettings& settings);

  /// Sets the rates of the next steps by the weights so far.
  void update_relevance() { relevance_.update(weights_, blocks_); }

  [[nodiscard]] const LookupWeights& weights() const { return weights_; }
  /// The running means of the gradient. For a curve they are those of its increments and slope.
  [[nodiscard]] const LookupWeights& gradient_means() const { return means_; }

 private:
  double propagate(const MiniBatch& batch, const StepSettings& settings);
  void update(const MiniBatch& batch, const StepSettings& settings);
  void keep_monotone();

  LookupProblem problem_;
  const Kernels* kernels_;
  std::vector<WeightBlock> blocks_;
  Relevance relevance_;
  LookupWeights weights_;
  LookupWeights transposed_;
  LookupWeights means_;
  LookupWeights squares_;
  LookupWeights table_gradient_;
  std::vector<std::uint8_t> touched_;
  BatchMemory memory_;
  WorkerScratch<float> block_scratch_;
  std::vector<double> shard_losses_;
  double mean_bias_ = 1;    ///< beta1 to the power of the steps so far.
  double square_bias_ = 1;  ///< beta2 to the power of the steps so far.
};

}  // namespace lasius::detail
