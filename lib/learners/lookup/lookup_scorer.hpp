#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "learners/lookup/lookup_examples.hpp"
#include "learners/lookup/lookup_network.hpp"
#include "simd/dispatch.hpp"

namespace lasius::detail {

/// Forward passes of a network over a fixed list of examples, as tasks. Make and use it inside one
/// Workers::run. What it is made from must outlive it.
class LookupScorer {
 public:
  LookupScorer(const LookupNetwork& network, const LookupExamples& examples,
               std::span<const std::uint32_t> chosen, const Kernels& kernels = detail::kernels());

  /// The sum of the examples' weighted losses. It allocates nothing.
  double loss(const float* weights) { return run(weights, {}, 0); }

  /// Adds `factor` times the outputs to `sums`, which has them example after example.
  void add_outputs(const float* weights, std::span<double> sums, double factor = 1) {
    run(weights, sums, factor);
  }

 private:
  double run(const float* weights, std::span<double> sums, double factor);

  const LookupNetwork* network_;
  const LookupExamples* examples_;
  std::span<const std::uint32_t> chosen_;
  const Kernels* kernels_;
  std::vector<double> losses_;         ///< Of each task.
  std::vector<BatchMemory> memories_;  ///< One for each thread, or for the only task.
};

}  // namespace lasius::detail
