// Solution construction in ACO_R (Socha and Dorigo, "Ant colony optimization for continuous
// domains", 2008) and ACO_Rg (Abdelbar and Salama, "ACO_Rg: A Gradient-Guided ACO Algorithm for
// Neural Network Learning"). The equation numbers are those of the second paper.
//
// An ant samples each dimension around its guide, which is one of the archive's R members. With x
// the guide's value, s_r the value of member r, and z a standard normal draw, a plain step gives
//
//   x + z sigma,                                                                             (11)
//   sigma = xi (the sum over r of |s_r - x|) / (R - 1).                                      (12)
//
// A guided step goes downhill, in the direction d = -sign(gradient):
//
//   S = the members for which s_r - x has the sign d,                                        (17)
//   sigma = xi (the sum over S of |s_r - x|) / |S|,                                          (19)
//   x + d |z| sigma,                                                                     (20, 21)
//   with sigma raised to at least floor |x|.                                             (23, 24)
//
// All sums over the archive follow from T = the sum of s_r, and U = the sum of max(s_r, x):
//
//   the distances to the members above x sum to U - R x, and to those below x to U - T.
//
// T serves every guide, and U every ant of one guide. Values are measured from the first member,
// so that these differences lose no more precision as the archive contracts.
//
// Vector lanes run across dimensions. A tile is the part of every member that is copied to one
// place, and a strip is the part of a tile whose sums fit in the registers.
#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include "simd/kernels.hpp"
#include "simd/noise.hpp"

namespace lasius::detail::LASIUS_ISA {

inline constexpr std::size_t strip_vectors = 4;

/// One tile of the archive, measured from its first member.
template <class Real>
struct ArchiveTile {
  using Reals = Vector<Real>;
  static constexpr std::size_t size = ant_tile<Real>;
  static constexpr std::size_t width = Reals::size;

  /// The members lie pages apart: too many for the first-level TLB, and too far for the CPU to
  /// foresee, so the tile that begins at `next` is fetched ahead.
  ArchiveTile(const Construction<Real>& job, std::size_t first, std::size_t next, Real* scratch)
      : origin(job.archive[0] + first), members(scratch) {
    constexpr std::size_t line_values = 64 / sizeof(Real);
    const std::size_t count = job.archive_size;
    const Real* const* archive = job.archive;
    for (std::size_t at = 0; at < size; at += strip_vectors * width) {
      std::array<Reals, strip_vectors> zero;
      std::array<Reals, strip_vectors> total;
      unroll<strip_vectors>([&](auto v) {
        zero[v] = load(origin + at + v * width);
        total[v] = Reals(0);
      });
      for (std::size_t r = 0; r < count; ++r) {
        const Real* member = archive[r] + at;
        unroll<strip_vectors>([&](auto v) {
          const Reals value = load(member + first + v * width) - zero[v];
          value.store_aligned(scratch + r * size + at + v * width);
          total[v] += value;
        });
        unroll<strip_vectors * width / line_values>([&](auto line) {
          __builtin_prefetch(member + next + line * line_values, /*rw=*/0, /*locality=*/2);
        });
      }
      unroll<strip_vectors>([&](auto v) { total[v].store_aligned(&totals[at + v * width]); });
    }
  }

  const Real* origin;
  const Real* members;                        ///< A tile of each.
  alignas(64) std::array<Real, size> totals;  ///< T
};

/// The deviations of one guide's steps in one tile.
template <class Real>
struct Deviations {
  using Reals = Vector<Real>;
  using Strip = std::array<Reals, strip_vectors>;
  static constexpr std::size_t size = ant_tile<Real>;
  static constexpr std::size_t width = Reals::size;

  /// `guide` and `gradient` begin at the tile. Only a guided pass counts members.
  template <bool Guided>
  void measure(const Construction<Real>& job, const ArchiveTile<Real>& tile, const Real* guide,
               const Real* gradient) {
    const std::size_t count = job.archive_size;
    const Reals members(static_cast<Real>(count));
    const Reals zero(0);
    for (std::size_t first = 0; first < size; first += strip_vectors * width) {
      Strip x;
      Strip divide;  // between the members above and the others
      Strip maxima;  // U
      std::array<Tally<Real>, strip_vectors> above;
      unroll<strip_vectors>([&](auto v) {
        const std::size_t at = first + v * width;
        x[v] = load(guide + at) - load(tile.origin + at);
        maxima[v] = zero;
        // A member that ties is on neither side, so it is counted with the side that is not wanted.
        if constexpr (Guided)
          divide[v] = xsimd::select(load(gradient + at) > zero, just_below(x[v]), x[v]);
      });
      const Real* member = tile.members + first;
      for (std::size_t r = 0; r < count; ++r, member += size) {
        unroll<strip_vectors>([&](auto v) {
          const Reals value = load(member + v * width);
          maxima[v] += xsimd::max(x[v], value);
          if constexpr (Guided) above[v].add(divide[v] < value);
        });
      }
      unroll<strip_vectors>([&](auto v) {
        const std::size_t at = first + v * width;
        const Reals upward = xsimd::max(maxima[v] - members * x[v], zero);
        const Reals downward = xsimd::max(maxima[v] - load(&tile.totals[at]), zero);
        const Real plain_factor = job.spread / static_cast<Real>(count - 1);
        ((upward + downward) * plain_factor).store_aligned(&plain[at]);  // Eq. 12
        if constexpr (Guided) {
          const auto goes_down = load(gradient + at) > zero;
          const Reals count_above = above[v].counts();
          const Reals set_size = xsimd::select(goes_down, members - count_above, count_above);
          const Reals distances = xsimd::select(goes_down, downward, upward);
          const Reals mean = distances / xsimd::max(set_size, Reals(1));
          const Reals one_sided = add_where(set_size > zero, zero, mean * job.spread);  // Eq. 19
          const Reals least = xsimd::abs(load(guide + at)) * job.step_floor;            // Eq. 24
          const Reals length = xsimd::max(one_sided, least);
          xsimd::select(goes_down, -length, length).store_aligned(&downhill[at]);
        }
      });
    }
  }

  /// Never a denormal number, which a thread may treat as 0.
  static Reals just_below(const Reals& x) {
    using Limits = std::numeric_limits<Real>;
    return x - xsimd::max(xsimd::abs(x) * Limits::epsilon(), Reals(Limits::min()));
  }

  alignas(64) std::array<Real, size> plain;
  alignas(64) std::array<Real, size> downhill;  ///< d sigma
};

/// Builds one tile of an ant. A guided ant takes a plain step with probability `plain_share`, or
/// where its gradient is not finite. A value outside the box goes to the bound that it crossed.
template <class Real>
void take_steps(const Construction<Real>& job, const AntPlan<Real>& ant, std::size_t first,
                const Deviations<Real>& deviations) {
  using Reals = Vector<Real>;
  constexpr std::size_t tile = ant_tile<Real>;
  // A tile of normal draws and then one of uniform draws, as drawn and as `Real`.
  alignas(64) std::array<float, 2 * tile> drawn;
  alignas(64) std::array<Real, 2 * tile> draws;
  noise(ant.noise_key, first, tile, drawn.data(), drawn.data() + tile);
  std::copy(drawn.begin(), drawn.end(), draws.begin());

  for (std::size_t at = 0; at < tile; at += Reals::size) {
    const std::size_t dimension = first + at;
    const Reals z = load(&draws[at]);
    Reals step = z * load(&deviations.plain[at]);  // Eq. 11
    if (ant.gradient != nullptr) {
      const Reals slope = xsimd::abs(load(ant.gradient + dimension));
      const auto is_chosen = load(&draws[tile + at]) >= Reals(job.plain_share);
      const auto is_finite = slope <= Reals(std::numeric_limits<Real>::max());
      const Reals guided = xsimd::abs(z) * load(&deviations.downhill[at]);  // Eq. 21
      const Reals unless_flat = add_where(slope > Reals(0), Reals(0), guided);
      step = xsimd::select(is_chosen & is_finite, unless_flat, step);
    }
    const Reals above_lower =
        xsimd::max(load(ant.guide + dimension) + step, load(job.lower + dimension));
    xsimd::min(above_lower, load(job.upper + dimension)).store_aligned(ant.point + dimension);
  }
}

/// All ants take a tile before the next tile, so the archive is fetched once a generation.
template <class Real>
void build_ants(const Construction<Real>& job, std::size_t begin, std::size_t end, Real* scratch) {
  constexpr std::size_t size = ant_tile<Real>;
  Deviations<Real> deviations;
  for (std::size_t first = begin; first < end; first += size) {
    const ArchiveTile<Real> tile(job, first, std::min(first + size, end - size), scratch);
    for (std::size_t a = 0; a < job.ant_count; ++a) {
      const AntPlan<Real>& ant = job.ants[a];
      const bool has_new_guide = a == 0 || ant.guide != job.ants[a - 1].guide;
      if (has_new_guide && ant.gradient != nullptr) {
        deviations.template measure<true>(job, tile, ant.guide + first, ant.gradient + first);
      } else if (has_new_guide) {
        deviations.template measure<false>(job, tile, ant.guide + first, nullptr);
      }
      take_steps(job, ant, first, deviations);
    }
  }
}

}  // namespace lasius::detail::LASIUS_ISA
