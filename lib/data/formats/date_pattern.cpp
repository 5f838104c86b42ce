#include "data/formats/date_pattern.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace lasius::detail {
namespace {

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

std::optional<TimePattern> understand_pattern(std::string_view pattern) {
  constexpr double example_day = 16'397;  // since 1970
  const std::optional<WrittenTime> time = parse_time(example_of(pattern));
  // Minutes and seconds alone would be taken for hours and minutes.
  if (!time || pattern.starts_with('m')) return std::nullopt;
  for (const DateOrder order : all_date_orders) {
    const double day = std::floor(time->seconds.at(index_of(order)) / seconds_in_day);
    const bool is_right = time->form != TimeForm::date || day == example_day;
    if (time->orders[index_of(order)] && is_right) return TimePattern{time->form, order};
  }
  return std::nullopt;
}

}  // namespace lasius::detail
