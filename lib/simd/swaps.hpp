#pragma once

#include "simd/swap_kernels.hpp"
#include "simd/vector.hpp"

namespace lasius::detail::LASIUS_ISA {

using Doubles = Vector<double>;

/// The column at which the first vector right of the diagonal begins.
inline std::size_t past_diagonal(std::size_t row) {
  return (row + 1) / Doubles::size * Doubles::size;
}

inline void update_swaps(const SwapUpdate& given) {
  const SwapUpdate job = given;  // which stores cannot alias
  for (std::size_t r = 0; r < job.size; ++r) {
    const Doubles flow(job.flows[r]);
    const Doubles distance(job.by_item[r]);
    double* costs = job.costs + r * job.stride;
    double* deltas = job.deltas + r * job.stride;
    for (std::size_t q = 0; q < job.stride; q += Doubles::size)
      multiply_add(flow, load(job.by_place + q), load(costs + q)).store_aligned(costs + q);
    for (std::size_t s = past_diagonal(r); s < job.stride; s += Doubles::size) {
      multiply_add(load(job.flows + s) - flow, distance - load(job.by_item + s), load(deltas + s))
          .store_aligned(deltas + s);
    }
  }
}

inline std::size_t best_swap(const SwapScan& job) {
  const Doubles none(__builtin_huge_val());
  const auto allowed_at = [&](std::size_t place) {
    const Doubles deltas = load(job.deltas + place);
    const Doubles limits = xsimd::select(load(job.tabu_until + place) > Doubles(job.step),
                                         Doubles(job.aspiration), none);
    return xsimd::select(deltas < limits, deltas, none);
  };
  Doubles least = none;
  Doubles best_rows(0.0);
  for (std::size_t r = 0; r < job.size; ++r) {
    Doubles own = none;
    for (std::size_t s = past_diagonal(r); s < job.stride; s += Doubles::size)
      own = xsimd::min(own, allowed_at(r * job.stride + s));
    best_rows = xsimd::select(own < least, Doubles(static_cast<double>(r)), best_rows);
    least = xsimd::min(own, least);
  }

  // Of equal deltas the first wins, however wide the vectors are.
  double delta = none.data[0];
  double row = 0;
  for (std::size_t lane = 0; lane < Doubles::size; ++lane) {
    if (least.data[lane] > delta || (least.data[lane] == delta && best_rows.data[lane] > row))
      continue;
    delta = least.data[lane];
    row = best_rows.data[lane];
  }
  if (delta == none.data[0]) return 0;
  for (std::size_t place = static_cast<std::size_t>(row) * job.stride;; ++place) {
    if (job.deltas[place] == delta && (job.tabu_until[place] <= job.step || delta < job.aspiration))
      return place;
  }
}

}  // namespace lasius::detail::LASIUS_ISA
