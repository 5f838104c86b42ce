#pragma once

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>
#include <string>

namespace lasius {

inline constexpr double seconds_a_day = 86'400;

/// Seconds since 1970, to the minute.
inline std::string time_text(double seconds) {
  constexpr double farthest = 1e14;  // within the years that the C library has
  const auto time = static_cast<std::time_t>(std::clamp(seconds, -farthest, farthest));
  return fmt::format("{:%F %R}", fmt::gmtime(time));
}

}  // namespace lasius
