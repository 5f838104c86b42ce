#pragma once

#include <array>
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
    return multiply_add(polynomial(x, higher...), x, Floats(c0));
  }
}

struct Fraction {
  Floats above;
  Floats below;

  [[nodiscard]] Floats value() const { return above / below; }
};

/// The values of two fractions, for the price of one division.
inline std::array<Floats, 2> values_of(const Fraction& one, const Fraction& other) {
  const Floats inverse = Floats(1.F) / (one.below * other.below);
  return {one.above * other.below * inverse, other.above * one.below * inverse};
}

/// exp(rate x), to a relative 6e-7, as a fraction: its users divide anyway. With 2^(n + f) for a
/// whole n, 2^f is (f^2 + a f + b) / (f^2 - a f + b), a Pade form refitted for |f| <= 1/2. It
/// saturates at e^-40 and e^40, so a product of two is still normal.
inline Fraction exponential_fraction(const Floats& unbounded, float rate) {
  const Floats a(8.67783884F);
  const Floats b(25.0391067F);
  const Floats x = within(unbounded, 40 / (rate < 0 ? -rate : rate));
  const Floats to_base_two(rate * std::numbers::log2e_v<float>);
  const Floats rounder(0x1.8p23F);  // adding it leaves the nearest integer in the low bits
  const Floats shifted = multiply_add(x, to_base_two, rounder);
  const Floats f = multiply_add(x, to_base_two, rounder - shifted);
  const Floats even = multiply_add(f, f, b);
  return {reinterpret<float>(reinterpret<std::uint32_t>(multiply_add(a, f, even)) +
                             (reinterpret<std::uint32_t>(shifted) << 23)),
          subtract_product(even, a, f)};
}

inline Floats exponential(const Floats& x) { return exponential_fraction(x, 1).value(); }

inline Fraction logistic_fraction(const Floats& x) {
  const auto [above, below] = exponential_fraction(x, -1);
  return {below, above + below};
}

inline Fraction tanh_fraction(const Floats& x) {
  const auto [above, below] = exponential_fraction(x, 2);
  return {above - below, above + below};
}

inline Floats logistic(const Floats& x) { return logistic_fraction(x).value(); }

inline Floats hyperbolic_tangent(const Floats& x) { return tanh_fraction(x).value(); }

/// The natural logarithm of a positive, normal number: with x = m 2^e and m near 1,
/// log x = e log 2 + 2 atanh((m - 1) / (m + 1)).
inline Floats logarithm(const Floats& x) {
  using Integers = Vector<std::int32_t>;
  const Integers bits = reinterpret<std::int32_t>(x);
  const Integers exponent = (bits - Integers(0x3f3504f3)) >> 23;  // the bits of sqrt(1/2)
  const Floats mantissa = reinterpret<float>(bits - (exponent << 23));
  const Floats ratio = (mantissa - 1.F) / (mantissa + 1.F);
  const Floats series = polynomial(ratio * ratio, 2.F, 2.F / 3, 2.F / 5, 2.F / 7);
  return multiply_add(xsimd::to_float(exponent), Floats(std::numbers::ln2_v<float>),
                      ratio * series);
}

}  // namespace lasius::detail::LASIUS_ISA
