#pragma once

#include <cstddef>

#include "core/random.hpp"
#include "simd/kernels.hpp"

namespace lasius::detail {

/// The pseudo-random-proportional rule: the heaviest option with chance `greed`, and else one drawn
/// by weight. Returns `wheel.count` if none has any weight.
inline std::size_t pick(const Kernels& kernels, Roulette wheel, double greed, Random& random) {
  if (greed == 0 || random.uniform() >= greed) {
    wheel.uniform = static_cast<float>(random.uniform());
    return kernels.spin(wheel);
  }
  std::size_t best = wheel.count;
  float heaviest = 0;
  for (std::size_t i = 0; i < wheel.count; ++i) {
    const float weight =
        wheel.weights[i] * (wheel.open != nullptr ? wheel.open[wheel.options[i]] : 1);
    if (weight > heaviest) {
      heaviest = weight;
      best = i;
    }
  }
  return best;
}

}  // namespace lasius::detail
