#pragma once

#include <algorithm>
#include <array>

#include "simd/kernels.hpp"
#include "simd/vector.hpp"

// The two matrix products of a dense layer, on columns of rows, in tiles that fill the registers.
namespace lasius::detail::LASIUS_ISA {

/// `combine` keeps tile_units x tile_vectors sums in registers.
inline constexpr std::size_t tile_units = vector_registers == 32 ? 6 : 3;
inline constexpr std::size_t tile_vectors = 4;

/// out[u] = bias[u] + the sum over k of weight(u, k) in[k], where each in and out is a column.
struct Combination {
  const float* weights;
  std::size_t unit_step;  ///< weight(u, k) is weights[u * unit_step + k * term_step].
  std::size_t term_step;
  bool biased;  ///< Whether weight(u, terms) is a bias.
  const float* in;
  std::size_t terms;
  float* out;
  std::size_t units;
  std::size_t rows;
  std::size_t stride;
};

/// The next tile's size when this many are left. The last two tiles share evenly, because a very
/// narrow one has too few sums to keep the CPU busy.
template <std::size_t Most>
std::size_t next_tile(std::size_t left) {
  return left > Most && left < 2 * Most ? (left + 1) / 2 : left;
}

/// Calls body(vectors, row) for each strip of up to `tile_vectors` vectors among these rows.
template <class Body>
void for_strips(std::size_t begin, std::size_t end, const Body& body) {
  for (std::size_t row = begin; row < end; row += tile_vectors * lanes)
    with_constant<tile_vectors>((end - row) / lanes, [&](auto vectors) { body(vectors, row); });
}

template <std::size_t Units, std::size_t Vectors>
void combine_tile(const Combination& job, std::size_t first_unit, std::size_t row) {
  const float* weights = job.weights + first_unit * job.unit_step;
  std::array<std::array<Floats, Vectors>, Units> sums;
  unroll<Units>([&](auto u) {
    const Floats bias(job.biased ? weights[u * job.unit_step + job.terms] : 0.F);
    unroll<Vectors>([&](auto v) { sums[u][v] = bias; });
  });
  const float* column = job.in + row;
  std::size_t left = job.terms;
  do {
    std::array<Floats, Units> weight;
    unroll<Units>([&](auto u) { weight[u] = Floats(weights[u * job.unit_step]); });
    unroll<Vectors>([&](auto v) {
      const Floats in = in_register(load(column + v * lanes));
      unroll<Units>([&](auto u) { sums[u][v] = multiply_add(weight[u], in, sums[u][v]); });
    });
    column += job.stride;
    weights += job.term_step;
  } while (--left > 0);
  float* out = job.out + first_unit * job.stride + row;
  unroll<Units>([&](auto u) {
    unroll<Vectors>([&](auto v) { sums[u][v].store_aligned(out + u * job.stride + v * lanes); });
  });
}

[[gnu::flatten, gnu::noinline]] static void combine(const Combination& given) {
  const Combination job = given;  // which stores cannot alias
  for_strips(0, job.rows, [&](auto vectors, std::size_t row) {
    for (std::size_t unit = 0; unit < job.units;) {
      with_constant<tile_units>(next_tile<tile_units>(job.units - unit), [&](auto units) {
        combine_tile<units, decltype(vectors)::value>(job, unit, row);
        unit += units;
      });
    }
  });
}

/// `correlate` keeps dot_units x dot_terms sums in registers.
inline constexpr std::size_t dot_units = 4;
inline constexpr std::size_t dot_terms = vector_registers == 32 ? 4 : 3;

template <std::size_t Units, std::size_t Terms>
void correlate_tile(const Correlation& job, std::size_t first_unit, std::size_t first_term) {
  constexpr std::size_t groups = (Units * Terms + lanes - 1) / lanes;
  std::array<Floats, groups * lanes> sums;
  unroll<groups * lanes>([&](auto i) { sums[i] = Floats(0.F); });
  const float* deltas = job.deltas + first_unit * job.stride;
  const float* columns = job.in + first_term * job.stride;
  std::size_t row = 0;
  do {
    std::array<Floats, Terms> in;
    unroll<Terms>([&](auto k) { in[k] = load(columns + k * job.stride + row); });
    unroll<Units>([&](auto u) {
      const Floats delta = in_register(load(deltas + u * job.stride + row));
      unroll<Terms>(
          [&](auto k) { sums[u * Terms + k] = multiply_add(delta, in[k], sums[u * Terms + k]); });
    });
    row += lanes;
  } while (row < job.rows);

  alignas(64) std::array<float, groups * lanes> totals;
  unroll<groups>([&](auto g) { sum_each(&sums[g * lanes]).store_aligned(&totals[g * lanes]); });
  float* gradient = job.gradient + first_unit * job.terms + first_term;
  unroll<Units>([&](auto u) {
    unroll<Terms>([&](auto k) { gradient[u * job.terms + k] += totals[u * Terms + k]; });
  });
}

[[gnu::flatten, gnu::noinline]] static void correlate(const Correlation& given) {
  const Correlation job = given;
  for (std::size_t unit = 0; unit < job.units;) {
    with_constant<dot_units>(next_tile<dot_units>(job.units - unit), [&](auto units) {
      for (std::size_t term = 0; term < job.terms;) {
        with_constant<dot_terms>(next_tile<dot_terms>(job.terms - term), [&](auto terms) {
          correlate_tile<decltype(units)::value, terms>(job, unit, term);
          term += terms;
        });
      }
      unit += units;
    });
  }
}

}  // namespace lasius::detail::LASIUS_ISA
