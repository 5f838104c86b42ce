// A list of formats for the C library's strptime.
#include "data/text/dates.hpp"

#include <algorithm>
#include <chrono>
#include <clocale>
#include <ctime>
#include <string>
#include <utility>

namespace lasius::detail {
namespace {

/// What the field after the year counts. strptime has no quarters or ISO weeks, so their numbers
/// stand in %m and in %j.
enum class Period { day, month, quarter, week };

struct DateFormat {
  /// By DateOrder, and null for an order that it cannot have. A hyphen stands for any of - / and .
  std::array<const char*, all_date_orders.size()> patterns;
  Period period = Period::day;
};

constexpr DateFormat in_any_order(const char* pattern, Period period = Period::day) {
  return {{pattern, pattern, pattern}, period};
}

/// The first that fits a text counts.
constexpr std::array date_formats{
    in_any_order("%Y-%m-%d"),
    DateFormat{{nullptr, "%d-%m-%Y", "%m-%d-%Y"}},
    DateFormat{{"%y-%m-%d", "%d-%m-%y", "%m-%d-%y"}},
    in_any_order("%Y%m%d"),
    in_any_order("%Y_%m_%d"),
    in_any_order("%Y:%m:%d"),
    in_any_order("%Y. %m. %d."),
    in_any_order("%d-%b-%Y"),
    in_any_order("%d %b %Y"),
    in_any_order("%d %b, %Y"),
    in_any_order("%d %b. %Y"),
    in_any_order("%d. %b %Y"),
    in_any_order("%b %d, %Y"),
    in_any_order("%b %d %Y"),
    in_any_order("%b. %d, %Y"),
    in_any_order("%b-%d-%Y"),
    in_any_order("%Y-%b-%d"),
    in_any_order("%Y %b %d"),
    in_any_order("%Y年%m月%d日"),
    DateFormat{{"%y-%b-%d", "%d-%b-%y", "%d-%b-%y"}},
    in_any_order("%d %b %y"),
    in_any_order("%b %d, %y"),
    in_any_order("%b-%d-%y"),
    in_any_order("%Y-%m", Period::month),
    in_any_order("%m-%Y", Period::month),
    in_any_order("%Ym%m", Period::month),
    in_any_order("%b-%Y", Period::month),
    in_any_order("%b %Y", Period::month),
    in_any_order("%Y-%b", Period::month),
    in_any_order("%Y %b", Period::month),
    in_any_order("%b-%y", Period::month),
    in_any_order("%b '%y", Period::month),
    in_any_order("%Y q%m", Period::quarter),
    in_any_order("%Y-q%m", Period::quarter),
    in_any_order("q%m %Y", Period::quarter),
    in_any_order("q%m-%Y", Period::quarter),
    in_any_order("q%m-%y", Period::quarter),
    in_any_order("%Y w%j", Period::week),
    in_any_order("%Y-w%j", Period::week),
};

constexpr std::string_view digit_signs = "0123456789";

/// How much of the text fits the pattern; 0 if it does not. Names are English in any locale.
std::size_t scan_fields(std::string_view text, const char* pattern, std::tm& fields) {
  static const locale_t plain_locale = newlocale(LC_ALL_MASK, "C", nullptr);
  const char* end = strptime_l(text.data(), pattern, &fields, plain_locale);
  return end == nullptr ? 0 : static_cast<std::size_t>(end - text.data());
}

bool has_short_year(std::string_view pattern) {
  return pattern.starts_with("%y") || pattern.ends_with("%y");
}

/// strptime takes any number of digits, and so would find dates in 1.2.10 and in 10-14.
bool has_full_fields(std::string_view date, std::string_view pattern, int year) {
  const bool has_names = date.find_first_not_of("0123456789-/.") != std::string_view::npos;
  if (pattern == "%Y%m%d") return !has_names && date.size() == std::size("20141013") - 1;
  const bool year_leads = pattern.starts_with("%Y") || pattern.starts_with("%y");
  const std::size_t year_digits = year_leads ? date.find_first_not_of(digit_signs)
                                             : date.size() - 1 - date.find_last_not_of(digit_signs);
  constexpr int first_long_year = 1'000;
  if (!has_short_year(pattern)) return year_digits == 4 && (year_leads || year >= first_long_year);
  const bool is_padded = date.size() == std::size("13.10.14") - 1;
  const bool has_slashes = date.find('/') != std::string_view::npos;
  return year_digits == 2 && (has_names || is_padded || (has_slashes && !year_leads));
}

/// 1234-05 is more likely a code, 2014-5 a range and 2014.10 a number.
bool could_be_period(std::string_view date, std::string_view pattern, int year) {
  constexpr int earliest_period_year = 1'700;
  constexpr int latest_period_year = 2'200;
  if (year < earliest_period_year || year > latest_period_year) return false;
  if (pattern != "%Y-%m" && pattern != "%m-%Y") return true;
  const bool is_padded = date.size() == std::size("2014-05") - 1;
  return date.find('.') == std::string_view::npos && (is_padded || pattern == "%m-%Y");
}

std::optional<std::chrono::sys_days> first_day(std::chrono::year year, const std::tm& fields,
                                               Period period) {
  using namespace std::chrono;
  if (period == Period::week) {
    constexpr int most_weeks = 53;
    if (fields.tm_yday >= most_weeks) return std::nullopt;
    const sys_days in_first_week = year / January / 4;  // by ISO 8601
    return in_first_week - (weekday(in_first_week) - Monday) + weeks(fields.tm_yday);
  }
  const int month = (period == Period::quarter ? 3 * fields.tm_mon : fields.tm_mon) + 1;
  const year_month_day date = year / month / (period == Period::day ? fields.tm_mday : 1);
  return date.ok() ? std::optional<sys_days>(date) : std::nullopt;
}

struct DateMatch {
  double midnight;
  std::size_t length;
};

std::optional<DateMatch> match_date(std::string_view text, std::string_view pattern, char sign,
                                    Period period) {
  std::string signed_pattern(pattern);
  std::ranges::replace(signed_pattern, '-', sign);
  std::tm fields{};
  const std::string_view date = text.substr(0, scan_fields(text, signed_pattern.c_str(), fields));
  if (date.empty()) return std::nullopt;

  const int year = has_short_year(pattern) ? 2'000 + fields.tm_year % 100 : 1'900 + fields.tm_year;
  const bool cuts_a_number = text.find_first_of(digit_signs, date.size()) == date.size();
  if (cuts_a_number || !has_full_fields(date, pattern, year)) return std::nullopt;
  if (period != Period::day && (date != text || !could_be_period(date, pattern, year)))
    return std::nullopt;
  const auto day = first_day(std::chrono::year(year), fields, period);
  if (!day) return std::nullopt;
  return DateMatch{seconds_in_day * static_cast<double>(day->time_since_epoch().count()),
                   date.size()};
}

/// Those who write points put the day before the month, and so do those who spell the month out.
DateOrders unusual_orders(const DateFormat& format, char sign) {
  const char* day_first = format.patterns[index_of(DateOrder::dmy)];
  DateOrders unusual;
  if (format.patterns[index_of(DateOrder::ymd)] == day_first) return unusual;
  const bool names_month = std::string_view(day_first).find("%b") != std::string_view::npos;
  unusual[index_of(DateOrder::ymd)] = names_month;
  unusual[index_of(DateOrder::mdy)] = !names_month && sign == '.';
  return unusual;
}

}  // namespace

std::optional<WrittenTime> take_date(std::string_view& text, DateOrders wanted) {
  std::tm weekday{};
  std::string_view rest = text;
  if (const std::size_t length = scan_fields(rest, "%a", weekday))
    rest.remove_prefix(std::min(rest.find_first_not_of(",. ", length), rest.size()));
  const std::size_t first_sign = rest.find_first_of("-/.");
  const char sign = first_sign == std::string_view::npos ? '-' : rest[first_sign];

  for (const DateFormat& format : date_formats) {
    WrittenTime time{.form = format.period == Period::day ? TimeForm::date : TimeForm::period};
    const char* matched = nullptr;
    std::optional<DateMatch> match;
    std::size_t length = 0;
    for (std::size_t order = 0; order < wanted.size(); ++order) {
      const char* pattern = format.patterns.at(order);
      if (!wanted[order] || pattern == nullptr) continue;
      if (std::exchange(matched, pattern) != pattern)
        match = match_date(rest, pattern, sign, format.period);
      if (!match) continue;
      time.orders.set(order);
      time.seconds.at(order) = match->midnight;
      time.has_short_year = has_short_year(pattern);
      length = match->length;
    }
    if (time.orders.none()) continue;
    time.unusual_orders = unusual_orders(format, sign);
    text = rest.substr(length);
    return time;
  }
  return std::nullopt;
}

std::optional<double> take_zone_offset(std::string_view& text) {
  if (text == "z") {
    text.remove_prefix(1);
    return 0;
  }
  constexpr long farthest_offset = 14L * 3'600;
  std::tm fields{};
  const std::size_t length = scan_fields(text, "%z", fields);
  if (length == 0 || std::abs(fields.tm_gmtoff) > farthest_offset) return std::nullopt;
  text.remove_prefix(length);
  return static_cast<double>(fields.tm_gmtoff);
}

}  // namespace lasius::detail
