#include "learners/dense/dense_objective.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "simd/flush_denormals.hpp"

namespace lasius::detail {
namespace {

/// `outputs` has a column for each class. The first class wins a tie.
void count_predictions(const RowBlock& block, const float* outputs, std::size_t classes,
                       double* confusion) {
  for (std::size_t row = 0; row < block.rows; ++row) {
    const auto output = [&](std::size_t c) { return outputs[c * block.stride + row]; };
    std::size_t predicted = 0;
    for (std::size_t c = 1; c < classes; ++c) {
      if (output(c) > output(predicted)) predicted = c;
    }
    const auto actual = static_cast<std::size_t>(block.targets[row]);
    confusion[actual * classes + predicted] += block.weights[row];
  }
}

void count_odds(const RowBlock& block, const float* outputs, std::size_t classes,
                double* histogram) {
  constexpr float widest_log_odds = 10;
  for (std::size_t row = 0; row < block.rows; ++row) {
    const auto output = [&](std::size_t c) { return outputs[c * block.stride + row]; };
    float total = 0;
    for (std::size_t c = 0; c < classes; ++c) total += output(c);
    const auto actual = static_cast<std::size_t>(block.targets[row]);
    for (std::size_t c = 0; c < classes; ++c) {
      const float log_odds = std::log(output(c) / (total - output(c)));
      const float place = (log_odds / widest_log_odds + 1) / 2 * odds_bins;
      const auto bin = static_cast<std::size_t>(std::fmin(std::fmax(place, 0.F), odds_bins - 1.F));
      histogram[2 * (c * odds_bins + bin) + (c == actual ? 1 : 0)] += block.weights[row];
    }
  }
}

}  // namespace

DenseObjective::DenseObjective(Network network, const RowBlocks& rows, const Kernels& kernels)
    : network_(std::move(network)), rows_(&rows), kernels_(&kernels) {
  activations_.reserve(network_.scratch_size(rows.stride()));
  masked_shares_.reserve(rows.stride());
}

RowBlock DenseObjective::block_within(std::size_t block, RowRange range) {
  RowBlock part = (*rows_)[block];
  const std::size_t first = block * block_rows();
  const std::size_t end = std::min(first + block_rows(), rows());
  if (range.begin <= first && end <= range.end) return part;

  float* shares = masked_shares_.own();
  for (std::size_t i = 0; i < part.rows; ++i) {
    const bool inside = range.begin <= first + i && first + i < range.end;
    shares[i] = inside ? part.weights[i] : 0;
  }
  part.weights = shares;
  return part;
}

double DenseObjective::score(const float* weights, RowRange range, RowTotals totals) {
  const FlushDenormals flush;
  float* scratch = activations_.own();
  const std::size_t end_block = ceil_div(range.end, block_rows());
  double loss = 0;
  for (std::size_t b = range.begin / block_rows(); b < end_block; ++b) {
    const RowBlock block = block_within(b, range);
    loss += kernels_->pass({network_.topology(), block, weights, totals.gradient, scratch});
    if (totals.confusion != nullptr) count_predictions(block, scratch, outputs(), totals.confusion);
    if (totals.odds_histogram != nullptr)
      count_odds(block, scratch, outputs(), totals.odds_histogram);
  }
  return loss;
}

}  // namespace lasius::detail
