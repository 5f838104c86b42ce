#pragma once

#include <cstdint>

namespace lasius::detail {

/// The output units together with their loss on one row. It stands for its kind.
struct Head {
  enum Kind : std::uint8_t {
    logistic_squared,  ///< Sum of (output - 0/1 target)^2 / 2.
    softmax_entropy,   ///< -log of the target's probability.
    linear_squared,    ///< (output - target)^2 / 2, for one output.
    linear_absolute,   ///< |output - target|, with its corner rounded.
    // Half of each deviance, where the output is the mean's logarithm.
    linear_poisson,
    linear_gamma,
    linear_tweedie,
  };

  constexpr Head(Kind own = linear_squared, float tweedie_power = 0)
      : kind(own), power(tweedie_power) {}
  constexpr operator Kind() const { return kind; }

  Kind kind;
  float power;  ///< Of Tweedie's variance: between 1 and 2.
};

}  // namespace lasius::detail
