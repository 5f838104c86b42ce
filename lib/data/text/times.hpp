#pragma once

#include <optional>
#include <string_view>

// Dates and times in their usual spellings. Nothing here depends on the locale or the time zone.
namespace lasius::detail {

inline constexpr double seconds_in_day = 86'400;

/// From the form that is surest to be a time to the one that is least sure.
enum class TimeForm {
  date,   ///< A day, perhaps with a time.
  month,  ///< As 2014-10, which stands for its first day.
  clock,  ///< A time of day alone, which counts from midnight.
};

/// The seconds since 1970 UTC by each order of day and month; NaN by an order that gives no date.
/// The two are equal unless the order matters, as in 01/02/2014.
struct WrittenTime {
  TimeForm form;
  double day_first;
  double month_first;
};

/// The time that is all of `text`, if there is one. Without a zone, it is taken as UTC.
std::optional<WrittenTime> parse_time(std::string_view text);

/// How a pattern such as dd/MM/yyyy writes its times.
struct TimePattern {
  TimeForm form;
  bool day_first;
};

/// For a pattern of Java's SimpleDateFormat. Empty if `parse_time` cannot read what it writes.
std::optional<TimePattern> understand_pattern(std::string_view pattern);

}  // namespace lasius::detail
