#pragma once

#include <optional>
#include <string_view>

// Times of day and durations, in seconds. The text must be in lower case.
namespace lasius::detail {

/// Takes 13:45:10.5, 1:45 pm or 1 pm off the front of `text`. After a date, 1345 and 13.45.10 are
/// times too.
std::optional<double> take_clock(std::string_view& text, bool follows_date);

/// The duration that is all of `text`, such as 26:30:00, 2 days 01:00:00, 1h 30m or pt1h30m.
std::optional<double> parse_duration(std::string_view text);

}  // namespace lasius::detail
