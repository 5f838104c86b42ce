#pragma once

#include <array>
#include <cstdint>

#include "simd/kernels.hpp"
#include "simd/vector.hpp"

// The choice and the evaporation of combinatorial ants.
namespace lasius::detail::LASIUS_ISA {

// Roulette-wheel selection. The wheel's sectors are ordered by lane, and within a lane by vector.
// Each lane can then keep its own running sum, and only the lanes' totals are summed sideways.

/// Leaves the lanes' running sums in the scratch, and returns their totals.
inline Floats sum_sectors(const Roulette& job) {
  constexpr std::size_t few = 4;  // what the usual 20 candidates leave for the last vector
  const auto [weights, count, scratch, options, allowed, uniform] = job;
  Floats lane_totals(0.F);
  for (std::size_t at = 0; at < count; at += lanes) {
    Floats sectors = load(weights + at);
    if (allowed != nullptr) {
      const int* next = options + at;
      // NOLINTNEXTLINE(misc-redundant-expression): the narrowest vectors have just so many lanes
      sectors *= count - at <= few ? gather<few>(allowed, next) : gather(allowed, next);
    }
    lane_totals += sectors;
    lane_totals.store_aligned(scratch + at);
  }
  return lane_totals;
}

inline std::size_t find_sector(const Roulette& job, const Floats& lane_totals,
                               const Floats& lane_ends) {
  // Find the lane. However the sums were rounded, a target that is this much smaller stays below
  // them, and so meets an option with weight.
  constexpr float just_below_one = 0.999998F;
  const Floats target = last_lane(lane_ends) * (job.uniform * just_below_one);
  const std::uint32_t reached =
      lane_bits(lane_ends > target) & lane_bits(lane_totals > Floats(0.F));
  const auto lane = static_cast<std::size_t>(__builtin_ctz(reached | 1U << lanes));

  // Find the vector, by counting the lane's running sums that the target passes.
  const Floats into_lane = target - lane_ends + lane_totals;
  const Floats lane_target =
      xsimd::max(xsimd::min(into_lane, lane_totals * just_below_one), Floats(0.F));
  std::size_t passed = 0;
  for (std::size_t at = 0; at + lanes < job.count; at += lanes)
    passed += (lane_bits(load(job.scratch + at) <= lane_target) >> lane) & 1U;
  return reached == 0 ? job.count : passed * lanes + lane;
}

inline std::size_t spin(const Roulette& job) {
  const Floats lane_totals = sum_sectors(job);
  return find_sector(job, lane_totals, running_sums(lane_totals));
}

/// Each stage is a long chain of operations. Apart, the CPU overlaps several wheels in any of them.
inline void spin_all(const Roulette* wheels, std::size_t count, std::size_t* picks) {
  std::array<Floats, widest_lanes> lane_totals;
  std::array<Floats, widest_lanes> lane_ends;
  for (std::size_t w = 0; w < count; ++w) lane_totals[w] = sum_sectors(wheels[w]);
  for (std::size_t w = 0; w < count; ++w) lane_ends[w] = running_sums(lane_totals[w]);
  for (std::size_t w = 0; w < count; ++w)
    picks[w] = find_sector(wheels[w], lane_totals[w], lane_ends[w]);
}

/// Each lane keeps its least squared distance, and the number of the vector that had it.
inline std::size_t nearest(const NearestQuery& job) {
  Floats least(__builtin_inff());
  Words best_vector(0U);
  Words vector(0U);
  for (std::size_t at = 0; at < job.count; at += lanes, vector += Words(1U)) {
    const Floats x = load(job.x + at) - job.from_x;
    const Floats y = load(job.y + at) - job.from_y;
    const Floats z = load(job.z + at) - job.from_z;
    const Floats squared = multiply_add(x, x, multiply_add(y, y, z * z));
    best_vector = reinterpret<std::uint32_t>(xsimd::select(
        squared < least, reinterpret<float>(vector), reinterpret<float>(best_vector)));
    least = xsimd::min(least, squared);
  }
  std::size_t lane = 0;
  for (std::size_t other = 1; other < lanes; ++other)
    lane = least.get(other) < least.get(lane) ? other : lane;
  return best_vector.get(lane) * lanes + lane;
}

inline void evaporate(const Evaporation& job) {
  const Floats lowest(job.lowest);
  const Floats highest(job.highest);
  for (std::size_t at = 0; at < job.count; at += lanes) {
    const Floats evaporated = load(job.trails + at) * job.kept;
    const Floats trails = xsimd::min(xsimd::max(evaporated, lowest), highest);
    trails.store_aligned(job.trails + at);
    if (job.weights != nullptr)
      (trails * load(job.heuristics + at)).store_aligned(job.weights + at);
  }
}

}  // namespace lasius::detail::LASIUS_ISA
