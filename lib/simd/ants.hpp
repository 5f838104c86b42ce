#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include "simd/kernels.hpp"
#include "simd/noise.hpp"

// The steps of ACO_R and ACO_Rg. Equation numbers are Abdelbar and Salama's.
namespace lasius::detail::LASIUS_ISA {

/// Vectors of dimensions that share one walk over the archive. Each takes five registers.
inline constexpr std::size_t strip_vectors = vector_registers / 8;

template <class Real>
using Strip = std::array<Vector<Real>, strip_vectors>;

/// One ant's work on one strip of dimensions.
template <class Real>
struct Step {
  const Construction<Real>& job;
  const AntPlan<Real>& ant;
  std::size_t first;    ///< The strip's first dimension.
  const Real* members;  ///< The strip of each member, a tile apart.
  const Real* normal;
  const Real* uniform;

  using Reals = Vector<Real>;
  static constexpr std::size_t width = Reals::size;

  Reals part(const Real* array, std::size_t v) const { return load(array + first + v * width); }

  /// Eq. 12: the deviation is `spread` times the mean distance to the other members.
  [[nodiscard]] Reals plain_deviation(const Reals& distance_sum) const {
    return distance_sum * (job.spread / static_cast<Real>(job.archive_size - 1));
  }

  /// Eq. 11. A value outside the box goes to the bound that it crossed.
  void move(std::size_t v, const Reals& draw, const Reals& deviation) const {
    const Reals value = multiply_add(draw, deviation, part(ant.guide, v));
    xsimd::min(xsimd::max(value, part(job.lower, v)), part(job.upper, v))
        .store_aligned(ant.point + first + v * width);
  }

  void plain() const {
    Strip<Real> guide;
    Strip<Real> sum;
    unroll<strip_vectors>([&](auto v) {
      guide[v] = part(ant.guide, v);
      sum[v] = Reals(0);
    });
    for (std::size_t r = 0; r < job.archive_size; ++r) {
      const Real* member = members + r * ant_tile<Real>;
      unroll<strip_vectors>(
          [&](auto v) { sum[v] += xsimd::abs(load(member + v * width) - guide[v]); });
    }
    unroll<strip_vectors>(
        [&](auto v) { move(v, load(normal + v * width), plain_deviation(sum[v])); });
  }

  [[nodiscard]] auto is_guided(std::size_t v) const {
    return (load(uniform + v * width) >= Reals(job.plain_share)) &
           (xsimd::abs(part(ant.gradient, v)) <= Reals(std::numeric_limits<Real>::max()));
  }

  /// Eq. 17-24. One walk serves both kinds of lane: a member's offset is signed so that downhill is
  /// positive, plain lanes drop that sign, and the positive offsets are summed and counted.
  void guided() const {
    const Reals zero(0);
    const Reals one(1);
    Strip<Real> downhill;
    Strip<Real> origin;
    Strip<Real> dropped_sign;
    Strip<Real> sum;
    Strip<Real> count;
    unroll<strip_vectors>([&](auto v) {
      downhill[v] = xsimd::select(part(ant.gradient, v) > zero, -one, one);
      origin[v] = -downhill[v] * part(ant.guide, v);
      dropped_sign[v] = xsimd::select(is_guided(v), zero, Reals(-Real{0}));
      sum[v] = count[v] = zero;
    });
    for (std::size_t r = 0; r < job.archive_size; ++r) {
      const Real* member = members + r * ant_tile<Real>;
      unroll<strip_vectors>([&](auto v) {
        const Reals offset =
            multiply_add(downhill[v], load(member + v * width), origin[v]) & ~dropped_sign[v];
        const auto ahead = offset > zero;
        sum[v] = add_where(ahead, sum[v], offset);
        count[v] = add_where(ahead, count[v], one);
      });
    }
    unroll<strip_vectors>([&](auto v) {
      const Reals z = load(normal + v * width);
      const Reals draw =
          xsimd::select(part(ant.gradient, v) == zero, zero, downhill[v] * xsimd::abs(z));
      const Reals deviation = xsimd::max(sum[v] * job.spread / xsimd::max(count[v], one),
                                         xsimd::abs(origin[v]) * job.step_floor);
      move(v, xsimd::select(is_guided(v), draw, z),
           xsimd::select(is_guided(v), deviation, plain_deviation(sum[v])));
    });
  }
};

/// Copies one tile of every member into one place. The members lie pages apart: too many for the
/// first-level TLB, and too far for the CPU to foresee, so the next tile is fetched ahead.
template <class Real>
void gather_tile(const Construction<Real>& job, std::size_t first, std::size_t next,
                 Real* gathered) {
  constexpr std::size_t tile = ant_tile<Real>;
  constexpr std::size_t width = Vector<Real>::size;
  for (std::size_t r = 0; r < job.archive_size; ++r) {
    const Real* member = job.archive[r];
    unroll<tile / width>([&](auto v) {
      load(member + first + v * width).store_aligned(gathered + r * tile + v * width);
    });
    unroll<4>([&](auto line) { __builtin_prefetch(member + next + line * tile / 4, 0, 2); });
  }
}

/// All ants take a tile before the next tile, so the archive is fetched once a generation.
template <class Real>
void build_ants(const Construction<Real>& job, std::size_t begin, std::size_t end, Real* scratch) {
  constexpr std::size_t tile = ant_tile<Real>;
  alignas(64) std::array<float, 2 * tile> draws;
  alignas(64) std::array<Real, 2 * tile> widened;
  for (std::size_t first = begin; first < end; first += tile) {
    gather_tile(job, first, std::min(first + tile, end - tile), scratch);
    for (std::size_t a = 0; a < job.ant_count; ++a) {
      const AntPlan<Real>& ant = job.ants[a];
      noise(ant.noise_key, first, tile, draws.data(), draws.data() + tile);
      std::copy(draws.begin(), draws.end(), widened.begin());
      for (std::size_t at = 0; at < tile; at += strip_vectors * Vector<Real>::size) {
        const Step<Real> step{job,          ant,          first + at,
                              scratch + at, &widened[at], &widened[tile + at]};
        if (ant.gradient != nullptr) {
          step.guided();
        } else {
          step.plain();
        }
      }
    }
  }
}

}  // namespace lasius::detail::LASIUS_ISA
