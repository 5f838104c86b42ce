#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string_view>

#include "lasius/dataset.hpp"

// Dates, times and durations in their usual spellings. Nothing here depends on the locale, the
// local time zone or today's date.
namespace lasius::detail {

inline constexpr double seconds_in_day = 86'400;

/// From the form that is surest to be a time to the one that is least sure.
enum class TimeForm {
  date,      ///< A day, perhaps with a time.
  period,    ///< A month, a quarter or a week, which stands for its first day.
  duration,  ///< As 26:30:00 or 1h 30m.
  clock,     ///< A time of day alone, which counts from midnight.
};

inline bool is_on_calendar(TimeForm form) { return form <= TimeForm::period; }

/// Arrays and sets of the orders follow DateOrder.
inline constexpr std::array all_date_orders{DateOrder::ymd, DateOrder::dmy, DateOrder::mdy};
using DateOrders = std::bitset<all_date_orders.size()>;
inline constexpr DateOrders any_date_order{0b111};

constexpr std::size_t index_of(DateOrder order) { return static_cast<std::size_t>(order); }

struct WrittenTime {
  TimeForm form = TimeForm::date;
  DateOrders orders{};  ///< Those by which it is a date.
  /// Those of them that hardly anybody means by this spelling, as mdy is for 01.02.2014.
  DateOrders unusual_orders{};
  std::array<double, all_date_orders.size()> seconds{};  ///< Since 1970 UTC, by each of `orders`.
  bool has_short_year = false;  ///< If so, `seconds` has it in the years from 2000.
  bool has_zone = false;        ///< Without one, it is taken as UTC.
};

/// The time that is all of `text`, if there is one by any of the `wanted` orders.
std::optional<WrittenTime> parse_time(std::string_view text, DateOrders wanted = any_date_order);

}  // namespace lasius::detail
