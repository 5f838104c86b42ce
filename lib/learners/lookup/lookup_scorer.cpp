#include "learners/lookup/lookup_scorer.hpp"

#include <algorithm>
#include <numeric>

#include "core/parallel.hpp"
#include "simd/flush_denormals.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t rows_a_pass = 32;  // their layers stay in the first-level cache
constexpr std::size_t rows_a_scoring_task = 512;

}  // namespace

LookupScorer::LookupScorer(const LookupNetwork& network, const LookupExamples& examples,
                           std::span<const std::uint32_t> chosen, const Kernels& kernels)
    : network_(&network),
      examples_(&examples),
      chosen_(chosen),
      kernels_(&kernels),
      losses_(ceil_div(chosen.size(), rows_a_scoring_task)),
      memories_(losses_.size() > 1 ? worker_count() : 1, BatchMemory(network, rows_a_pass)) {}

double LookupScorer::run(const float* weights, std::span<double> sums, double factor) {
  const std::size_t outputs = network_->shape().outputs;
  const auto score_part = [&](std::size_t begin, std::size_t end) {
    const FlushDenormals flush;
    BatchMemory& memory = memories_[memories_.size() > 1 ? worker_index() : 0];
    LookupPass pass{
        .topology = network_->topology(), .examples = examples_->view(), .weights = weights};
    double loss = 0;
    for (std::size_t first = begin; first < end; first += rows_a_pass) {
      pass.end = std::min(rows_a_pass, end - first);
      pass.batch = memory.holding(chosen_.subspan(first, pass.end));
      loss += kernels_->lookup_pass(pass);
      for (std::size_t place = 0; place < pass.end && !sums.empty(); ++place) {
        for (std::size_t k = 0; k < outputs; ++k) {
          sums[(first + place) * outputs + k] += factor * memory.output(place, k);
        }
      }
    }
    losses_[begin / rows_a_scoring_task] = loss;
  };
  parallel_ranges(chosen_.size(), rows_a_scoring_task, HUGE_VAL, score_part);
  return std::accumulate(losses_.begin(), losses_.end(), 0.0);
}

}  // namespace lasius::detail
