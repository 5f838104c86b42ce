#pragma once

#include <cstdint>

#include "simd/kernels.hpp"
#include "simd/vector.hpp"

// The choice and the evaporation of combinatorial ants.
namespace lasius::detail::LASIUS_ISA {

inline std::size_t spin(const Roulette& job) {
  Floats total(0.F);
  for (std::size_t at = 0; at < job.count; at += lanes) {
    Floats weights = load(job.weights + at);
    if (job.open != nullptr) weights *= gather(job.open, job.options + at);
    const Floats own = running_sums(weights);
    // Sums round differently in each lane, so one without weight must not be picked by its sum.
    xsimd::select(weights > Floats(0.F), own + total, Floats(0.F)).store_aligned(job.scratch + at);
    total += last_lane(own);
  }
  // Just short of the total, so that some sum is above it however it was rounded.
  const Floats target = total * (job.uniform * 0.999998F);
  for (std::size_t at = 0; at < job.count; at += 2 * widest_lanes) {
    std::uint32_t above = 0;
    for (std::size_t lane = 0; lane < 2 * widest_lanes && at + lane < job.count; lane += lanes) {
      above |= lane_bits(load(job.scratch + at + lane) > target) << lane;
    }
    if (above != 0) return at + static_cast<std::size_t>(__builtin_ctz(above));
  }
  return job.count;
}

inline void evaporate(const Evaporation& job) {
  const Floats lowest(job.lowest);
  const Floats highest(job.highest);
  for (std::size_t at = 0; at < job.count; at += lanes) {
    const Floats trails = xsimd::min(xsimd::max(load(job.trails + at) * job.kept, lowest), highest);
    trails.store_aligned(job.trails + at);
    if (job.weights != nullptr) (trails * load(job.appeal + at)).store_aligned(job.weights + at);
  }
}

}  // namespace lasius::detail::LASIUS_ISA
