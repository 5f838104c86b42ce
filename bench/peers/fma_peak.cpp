// Compiled once for each instruction set, like the kernels.
#include <array>

#include "simd/vector.hpp"

namespace lasius::detail::LASIUS_ISA {

/// Runs independent chains of multiply-adds, and returns how many operations that was.
[[gnu::flatten]] double burn(float& sink) {
  constexpr std::size_t chains = 12;
  constexpr int turns = 10'000;
  const Floats factor(0.5F + sink * 1e-20F);
  std::array<Floats, chains> sums;
  unroll<chains>([&](auto c) { sums[c] = Floats(static_cast<float>(c)); });
  for (int turn = 0; turn < turns; ++turn) {
    unroll<chains>([&](auto c) { sums[c] = multiply_add(sums[c], factor, factor); });
  }
  unroll<chains - 1>([&](auto c) { sums[0] += sums[c + 1]; });
  sink = sum_lanes(sums[0]);
  return 2.0 * chains * lanes * turns;
}

}  // namespace lasius::detail::LASIUS_ISA
