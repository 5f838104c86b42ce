#pragma once

#include <optional>
#include <string_view>

#include "data/text/times.hpp"

namespace lasius::detail {

/// Takes a date off the front of `text`, and gives its midnight. The text must be in lower case,
/// and be followed by a zero byte.
std::optional<WrittenTime> take_date(std::string_view& text, DateOrders wanted);

/// The same for an offset such as z or +01:00, which it gives in seconds.
std::optional<double> take_zone_offset(std::string_view& text);

}  // namespace lasius::detail
