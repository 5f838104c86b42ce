#pragma once

#include <algorithm>
#include <array>

#include "simd/kernels.hpp"
#include "simd/vector.hpp"

// Matrices whose rows are whole vectors.
namespace lasius::detail::LASIUS_ISA {

/// Cuts a row into slices of at most `MostVectors`, and calls `body` with each one's count of
/// vectors, as a constant, and its first column.
template <std::size_t MostVectors, class Body>
void for_each_slice(std::size_t width, const Body& body) {
  constexpr std::size_t least_vectors = std::min(widest_lanes / lanes, MostVectors);
  for (std::size_t column = 0; column < width; column += MostVectors * lanes) {
    const std::size_t parts = (width - column) / (least_vectors * lanes);
    with_constant<MostVectors / least_vectors>(parts, [&](auto count) {
      body(std::integral_constant<std::size_t, count * least_vectors>{}, column);
    });
  }
}

/// A slice of this many vectors stays in registers, with room to spare.
inline constexpr std::size_t slice_vectors = lanes == widest_lanes ? 4 : 8;

template <std::size_t Rows, std::size_t Vectors>
void multiply_tile(const RowProduct& product, std::size_t row, std::size_t column) {
  std::array<std::array<Floats, Vectors>, Rows> sums;
  unroll<Vectors>([&](auto v) {
    const Floats start =
        product.start == nullptr ? Floats(0.F) : load(product.start + column + v * lanes);
    unroll<Rows>([&](auto r) { sums[r][v] = start; });
  });
  const float* left = product.left + row * product.left_row_step;
  const float* right = product.right + column;
  for (std::size_t k = 0; k < product.inner; ++k) {
    std::array<Floats, Vectors> terms;
    unroll<Vectors>([&](auto v) { terms[v] = in_register(load(right + v * lanes)); });
    unroll<Rows>([&](auto r) {
      const Floats factor(left[r * product.left_row_step]);
      unroll<Vectors>([&](auto v) { sums[r][v] = multiply_add(factor, terms[v], sums[r][v]); });
    });
    left += product.left_inner_step;
    right += product.width;
  }
  unroll<Rows>([&](auto r) {
    float* result = product.result + (row + r) * product.width + column;
    unroll<Vectors>([&](auto v) {
      if (product.multiplies_result) sums[r][v] *= load(result + v * lanes);
      sums[r][v].store_aligned(result + v * lanes);
    });
  });
}

inline void multiply(const RowProduct& product) {
  // The sums take up to half of the registers, so a narrow slice has a taller tile.
  constexpr std::size_t sums = vector_registers / 2;
  constexpr std::size_t fewest_tile_rows = 4;
  constexpr std::size_t most_tile_rows = 8;
  for_each_slice<sums / fewest_tile_rows>(product.width, [&](auto vectors, std::size_t column) {
    constexpr std::size_t tile_rows =
        vectors * most_tile_rows <= sums ? most_tile_rows : fewest_tile_rows;
    std::size_t row = 0;
    for (; row + tile_rows <= product.rows; row += tile_rows) {
      multiply_tile<tile_rows, vectors>(product, row, column);
    }
    for (; row < product.rows; ++row) multiply_tile<1, vectors>(product, row, column);
  });
}

}  // namespace lasius::detail::LASIUS_ISA
