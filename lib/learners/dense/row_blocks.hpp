#pragma once

#include <cstddef>
#include <span>

#include "core/aligned.hpp"
#include "learners/dense/encoding.hpp"
#include "simd/kernels.hpp"

namespace lasius::detail {

/// Encoded rows in the kernels' layout. How they are cut into blocks depends on their number alone.
class RowBlocks {
 public:
  /// Enough rows to pay for summing across lanes, and few enough to stay in the second-level cache.
  static constexpr std::size_t most_rows = 256;

  /// Targets and weights start at 0.
  RowBlocks(const Encoding& encoding, const InputCells& cells, Rows rows);

  /// Sets what the row at this place in `rows` should give, and its share of the loss.
  void set_target(std::size_t place, float target, float weight);

  [[nodiscard]] std::size_t size() const { return ceil_div(rows_, block_rows_); }
  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t block_rows() const { return block_rows_; }
  [[nodiscard]] std::size_t stride() const { return stride_; }
  [[nodiscard]] RowBlock operator[](std::size_t block) const;

 private:
  /// Where a column starts. The inputs are followed by ones, the targets and the weights.
  [[nodiscard]] std::size_t at(std::size_t block, std::size_t column) const {
    return (block * columns() + column) * stride_;
  }
  [[nodiscard]] std::size_t ones_column() const { return inputs_; }
  [[nodiscard]] std::size_t target_column() const { return inputs_ + 1; }
  [[nodiscard]] std::size_t weight_column() const { return inputs_ + 2; }
  [[nodiscard]] std::size_t columns() const { return weight_column() + 1; }

  std::size_t inputs_;
  std::size_t rows_;
  std::size_t block_rows_;
  std::size_t stride_;
  AlignedVector<float> cells_;
};

}  // namespace lasius::detail
