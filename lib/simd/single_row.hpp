#pragma once

#include <array>

#include "simd/maths.hpp"
#include "simd/row_products.hpp"
#include "simd/row_units.hpp"

// The operations of a program, with vector lanes across the units.
namespace lasius::detail::LASIUS_ISA {

/// A narrow slice keeps several sums for each vector, so that no addition waits for the one before.
template <std::size_t Vectors>
void sum_slice(const RowSum& job, std::size_t column) {
  constexpr std::size_t sums_in_flight = 8;
  constexpr std::size_t chains = Vectors < sums_in_flight ? sums_in_flight / Vectors : 1;
  std::array<std::array<Floats, Vectors>, chains> sums;
  unroll<chains>([&](auto c) {
    unroll<Vectors>(
        [&](auto v) { sums[c][v] = c == 0 ? load(job.start + column + v * lanes) : Floats(0.F); });
  });
  const auto add = [&](auto chain, std::size_t k) {
    const std::size_t picked = job.picks == nullptr ? k : job.picks[k];
    const float* row = job.matrix + picked * job.width + column;
    const Floats share(job.shares[k]);
    unroll<Vectors>([&](auto v) {
      sums[chain][v] = multiply_add(share, load(row + v * lanes), sums[chain][v]);
    });
  };
  std::size_t k = 0;
  for (; k + chains <= job.count; k += chains) unroll<chains>([&](auto c) { add(c, k + c); });
  for (; k < job.count; ++k) add(std::integral_constant<std::size_t, 0>{}, k);
  unroll<Vectors>([&](auto v) {
    Floats total(0.F);
    unroll<chains>([&](auto c) { total += sums[c][v]; });
    total.store_aligned(job.result + column + v * lanes);
  });
}

inline void sum_rows(const RowSum& job) {
  for_each_slice<slice_vectors>(
      job.width, [&](auto vectors, std::size_t column) { sum_slice<vectors>(job, column); });
}

inline void activate_row(RowUnit unit, float* values, std::size_t count) {
  with_row_unit(unit, [&](const auto& function) {
    for (std::size_t at = 0; at < count; at += lanes) {
      function(load(values + at)).value.store_aligned(values + at);
    }
  });
}

inline void softmax_row(float* values, std::size_t count) {
  Floats largest_in_lane = load(values);
  for (std::size_t at = lanes; at < count; at += lanes) {
    largest_in_lane = xsimd::max(largest_in_lane, load(values + at));
  }
  const Floats largest(largest_lane(largest_in_lane));
  Floats totals(0.F);
  for (std::size_t at = 0; at < count; at += lanes) {
    const Floats odds = exponential(load(values + at) - largest);
    odds.store_aligned(values + at);
    totals += odds;
  }
  const Floats scale(1 / sum_lanes(totals));
  for (std::size_t at = 0; at < count; at += lanes) {
    (load(values + at) * scale).store_aligned(values + at);
  }
}

}  // namespace lasius::detail::LASIUS_ISA
