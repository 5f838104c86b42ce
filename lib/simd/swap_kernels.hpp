#pragma once

#include <cstddef>

// What the kernels of an assignment's swaps take. Tables have a row for each of `size` items. Their
// rows and the lists are `stride` long, which is a multiple of `widest_doubles`.
namespace lasius::detail {

inline constexpr std::size_t widest_doubles = 8;

/// costs[r][q] += flows[r] by_place[q], and
/// deltas[r][s] -= (flows[r] - flows[s]) (by_item[r] - by_item[s]), at least where r < s.
struct SwapUpdate {
  std::size_t size;
  std::size_t stride;
  const double* flows;
  const double* by_place;
  const double* by_item;
  double* costs;
  double* deltas;
};

/// The search for the least delta of a swap that is not tabu, or that is below the aspiration.
struct SwapScan {
  std::size_t size;
  std::size_t stride;
  const double* deltas;      ///< Infinite unless r < s < size.
  const double* tabu_until;  ///< The first step at which each swap is allowed again.
  double step;
  double aspiration;
};

}  // namespace lasius::detail
