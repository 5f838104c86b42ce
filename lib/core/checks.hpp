#pragma once

#include <fmt/core.h>

#include <cmath>
#include <string_view>
#include <utility>

#include "lasius/error.hpp"

namespace lasius::detail {

template <class Exception = Error, class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Exception(fmt::format(message, std::forward<Args>(args)...));
}

/// Throws "archive_size is 1, but must be at least 2" unless the rule holds.
template <class Value>
void require(bool holds, std::string_view field, const Value& value, std::string_view rule) {
  if (!holds) fail<OptionError>("{} is {}, but must be {}", field, value, rule);
}

inline void require_positive(std::string_view field, double value) {
  require(std::isfinite(value) && value > 0, field, value, "a finite number above 0");
}

inline void require_non_negative(std::string_view field, double value) {
  require(std::isfinite(value) && value >= 0, field, value, "a finite number, 0 or more");
}

/// In bytes: the least of the machine's memory, its container's, and the limit of ulimit -v.
double memory_limit();

/// Throws Error if `what` would need more than `memory_limit`.
void require_memory(double bytes, std::string_view what);

}  // namespace lasius::detail
