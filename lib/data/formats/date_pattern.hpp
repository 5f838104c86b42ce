#pragma once

#include <optional>
#include <string_view>

#include "data/text/times.hpp"

namespace lasius::detail {

/// How a pattern such as dd/MM/yyyy writes its times.
struct TimePattern {
  TimeForm form;
  DateOrder order;
};

/// For a pattern of Java's SimpleDateFormat. Empty if `parse_time` cannot read what it writes.
std::optional<TimePattern> understand_pattern(std::string_view pattern);

}  // namespace lasius::detail
