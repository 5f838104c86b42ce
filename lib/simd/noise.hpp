#pragma once

#include <array>
#include <numbers>

#include "simd/maths.hpp"

namespace lasius::detail::LASIUS_ISA {

/// Threefry-2x32 with 13 rounds (Salmon, Moraes, Dror and Shaw, 2011), a counter in each lane. It
/// needs no multiplication, and any draw can be made without the ones before it.
inline std::array<Words, 2> threefry(std::uint64_t key, const Words& counter) {
  // The rotations and the parity word are the cipher's own.
  constexpr std::size_t rounds = 13;
  constexpr std::uint32_t key_parity = 0x1bd11bdaU;
  const auto low = static_cast<std::uint32_t>(key);
  const auto high = static_cast<std::uint32_t>(key >> 32U);
  const std::array keys{low, high, low ^ high ^ key_parity};
  Words first = counter + low;
  Words second(high);
  unroll<rounds>([&](auto round) {
    constexpr std::array rotations{13, 15, 26, 6, 17, 29, 16, 24};
    constexpr int rotation = rotations[round % rotations.size()];
    first += second;
    second = rotate_left<rotation>(second) ^ first;
    // The key is injected after every fourth round.
    if constexpr (round % 4 == 3) {
      constexpr auto injection = static_cast<std::uint32_t>(round / 4 + 1);
      first += Words(keys[injection % 3]);
      second += Words(keys[(injection + 1) % 3] + injection);
    }
  });
  return {first, second};
}

/// first + i in lane i.
inline Words counting_from(std::size_t first) {
  alignas(64) static constexpr std::array<std::uint32_t, 16> lane_numbers{
      0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return load(lane_numbers.data()) + static_cast<std::uint32_t>(first);
}

/// The top 24 bits as a number in [0, 1).
inline Floats to_uniform(const Words& bits) {
  return xsimd::to_float(reinterpret<std::int32_t>(bits >> 8)) * 0x1p-24F;
}

/// The standard normal quantile of a draw u from `to_uniform`: sqrt(2) erfinv(x), for x = 2u - 1.
/// erfinv(x) / x is a polynomial in w = -log(1 - x^2), or in the tails in sqrt(w). The coefficients
/// are those of M. Giles, "Approximating the erfinv function" (2011).
inline Floats to_normal(const Floats& uniform) {
  const Floats x = (uniform * 2.F - 1.F) + 0x1p-24F;  // symmetric, and never -1, 0 or 1
  const Floats w = -logarithm((1.F - x) * (1.F + x));
  Floats ratio = polynomial(w - 2.5F, 1.50140941F, 0.246640727F, -0.00417768164F, -0.00125372503F,
                            0.00021858087F, -4.39150654e-06F, -3.5233877e-06F, 3.43273939e-07F,
                            2.81022636e-08F);
  if (const auto in_tail = w >= Floats(5.F); xsimd::any(in_tail)) {
    const Floats tail = polynomial(xsimd::sqrt(w) - 3.F, 2.83297682F, 1.00167406F, 0.00943887047F,
                                   -0.0076224613F, 0.00573950773F, -0.00367342844F, 0.00134934322F,
                                   0.000100950558F, -0.000200214257F);
    ratio = xsimd::select(in_tail, tail, ratio);
  }
  return ratio * x * std::numbers::sqrt2_v<float>;
}

inline void noise(std::uint64_t key, std::size_t first, std::size_t count, float* normal,
                  float* uniform) {
  // Two loops, because each is a long chain: apart, the CPU overlaps several turns of either.
  for (std::size_t i = 0; i < count; i += lanes) {
    const auto bits = threefry(key, counting_from(first + i));
    to_uniform(bits[0]).store_aligned(normal + i);
    to_uniform(bits[1]).store_aligned(uniform + i);
  }
  for (std::size_t i = 0; i < count; i += lanes)
    to_normal(load(normal + i)).store_aligned(normal + i);
}

}  // namespace lasius::detail::LASIUS_ISA
