#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "continuous/solution.hpp"
#include "core/aligned.hpp"
#include "core/checks.hpp"

namespace lasius::detail {

/// The best solutions so far, best first, and the storage of those in flight. An ant is built in a
/// spare slot and joins by pointer, so a generation neither copies a point nor allocates.
template <class Real>
class Archive {
 public:
  struct Sizes {
    std::size_t capacity;
    std::size_t spares;  ///< How many solutions can be in flight while the archive is full.
    std::size_t padded_dimensions;
    bool gradients;
  };

  explicit Archive(const Sizes& sizes) : capacity_(sizes.capacity) {
    const std::size_t stride = odd_line_stride<Real>(sizes.padded_dimensions);
    const std::size_t arrays = sizes.gradients ? 2 : 1;
    require_memory((static_cast<double>(capacity_) + static_cast<double>(sizes.spares)) *
                       static_cast<double>(stride * arrays * sizeof(Real)),
                   "the archive");
    solutions_.resize(capacity_ + sizes.spares);
    storage_.resize(solutions_.size() * stride * arrays);
    members_.reserve(solutions_.size());
    for (std::size_t i = solutions_.size(); i-- > 0;) {
      solutions_[i].point = &storage_[i * stride];
      if (sizes.gradients) solutions_[i].gradient = &storage_[(solutions_.size() + i) * stride];
      spares_.push_back(&solutions_[i]);
    }
  }
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;

  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] std::size_t size() const { return members_.size(); }
  [[nodiscard]] Batch<Real> members() const { return members_; }

  /// A blank solution, to be given back through `offer` or `release`.
  Solution<Real>* acquire() {
    Solution<Real>* solution = spares_.back();
    spares_.pop_back();
    *solution = {.point = solution->point, .gradient = solution->gradient};
    return solution;
  }

  void release(Solution<Real>* solution) { spares_.push_back(solution); }

  /// Ranks a solution behind its equals, and drops the worst if there are then too many.
  void offer(Solution<Real>* solution) {
    members_.insert(
        std::ranges::upper_bound(members_, solution->score, std::less{}, &Solution<Real>::score),
        solution);
    if (members_.size() > capacity_) {
      release(members_.back());
      members_.pop_back();
    }
  }

 private:
  std::size_t capacity_;
  AlignedVector<Real> storage_;
  std::vector<Solution<Real>> solutions_;
  std::vector<Solution<Real>*> members_;
  std::vector<Solution<Real>*> spares_;
};

}  // namespace lasius::detail
