#pragma once

#include <cmath>
#include <limits>
#include <span>

namespace lasius::detail {

/// How good a solution is. Less is better, and a failure ranks last.
struct Score {
  double value = std::numeric_limits<double>::infinity();

  static Score of(double value) { return std::isnan(value) ? Score{} : Score{value}; }

  [[nodiscard]] bool failed() const { return value == std::numeric_limits<double>::infinity(); }
  bool operator<(const Score& other) const { return value < other.value; }
};

/// A point and what is known of it. The arrays belong to the Archive, and are padded for kernels.
template <class Real>
struct Solution {
  Real* point = nullptr;
  Real* gradient = nullptr;
  Score score{};
  bool scored = false;  ///< Stays false if the search was interrupted before its turn.
  bool wants_gradient = false;
  bool has_gradient = false;
};

template <class Real>
using Batch = std::span<Solution<Real>* const>;

}  // namespace lasius::detail
