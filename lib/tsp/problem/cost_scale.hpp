#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "lasius/tsp.hpp"

namespace lasius::detail {

/// Searches add whole numbers, so that no rounding can make a loop of moves seem to gain.
using Length = std::int64_t;

/// Turns a problem's costs into lengths. Ordinary costs are multiplied by one factor. Prohibitive
/// ones, such as 1e15 for a forbidden edge, have no say in that factor: they keep their order in a
/// band of their own, above any sum of ordinary lengths.
class CostScale {
 public:
  static constexpr Length prohibitive = Length{1} << 45U;  ///< The start of that band.
  static constexpr Length missing = Length{1} << 48U;      ///< A missing edge's length.

  CostScale(const Tsp& problem, std::size_t cities);

  [[nodiscard]] double factor() const { return factor_; }
  [[nodiscard]] Length length_of(double cost) const;

  [[nodiscard]] bool is_ordinary(double cost) const { return std::abs(cost) <= ordinary_limit_; }
  /// A finite stand-in for a cost that is not ordinary. It outweighs a tour of ordinary edges, but
  /// is not so large that a sum loses their digits.
  [[nodiscard]] double penalty_for(double cost) const;

 private:
  void set_prohibitive_apart(const Tsp& problem, std::size_t cities);

  double factor_ = 1;
  double ordinary_limit_ = 1e200;  ///< Beyond any cost that a problem may have.
  double proportional_limit_ = 1;  ///< Within the band, lengths grow by the logarithm from here.
  double tour_bound_ = 1;          ///< More than any two tours of ordinary edges differ by.
};

}  // namespace lasius::detail
