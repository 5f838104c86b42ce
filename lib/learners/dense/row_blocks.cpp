#include "learners/dense/row_blocks.hpp"

#include <algorithm>

#include "core/checks.hpp"
#include "core/parallel.hpp"

namespace lasius::detail {

RowBlocks::RowBlocks(const Encoding& encoding, const InputCells& cells, Rows rows)
    : inputs_(width_of(encoding)),
      rows_(rows.size()),
      block_rows_(round_up(ceil_div(rows_, ceil_div(rows_, most_rows)), widest_lanes)),
      stride_(odd_line_stride<float>(block_rows_)) {
  require_memory(static_cast<double>(at(size(), 0) * sizeof(float)), "the encoded rows");
  cells_.resize(at(size(), 0));
  parallel_for(size(), static_cast<double>(rows_ * inputs_), [&](std::size_t block) {
    const std::size_t first = block * block_rows_;
    encode(encoding, cells, rows.subspan(first, std::min(block_rows_, rows_ - first)),
           &cells_[at(block, 0)], stride_);
    std::fill_n(&cells_[at(block, ones_column())], stride_, 1.F);
  });
}

void RowBlocks::set_target(std::size_t place, float target, float weight) {
  const std::size_t block = place / block_rows_;
  cells_[at(block, target_column()) + place % block_rows_] = target;
  cells_[at(block, weight_column()) + place % block_rows_] = weight;
}

RowBlock RowBlocks::operator[](std::size_t block) const {
  return {.inputs = &cells_[at(block, 0)],
          .targets = &cells_[at(block, target_column())],
          .weights = &cells_[at(block, weight_column())],
          .rows = round_up(std::min(block_rows_, rows_ - block * block_rows_), widest_lanes),
          .stride = stride_};
}

}  // namespace lasius::detail
