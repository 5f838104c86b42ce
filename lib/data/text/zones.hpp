#pragma once

#include <optional>
#include <string_view>

namespace lasius::detail {

/// The seconds by which a zone such as CEST, Pacific Time or Europe/Berlin is ahead of UTC, when
/// its clocks show `local_seconds` since 1970. Empty if ICU knows no such zone.
std::optional<double> offset_of_zone(std::string_view name, double local_seconds);

}  // namespace lasius::detail
