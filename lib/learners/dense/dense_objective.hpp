#pragma once

#include <cstddef>

#include "core/worker_scratch.hpp"
#include "learners/dense/network.hpp"
#include "learners/dense/row_blocks.hpp"
#include "learners/dense/row_objective.hpp"
#include "simd/dispatch.hpp"

namespace lasius::detail {

/// The loss of a network of dense layers on encoded rows. Make and use it inside one Workers::run.
class DenseObjective final : public RowObjective {
 public:
  /// `rows` must outlive it.
  DenseObjective(Network network, const RowBlocks& rows,
                 const Kernels& kernels = detail::kernels());

  [[nodiscard]] std::size_t rows() const override { return rows_->rows(); }
  [[nodiscard]] std::size_t weight_count() const override { return network_.weight_count(); }
  [[nodiscard]] std::size_t outputs() const override { return network_.outputs(); }
  [[nodiscard]] std::size_t block_rows() const override { return rows_->block_rows(); }

  double score(const float* weights, RowRange range, RowTotals totals) override;

 private:
  /// The block, in which the rows outside the range have no share of the loss.
  RowBlock block_within(std::size_t block, RowRange range);

  Network network_;
  const RowBlocks* rows_;
  const Kernels* kernels_;
  WorkerScratch<float> activations_;
  WorkerScratch<float> masked_shares_;
};

}  // namespace lasius::detail
