#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "data/scaling.hpp"
#include "data/text/times.hpp"

// The cycles of a column of times, which holds seconds since 1970.
namespace lasius::detail {

enum class Cycle : std::uint8_t { day, week, month, year };

inline constexpr std::array all_cycles{Cycle::day, Cycle::week, Cycle::month, Cycle::year};

/// Times are held within this many days of 1970, which are years that <chrono> has.
inline constexpr double farthest_day = 1e7;

/// In days: those of a day, a week, the longest month or the longest year.
double length_of(Cycle cycle);

/// How far into the cycle a time is, from 0 to 1. The longer cycles count whole days, and a week
/// begins on Monday.
double phase_in(Cycle cycle, double seconds);

/// Whether the times go round the cycle, and are fine enough to show it. Otherwise its phase would
/// only repeat the trend, or be noise.
bool shows_cycle(Cycle cycle, std::span<const WeightedValue> times);

}  // namespace lasius::detail
