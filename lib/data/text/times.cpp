#include "data/text/times.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "data/text/clocks.hpp"
#include "data/text/dates.hpp"
#include "data/text/strings.hpp"
#include "data/text/zones.hpp"

namespace lasius::detail {
namespace {

bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }

/// Rewrites what no format has: 13th, Sept, and the year after the time, as in C's asctime.
void simplify_english(std::string& text) {
  for (const std::string_view ending : {"st", "nd", "rd", "th"}) {
    const std::size_t at = text.find(ending, text.find_first_of("0123456789"));
    if (at != std::string::npos && is_ascii_digit(text[at - 1])) text.erase(at, ending.size());
  }
  if (const std::size_t at = text.find("sept"); at != std::string::npos && text[at + 4] != 'e')
    text.erase(at + 3, 1);

  const std::size_t clock = text.rfind(' ', text.find(':'));
  const std::size_t year = text.rfind(' ');
  const bool ends_in_year = !is_ascii_digit(text.front()) && clock < year &&
                            text.size() - year == std::size("2014") &&
                            is_ascii_digit(text[year + 1]);
  if (ends_in_year)
    text = text.substr(0, clock) + text.substr(year) + text.substr(clock, year - clock);
}

/// The offset of the zone that is all of `text`. A name after an offset only repeats it.
std::optional<double> parse_zone_offset(std::string_view text, double local_seconds) {
  std::string_view rest = text;
  if (rest.starts_with("utc") || rest.starts_with("gmt")) rest.remove_prefix(3);
  if (rest.empty()) return 0;
  const std::optional<double> offset = take_zone_offset(rest);
  if (offset && (rest.empty() || rest.front() == ' ' || rest.front() == '[')) return offset;
  const bool is_name = text.front() >= 'a' && text.front() <= 'z';
  return is_name ? offset_of_zone(text, local_seconds) : std::nullopt;
}

/// Adds the time of day and the zone that follow a date. False unless `text` is just those.
bool add_clock(std::string_view text, WrittenTime& time) {
  const std::size_t start = text.starts_with(" at ") ? 4 : text.find_first_not_of("t,:_ ");
  if (start == 0 || start == std::string_view::npos) return false;
  text.remove_prefix(start);
  const std::optional<double> clock = take_clock(text, /*follows_date=*/true);
  if (!clock) return false;
  text = trim(text);
  time.has_zone = !text.empty();
  for (double& seconds : time.seconds) {
    seconds += *clock;
    const std::optional<double> offset = time.has_zone ? parse_zone_offset(text, seconds) : 0;
    if (!offset) return false;
    seconds -= *offset;
  }
  return true;
}

WrittenTime undated(TimeForm form, double seconds) {
  return {.form = form, .orders = any_date_order, .seconds = {seconds, seconds, seconds}};
}

std::optional<WrittenTime> parse_clock(std::string_view text) {
  const std::optional<double> local = take_clock(text, /*follows_date=*/false);
  if (!local) return std::nullopt;
  text = trim(text);
  if (text.empty()) return undated(TimeForm::clock, *local);
  // What looks like a zone behind UTC is more likely the end of a range, as in 09:00-12:00.
  const std::optional<double> offset =
      text.front() == '-' ? std::nullopt : parse_zone_offset(text, 0);
  if (!offset) return std::nullopt;
  WrittenTime time =
      undated(TimeForm::clock, std::fmod(*local - *offset + seconds_in_day, seconds_in_day));
  time.has_zone = true;
  return time;
}

}  // namespace

std::optional<WrittenTime> parse_time(std::string_view text, DateOrders wanted) {
  constexpr std::size_t longest_time = 80;
  if (text.size() > longest_time || std::ranges::none_of(text, is_ascii_digit)) return std::nullopt;
  std::string plain = folded(text);
  const bool has_names = std::ranges::count_if(plain, [](char c) { return c >= 'a'; }) > 2;
  if (has_names) simplify_english(plain);

  std::string_view rest = plain;
  if (std::optional<WrittenTime> time = take_date(rest, wanted))
    return rest.empty() || add_clock(rest, *time) ? time : std::nullopt;
  if (std::optional<WrittenTime> clock = parse_clock(plain)) return clock;
  const std::optional<double> duration = parse_duration(plain);
  return duration ? std::optional(undated(TimeForm::duration, *duration)) : std::nullopt;
}

}  // namespace lasius::detail
