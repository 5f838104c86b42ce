#pragma once

#include <numbers>

#include "simd/vector.hpp"

// Functions of vectors, cheaper than xsimd's because they need not cover the whole range.
namespace lasius::detail::LASIUS_ISA {

/// c0 + c1 x + c2 x^2 + ...
template <class... Higher>
Floats polynomial(const Floats& x, float c0, Higher... higher) {
  if constexpr (sizeof...(Higher) == 0) {
    return Floats(c0);  // NOLINT(*-braced-init-list): braces would load a whole vector from c0
  } else {
    return xsimd::fma(polynomial(x, higher...), x, Floats(c0));
  }
}

/// 2^x to a relative 3e-7. It saturates at 2^-60 and 2^60, so a product of two is still normal.
inline Floats power_of_two(const Floats& unbounded) {
  const Floats x = xsimd::min(xsimd::max(unbounded, Floats(-60.F)), Floats(60.F));
  const Floats rounder(0x1.8p23F);  // adding it leaves the nearest integer in the low bits
  const Floats shifted = x + rounder;
  const Floats fraction = x - (shifted - rounder);
  const Floats mantissa =
      polynomial(fraction, 1.F, 0.693147F, 0.24022242F, 0.055507336F, 0.009671513F, 0.0013264727F);
  return reinterpret<float>(reinterpret<std::uint32_t>(mantissa) +
                            (reinterpret<std::uint32_t>(shifted) << 23));
}

inline Floats exponential(const Floats& x) {
  return power_of_two(x * std::numbers::log2e_v<float>);
}

inline Floats logistic(const Floats& x) {
  return Floats(1.F) / (power_of_two(x * -std::numbers::log2e_v<float>) + 1.F);
}

inline Floats hyperbolic_tangent(const Floats& x) {
  const Floats growth = power_of_two(x * (2 * std::numbers::log2e_v<float>));
  return (growth - 1.F) / (growth + 1.F);
}

/// The natural logarithm of a positive, normal number: with x = m 2^e and m near 1,
/// log x = e log 2 + 2 atanh((m - 1) / (m + 1)).
inline Floats logarithm(const Floats& x) {
  using Integers = Vector<std::int32_t>;
  const Integers bits = reinterpret<std::int32_t>(x);
  const Integers exponent = (bits - Integers(0x3f3504f3)) >> 23;  // the bits of sqrt(1/2)
  const Floats mantissa = reinterpret<float>(bits - (exponent << 23));
  const Floats ratio = (mantissa - 1.F) / (mantissa + 1.F);
  const Floats series = polynomial(ratio * ratio, 2.F, 2.F / 3, 2.F / 5, 2.F / 7);
  return xsimd::fma(xsimd::to_float(exponent), Floats(std::numbers::ln2_v<float>), ratio * series);
}

}  // namespace lasius::detail::LASIUS_ISA
