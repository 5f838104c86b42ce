#pragma once

#include <cstddef>
#include <cstdint>

#include "boosting/split.hpp"

namespace lasius::bench {

inline constexpr std::size_t noise_columns = 100;

/// Copies a split, with columns of noise before its own. Their names begin with "noise".
void add_noise(const Split& clean, std::uint64_t seed, const Split& noisy);

/// 500 rows by 2,000 normal columns. The class is the sign of the sum of 20 of them, and of noise.
void write_wide_table(const Split& split);

}  // namespace lasius::bench
