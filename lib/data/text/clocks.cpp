// strptime has no fractions of a second, and no hours past 23.
#include "data/text/clocks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "data/text/strings.hpp"
#include "data/text/times.hpp"

namespace lasius::detail {
namespace {

constexpr double seconds_in_minute = 60;
constexpr double seconds_in_hour = 3'600;

bool take_word(std::string_view& text, std::string_view word) {
  if (!text.starts_with(word)) return false;
  text.remove_prefix(word.size());
  return true;
}

/// Takes as many of these characters as there are, up to `most`.
std::string_view take_run(std::string_view& text, std::string_view signs,
                          std::size_t most = std::string_view::npos) {
  const std::string_view run = text.substr(0, std::min(text.find_first_not_of(signs), most));
  text.remove_prefix(run.size());
  return run;
}

std::string_view take_digits(std::string_view& text, std::size_t most = std::string_view::npos) {
  return take_run(text, "0123456789", most);
}

/// Takes `sign` and two digits, or else nothing.
std::optional<double> take_sixtieths(std::string_view& text, std::string_view sign) {
  std::string_view rest = text;
  if (!take_word(rest, sign)) return std::nullopt;
  const std::string_view digits = take_digits(rest, 2);
  if (digits.size() != 2) return std::nullopt;
  text = rest;
  return parse_number(digits);
}

/// The seconds in what follows an hour, as :45 or :45:10.5 does.
std::optional<double> take_minutes(std::string_view& text, std::string_view sign) {
  const std::optional<double> minutes = take_sixtieths(text, sign);
  if (!minutes || *minutes >= seconds_in_minute) return std::nullopt;
  const std::optional<double> seconds = take_sixtieths(text, sign);
  if (seconds > seconds_in_minute) return std::nullopt;  // 60 is a leap second
  double fraction = 0;
  if (seconds && (take_word(text, ".") || take_word(text, ",")))
    fraction = parse_number("0." + std::string(take_digits(text))).value_or(0);
  return *minutes * seconds_in_minute + seconds.value_or(0) + fraction;
}

/// The hours before the half of the day that am or pm names.
std::optional<double> take_half_day(std::string_view& text) {
  constexpr double noon = 12;
  std::string_view rest = trim(text);
  const bool is_morning = take_word(rest, "am") || take_word(rest, "a.m.");
  if (!is_morning && !take_word(rest, "pm") && !take_word(rest, "p.m.")) return std::nullopt;
  if (rest.find_first_not_of(" +-") == 0) return std::nullopt;  // as in america/lima
  text = rest;
  return is_morning ? 0 : noon;
}

std::optional<double> seconds_in_unit(std::string_view unit) {
  using Unit = std::pair<std::string_view, double>;
  static constexpr std::array units{Unit{"ms", 1e-3},
                                    Unit{"s", 1},
                                    Unit{"sec", 1},
                                    Unit{"second", 1},
                                    Unit{"m", seconds_in_minute},
                                    Unit{"min", seconds_in_minute},
                                    Unit{"minute", seconds_in_minute},
                                    Unit{"h", seconds_in_hour},
                                    Unit{"hr", seconds_in_hour},
                                    Unit{"hour", seconds_in_hour},
                                    Unit{"d", seconds_in_day},
                                    Unit{"day", seconds_in_day},
                                    Unit{"week", 7 * seconds_in_day}};
  if (unit.size() > 2 && unit.ends_with('s')) unit.remove_suffix(1);
  const auto* found = std::ranges::find(units, unit, &Unit::first);
  return found == units.end() ? std::nullopt : std::optional(found->second);
}

/// As in 26:30, 1.02:30:00 with its days before the point, and 1:01.007, which has no hours.
std::optional<double> parse_colons(std::string_view first, std::string_view rest) {
  const double days =
      first.find('.') == std::string_view::npos ? 0 : parse_number(take_digits(first)).value_or(0);
  take_word(first, ".");
  if (!is_digits(first)) return std::nullopt;
  const double count = parse_number(first).value_or(0);
  if (rest.find('.') == std::size(":01") - 1) {
    const std::optional<double> seconds = parse_number(rest.substr(1));
    return seconds && days == 0 ? std::optional(count * seconds_in_minute + *seconds)
                                : std::nullopt;
  }
  const std::optional<double> minutes = take_minutes(rest, ":");
  if (!minutes || !rest.empty()) return std::nullopt;
  return days * seconds_in_day + count * seconds_in_hour + *minutes;
}

/// Takes one part of a duration, such as 26:30:00 or 2 days.
std::optional<double> take_span(std::string_view& text) {
  const std::string_view number = take_run(text, "0123456789.");
  if (text.starts_with(':')) return parse_colons(number, std::exchange(text, {}));
  const std::optional<double> amount = parse_number(number);
  if (!amount) return std::nullopt;
  take_run(text, " ");
  std::string_view name = take_run(text, "abcdefghijklmnopqrstuvwxyz");
  if (name == "dt") name = "d";  // ISO 8601 has a t between the days and the hours
  const std::optional<double> unit = seconds_in_unit(name);
  return unit ? std::optional(*amount * *unit) : std::nullopt;
}

}  // namespace

std::optional<double> take_clock(std::string_view& text, bool follows_date) {
  constexpr double hours_in_half_day = 12;
  std::optional<double> hours = parse_number(take_digits(text, 2));
  if (!hours) return std::nullopt;
  std::string_view sign = ":";
  if (follows_date && !text.starts_with(':')) sign = text.starts_with('.') ? "." : "";
  const std::size_t before_minutes = text.size();
  const std::optional<double> minutes = take_minutes(text, sign);
  if (!minutes && text.size() < before_minutes) return std::nullopt;

  if (const std::optional<double> half_day = take_half_day(text)) {
    if (*hours > hours_in_half_day) return std::nullopt;
    hours = std::fmod(*hours, hours_in_half_day) + *half_day;
  } else if (!minutes) {
    return std::nullopt;
  }
  const double seconds = *hours * seconds_in_hour + minutes.value_or(0);
  return seconds <= seconds_in_day ? std::optional(seconds) : std::nullopt;
}

std::optional<double> parse_duration(std::string_view text) {
  double sign = take_word(text, "-") ? -1 : 1;
  // ISO 8601. Before its t, an m would stand for months.
  if (take_word(text, "p")) {
    if (text.find('m') < text.find('t')) return std::nullopt;
    take_word(text, "t");
  }
  double total = 0;
  do {
    const std::optional<double> span = take_span(text);
    if (!span) return std::nullopt;
    total += sign * *span;
    // Python and pandas write an hour below 0 as "-1 day, 23:00:00" and "-1 days +23:00:00".
    if (take_run(text, ", +").find_first_of(",+") != std::string_view::npos) sign = 1;
  } while (!text.empty());
  return std::isfinite(total) ? std::optional(total) : std::nullopt;
}

}  // namespace lasius::detail
