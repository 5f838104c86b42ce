#include "data/text/times.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <limits>
#include <span>
#include <string>

#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

constexpr double no_time = std::numeric_limits<double>::quiet_NaN();
constexpr int seconds_in_minute = 60;
constexpr int seconds_in_hour = 3'600;

constexpr std::array<std::string_view, 12> month_names{
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};
constexpr std::array<std::string_view, 7> weekday_names{
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"};

/// A run of digits, whose length tells a year from a day.
struct DigitRun {
  int value = 0;
  std::size_t length = 0;

  [[nodiscard]] bool is_short() const { return length == 1 || length == 2; }
  [[nodiscard]] bool could_be_year() const { return length == 2 || length == 4; }

  /// Two digits stand for 1969 to 2068, as in POSIX.
  [[nodiscard]] int year() const {
    constexpr int first_of_last_century = 69;
    if (length != 2) return value;
    return value + (value >= first_of_last_century ? 1900 : 2000);
  }
};

/// Takes the parts of a time off the front of a text. What fails takes nothing.
class TimeScanner {
 public:
  explicit TimeScanner(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }

  /// One of these characters, or else 0.
  char any_of(std::string_view signs) {
    if (done() || std::ranges::find(signs, rest_.front()) == signs.end()) return 0;
    const char sign = rest_.front();
    rest_.remove_prefix(1);
    return sign;
  }

  /// A word that is given in lower case, and written in any.
  bool word(std::string_view wanted) {
    if (!std::ranges::equal(rest_.substr(0, wanted.size()), wanted, {}, lower_case)) return false;
    rest_.remove_prefix(wanted.size());
    return true;
  }

  /// Also the no-break spaces that some programs put before AM and PM.
  bool blanks() {
    const std::size_t before = rest_.size();
    while (word(" ") || word("\u00a0") || word("\u202f")) continue;
    return rest_.size() < before;
  }

  DigitRun digits(std::size_t most = std::numeric_limits<int>::digits10) {
    DigitRun run;
    for (; run.length < most && !done() && is_digit(rest_.front()); ++run.length) {
      run.value = run.value * 10 + (rest_.front() - '0');
      rest_.remove_prefix(1);
    }
    return run;
  }

  /// The digits after a decimal sign.
  double fraction() {
    const DigitRun run = digits();
    while (digits().length > 0) continue;  // a double has no room for less than a nanosecond
    return run.value / std::pow(10.0, static_cast<double>(run.length));
  }

  /// The number from 1 of a name that is whole or cut to three letters or more; else 0.
  int name(std::span<const std::string_view> names) {
    constexpr std::size_t fewest_letters = 3;
    const std::string_view letters(rest_.begin(), std::ranges::find_if_not(rest_, is_letter));
    if (letters.size() < fewest_letters) return 0;
    for (std::size_t i = 0; i < names.size(); ++i) {
      const std::string_view start = names[i].substr(0, letters.size());
      if (start.size() == letters.size() && word(start)) return static_cast<int>(i) + 1;
    }
    return 0;
  }

 private:
  static char lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  static bool is_letter(char c) { return lower_case(c) >= 'a' && lower_case(c) <= 'z'; }
  static bool is_digit(char c) { return c >= '0' && c <= '9'; }

  std::string_view rest_;
};

/// NaN if the calendar has no such day. The month and the day are below 100.
double midnight_of(int year, int month, int day) {
  const std::chrono::year_month_day date{std::chrono::year(year),
                                         std::chrono::month(static_cast<unsigned>(month)),
                                         std::chrono::day(static_cast<unsigned>(day))};
  if (!date.ok()) return no_time;
  const std::chrono::sys_seconds midnight = std::chrono::sys_days(date);
  return static_cast<double>(midnight.time_since_epoch().count());
}

WrittenTime plain_date(int year, int month, int day) {
  const double seconds = midnight_of(year, month, day);
  return {TimeForm::date, seconds, seconds};
}

/// Only near years count, since 1234-05 is more likely a code.
std::optional<WrittenTime> whole_month(DigitRun year, int month) {
  constexpr int earliest_year = 1700;
  constexpr int latest_year = 2200;
  if (year.length != 4 || year.value < earliest_year || year.value > latest_year)
    return std::nullopt;
  const double seconds = midnight_of(year.value, month, 1);
  return WrittenTime{TimeForm::month, seconds, seconds};
}

/// What may stand beside a month's name, as in 13-Oct-14, Oct. 13, 2014 and 13OCT2014.
void skip_date_signs(TimeScanner& text) {
  text.any_of("-/.");
  text.any_of(",");
  text.blanks();
}

void skip_ordinal(TimeScanner& text) {
  for (const std::string_view ending : {"st", "nd", "rd", "th"}) {
    if (text.word(ending)) return;
  }
}

/// The rest of Oct 13, 2014 or Oct-2014.
std::optional<WrittenTime> date_after_month(TimeScanner& text, int month) {
  skip_date_signs(text);
  const DigitRun day = text.digits();
  if (!day.is_short()) return whole_month(day, month);
  skip_ordinal(text);
  skip_date_signs(text);
  const DigitRun year = text.digits();
  if (!year.could_be_year()) return std::nullopt;
  return plain_date(year.year(), month, day.value);
}

/// The rest of 13 Oct 2014, 2014-Oct-13 or 2014 Oct.
std::optional<WrittenTime> date_around_month(TimeScanner& text, DigitRun first) {
  skip_ordinal(text);
  skip_date_signs(text);
  const int month = text.name(month_names);
  if (month == 0) return std::nullopt;
  if (text.done()) return whole_month(first, month);
  skip_date_signs(text);
  const DigitRun last = text.digits();
  if (first.length == 4 && last.is_short()) return plain_date(first.value, month, last.value);
  if (!first.is_short() || !last.could_be_year()) return std::nullopt;
  return plain_date(last.year(), month, first.value);
}

/// The rest of 2014-10-13, 13/10/2014, 2014-10 or 10/2014, after two numbers with `sign` between.
std::optional<WrittenTime> date_in_digits(TimeScanner& text, DigitRun first, char sign,
                                          DigitRun second) {
  if (text.done() && sign != '.') {
    if (second.length == 2) return whole_month(first, second.value);
    return first.is_short() ? whole_month(second, first.value) : std::nullopt;
  }
  if (!second.is_short() || text.any_of({&sign, 1}) == 0) return std::nullopt;
  const DigitRun last = text.digits();
  if (first.length == 4 && last.is_short())
    return plain_date(first.value, second.value, last.value);
  if (!first.is_short() || !last.could_be_year()) return std::nullopt;

  const bool is_padded = first.length == 2 && second.length == 2;
  const bool could_be_version = sign != '/' && last.length == 2 && !is_padded;  // as 1.2.10
  if (could_be_version) return std::nullopt;
  // Those who write points put the day first.
  return WrittenTime{TimeForm::date, midnight_of(last.year(), second.value, first.value),
                     sign == '.' ? no_time : midnight_of(last.year(), first.value, second.value)};
}

std::optional<WrittenTime> scan_date(TimeScanner& text) {
  if (text.name(weekday_names) != 0) skip_date_signs(text);
  if (const int month = text.name(month_names)) return date_after_month(text, month);
  const DigitRun first = text.digits();
  if (first.length == std::string_view("20141013").size())
    return plain_date(first.value / 10'000, first.value / 100 % 100, first.value % 100);

  TimeScanner ahead = text;
  const char sign = ahead.any_of("-/.");
  const DigitRun second = ahead.digits();
  if (sign == 0 || second.length == 0) return date_around_month(text, first);
  text = ahead;
  return date_in_digits(text, first, sign, second);
}

/// The hours that AM or PM adds to `hour`, if one of them follows; NaN if it does not suit the
/// hour.
std::optional<double> scan_half_day(TimeScanner& text, int hour) {
  constexpr int noon = 12;
  text.blanks();
  const bool is_morning = text.word("am") || text.word("a.m.");
  if (!is_morning && !text.word("pm") && !text.word("p.m.")) return std::nullopt;
  if (hour > noon) return no_time;
  return hour % noon + (is_morning ? 0 : noon) - hour;
}

/// The seconds by which a zone such as Z, UTC or +01:00 is ahead. It is 0 if none follows.
double scan_zone(TimeScanner& text) {
  constexpr int most_hours = 14;
  text.blanks();
  if (text.word("z")) return 0;
  if (!text.word("utc")) text.word("gmt");
  const char sign = text.any_of("+-");
  if (sign == 0) return 0;
  const DigitRun hours = text.digits(2);
  text.any_of(":");
  const DigitRun minutes = text.digits(2);
  if (hours.length == 0 || hours.value > most_hours) return no_time;
  if (minutes.length == 1 || minutes.value >= seconds_in_minute) return no_time;
  const int offset = hours.value * seconds_in_hour + minutes.value * seconds_in_minute;
  return sign == '+' ? offset : -offset;
}

/// The seconds since midnight of 13:45:10.5, 1:45 PM or 1 PM, or NaN. If it may be `compact`, also
/// of 134510.
double scan_clock(TimeScanner& text, bool compact) {
  const DigitRun hour = text.digits(2);
  const bool has_colons = text.any_of(":") != 0;
  const bool has_minutes = has_colons || compact;
  const DigitRun minute = has_minutes ? text.digits(2) : DigitRun{};
  const bool has_seconds = has_colons ? text.any_of(":") != 0 : compact;
  const DigitRun second = has_seconds ? text.digits(2) : DigitRun{};
  if (hour.length == 0 || minute.length == 1 || second.length == 1) return no_time;
  if (has_colons && (minute.length == 0 || (has_seconds && second.length == 0))) return no_time;
  // A minute may end in a leap second.
  if (minute.value >= seconds_in_minute || second.value > seconds_in_minute) return no_time;

  const double fraction = second.length > 0 && text.any_of(".,") != 0 ? text.fraction() : 0;
  const std::optional<double> shift = scan_half_day(text, hour.value);
  if (!has_minutes && !shift) return no_time;
  const double hours = hour.value + shift.value_or(0);
  const double seconds =
      hours * seconds_in_hour + minute.value * seconds_in_minute + second.value + fraction;
  return seconds <= seconds_in_day ? seconds : no_time;
}

/// What the time and the zone after a date add to its midnight, or NaN.
double scan_time_after_date(TimeScanner& text) {
  const bool is_iso = text.any_of("Tt") != 0;
  if (!is_iso) {
    const bool has_sign = text.any_of(",:_") != 0;
    if (!text.blanks() && !has_sign) return no_time;
  }
  const double seconds = scan_clock(text, /*compact=*/is_iso);
  return seconds - scan_zone(text);
}

std::optional<WrittenTime> parse_clock(TimeScanner text) {
  const double local = scan_clock(text, /*compact=*/false);
  if (std::isnan(local)) return std::nullopt;
  const double zone = scan_zone(text);
  // What looks like a zone behind UTC is more likely the end of a range, as in 09:00-12:00.
  if (!(zone >= 0) || !text.done()) return std::nullopt;
  const double seconds = local < zone ? local - zone + seconds_in_day : local - zone;
  return WrittenTime{TimeForm::clock, seconds, seconds};
}

/// What a run of one letter in a pattern writes for 23 November 2014, at 10:45:56.
std::string_view example_field(char letter, std::size_t length) {
  switch (letter) {
    case 'y': return length == 2 ? "14" : "2014";
    case 'M': return length <= 2 ? "11" : "Nov";
    case 'd': return "23";
    case 'E': return "Sun";
    case 'H':
    case 'h': return "10";
    case 'm': return "45";
    case 's': return "56";
    case 'S': return "000";
    case 'a': return "AM";
    case 'X':
    case 'Z': return "+0000";
    default: return "?";
  }
}

std::string example_of(std::string_view pattern) {
  std::string example;
  bool quoted = false;
  while (!pattern.empty()) {
    const char c = pattern.front();
    const bool is_field = !quoted && ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'));
    const std::size_t length =
        is_field ? std::min(pattern.find_first_not_of(c), pattern.size()) : 1;
    if (c == '\'') {
      quoted = !quoted;
    } else {
      example += is_field ? example_field(c, length) : pattern.substr(0, 1);
    }
    pattern.remove_prefix(length);
  }
  return example;
}

}  // namespace

std::optional<WrittenTime> parse_time(std::string_view text) {
  TimeScanner scanner(trim(text));
  const TimeScanner start = scanner;
  std::optional<WrittenTime> time = scan_date(scanner);
  if (!time) return parse_clock(start);
  if (!scanner.done() && time->form == TimeForm::date) {
    const double seconds = scan_time_after_date(scanner);
    time->day_first += seconds;
    time->month_first += seconds;
  }
  const bool exists = !std::isnan(time->day_first) || !std::isnan(time->month_first);
  return exists && scanner.done() ? time : std::nullopt;
}

std::optional<TimePattern> understand_pattern(std::string_view pattern) {
  const std::optional<WrittenTime> time = parse_time(example_of(pattern));
  if (!time) return std::nullopt;
  const bool day_first = std::isnan(time->month_first);
  const double seconds = day_first ? time->day_first : time->month_first;
  const double midnight = std::floor(seconds / seconds_in_day) * seconds_in_day;
  if (time->form == TimeForm::date && midnight != midnight_of(2014, 11, 23)) return std::nullopt;
  // Minutes and seconds alone would be taken for hours and minutes.
  if (time->form == TimeForm::clock && pattern.starts_with('m')) return std::nullopt;
  return TimePattern{time->form, day_first};
}

}  // namespace lasius::detail
