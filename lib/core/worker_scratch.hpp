#pragma once

#include <algorithm>
#include <cstddef>

#include "core/aligned.hpp"
#include "core/parallel.hpp"

namespace lasius::detail {

/// Working memory for each thread of the enclosing Workers, for tasks that start no loops.
template <class T>
class WorkerScratch {
 public:
  /// Call it before the loop.
  void reserve(std::size_t count) {
    stride_ = std::max(stride_, odd_line_stride<T>(count));
    cells_.resize(stride_ * worker_count());
  }

  /// The calling thread's part.
  T* own() { return cells_.data() + stride_ * worker_index(); }

 private:
  std::size_t stride_ = 0;
  AlignedVector<T> cells_;
};

}  // namespace lasius::detail
