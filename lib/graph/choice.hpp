// The pseudo-random-proportional rule of Dorigo and Gambardella, "Ant colony system: a cooperative
// learning approach to the traveling salesman problem" (1997). Each allowed option i has the weight
//
//   w_i = tau_i^alpha eta_i^beta,                                                             (1)
//
// from its trail tau and its heuristic eta. With probability q0 an ant takes the largest weight.
// Otherwise it draws an option by Ant System's random-proportional rule:
//
//   p_i = w_i / (the sum of all allowed weights).                                             (2)
#pragma once

#include <cstddef>
#include <optional>

#include "core/random.hpp"
#include "simd/kernels.hpp"

namespace lasius::detail {

/// Returns `wheel.count` if no option has any weight.
inline std::size_t heaviest_option(const Roulette& wheel) {
  std::size_t best = wheel.count;
  float heaviest = 0;
  for (std::size_t i = 0; i < wheel.count; ++i) {
    const float allowed = wheel.allowed != nullptr ? wheel.allowed[wheel.options[i]] : 1;
    const float weight = wheel.weights[i] * allowed;
    if (weight > heaviest) {
      heaviest = weight;
      best = i;
    }
  }
  return best;
}

/// `greed` is q0. It sets `wheel.uniform`, since a copy of a new wheel would stall the CPU. Returns
/// `wheel.count` if no option has any weight.
inline std::size_t choose_option(const Kernels& kernels, Roulette& wheel, double greed,
                                 Random& random, std::optional<float> uniform = {}) {
  if (greed != 0 && random.uniform() < greed) return heaviest_option(wheel);
  wheel.uniform = uniform ? *uniform : static_cast<float>(random.uniform());
  return kernels.spin(wheel);  // Eq. 2
}

}  // namespace lasius::detail
