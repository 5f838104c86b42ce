#pragma once

#include "simd/lookup_kernels.hpp"
#include "simd/maths.hpp"

// The hidden units of a look-up network.
namespace lasius::detail::LASIUS_ISA {

struct ValueAndSlope {
  Floats value;
  Floats slope;
};

/// x clamp(x / 6 + 1/2, 0, 1) (Howard and others, 2019). It is nearly smooth, and cheap.
inline ValueAndSlope hard_swish(const Floats& x) {
  const Floats ramp = multiply_add(x, Floats(1.F / 6), Floats(0.5F));
  const Floats gate = xsimd::min(xsimd::max(ramp, Floats(0.F)), Floats(1.F));
  return {x * gate, add_where(gate == ramp, gate, ramp - 0.5F)};
}

/// Calls `body` with the unit's function, so that the choice is made outside of its loops.
template <class Body>
void with_row_unit(RowUnit unit, const Body& body) {
  switch (unit) {
    case RowUnit::hard_swish: return body([](const Floats& x) { return hard_swish(x); });
    case RowUnit::relu:
      return body([](const Floats& x) {
        const Floats zero(0.F);
        return ValueAndSlope{xsimd::max(x, zero), add_where(x > zero, zero, Floats(1.F))};
      });
    case RowUnit::tanh:
      return body([](const Floats& x) {
        const Floats y = hyperbolic_tangent(x);
        return ValueAndSlope{y, subtract_product(Floats(1.F), y, y)};
      });
    case RowUnit::logistic:
      return body([](const Floats& x) {
        const Floats y = logistic(x);
        return ValueAndSlope{y, subtract_product(y, y, y)};
      });
  }
}

}  // namespace lasius::detail::LASIUS_ISA
