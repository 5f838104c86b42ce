#include "data/formats/time_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "data/text/strings.hpp"
#include "lasius/internal/spellings.hpp"

namespace lasius::detail {
namespace {

constexpr int years_in_century = 100;
using ShortYears = std::bitset<years_in_century>;

std::chrono::year_month_day date_of(double seconds) {
  const auto days = static_cast<int>(std::floor(seconds / seconds_in_day));
  return std::chrono::sys_days(std::chrono::days(days));
}

int short_year_of(double seconds) {
  return static_cast<int>(date_of(seconds).year()) % years_in_century;
}

/// The hundred years in which these lie closest together: 40 to 99 and 00 to 05 are 1940 to 2005.
int first_year_for(const ShortYears& years) {
  constexpr int usual_last_year = 2'049;  // as in RFC 2822
  int latest = 0;
  int longest_break = 0;
  for (int year = usual_last_year; year > usual_last_year - years_in_century; --year) {
    if (!years[year % years_in_century]) continue;
    int next = 1;
    while (!years[(year + next) % years_in_century]) ++next;
    if (next <= longest_break) continue;
    longest_break = next;
    latest = year;
  }
  // New rows may lie a little beyond either end.
  const int margin = (longest_break - 1) / 4;
  const int last =
      std::clamp(usual_last_year, latest + margin, latest + longest_break - 1 - margin);
  return last - years_in_century + 1;
}

/// From 1901 to 2099, every fourth year is a leap year.
double in_century_from(int first_year, double seconds) {
  constexpr double seconds_in_century = 36'525 * seconds_in_day;
  const int years_past = static_cast<int>(date_of(seconds).year()) - first_year;
  return seconds - seconds_in_century * std::floor(years_past / double{years_in_century});
}

std::size_t first_of(DateOrders orders) {
  std::size_t order = 0;
  while (!orders[order]) ++order;
  return order;
}

bool is_ambiguous(const WrittenTime& time) {
  const double first = time.seconds.at(first_of(time.orders));
  return std::ranges::any_of(all_date_orders, [&](DateOrder order) {
    return time.orders[index_of(order)] && time.seconds.at(index_of(order)) != first;
  });
}

}  // namespace

TimeCells::TimeCells(const SourceColumn& column) {
  if (column.given_order) orders_ = DateOrders().set(index_of(*column.given_order));
}

std::optional<Notice> TimeCells::clash_of(const WrittenTime& time,
                                          const SourceColumn& column) const {
  const bool wants_calendar =
      is_on_calendar_.value_or(is_on_calendar(time.form) && !column.notation.is_duration);
  if (wants_calendar != is_on_calendar(time.form))
    return Notice{.code = "not-a-time", .text = "mixes dates and times of day in one column"};
  if (column.notation.has_zone.value_or(time.has_zone) == time.has_zone) return std::nullopt;
  return Notice{.code = "mixed-zones",
                .text = fmt::format("has {} time zone, unlike {}; give all times one, or none",
                                    time.has_zone ? "a" : "no",
                                    is_on_calendar_ ? "the times above it" : "those in training")};
}

bool TimeCells::add(std::string_view text, SourceColumn& column) {
  std::optional<WrittenTime> time = parse_time(text, orders_);
  if (!time || clash_of(*time, column)) return false;
  is_on_calendar_ = is_on_calendar(time->form);
  has_durations_ = has_durations_ || time->form == TimeForm::duration;
  if (!column.notation.is_duration) column.notation.has_zone = time->has_zone;

  if (!*is_on_calendar_) note_colons(text, column.values.size());
  time->orders &= orders_;
  if (time->orders != orders_) narrowed_by_ = text;
  orders_ = time->orders;
  unusual_orders_ |= time->unusual_orders;
  const bool has_readings = is_ambiguous(*time);
  if (has_readings && first_ambiguous_.empty()) first_ambiguous_ = text;
  if (has_readings || time->has_short_year)
    waiting_.push_back({column.values.size(), time->seconds, time->has_short_year});
  column.values.push_back(time->seconds.at(first_of(orders_)));
  return true;
}

void TimeCells::note_colons(std::string_view text, std::size_t row) {
  if (text.find_first_not_of("0123456789:") != std::string_view::npos) return;
  if (std::ranges::count(text, ':') == 1) {
    two_part_rows_.push_back(row);
  } else {
    (text.find(':') == 1 ? has_short_hours_ : has_long_hours_) = true;
  }
}

/// A stopwatch shows its hours only once there are some.
void TimeCells::settle_minutes(SourceColumn& column) {
  constexpr double minutes_in_hour = 60;
  const std::vector<std::size_t> rows = std::exchange(two_part_rows_, {});
  const bool is_open = column.guess.is_open || column.notation.is_duration;
  if (is_open && !rows.empty() && has_short_hours_ && !has_long_hours_)
    column.notation.minutes_first = has_durations_ = true;
  if (!column.notation.minutes_first) return;
  for (const std::size_t row : rows) column.values[row] /= minutes_in_hour;
}

Notice TimeCells::why_refused(std::string_view text, const SourceColumn& column) const {
  const std::optional<WrittenTime> time = parse_time(text);
  if (!time) {
    return {.code = "not-a-time",
            .text = "is not a date or a time, and the column has those",
            .remedies = {{"missing", "", "makes it a gap"},
                         {"categorical", "", "reads the column as labels"},
                         {"ignore", "", "leaves the column out"}}};
  }
  if (std::optional<Notice> clash = clash_of(*time, column)) return *clash;
  const std::string others = narrowed_by_.empty()
                                 ? std::string(name_of(all_date_orders.at(first_of(orders_))))
                                 : in_quotes(narrowed_by_);
  return {.code = "date-order",
          .text = "has its year, month and day in another order than " + others,
          .remedies = {{"date_order", "", "sets the order of all dates"}}};
}

bool TimeCells::read_alike(DateOrder one, DateOrder other) const {
  return std::ranges::all_of(waiting_, [&](const WaitingCell& cell) {
    return cell.seconds.at(index_of(one)) == cell.seconds.at(index_of(other));
  });
}

std::bitset<32> TimeCells::days_of_month(DateOrder order) const {
  std::bitset<32> days;
  for (const WaitingCell& cell : waiting_)
    days.set(static_cast<unsigned>(date_of(cell.seconds.at(index_of(order))).day()));
  return days;
}

std::vector<DateOrder> TimeCells::likely_orders(std::optional<DateOrder> expected) const {
  if (expected && orders_[index_of(*expected)]) return {*expected};
  const DateOrders usual = orders_ & ~unusual_orders_;
  std::vector<DateOrder> likely;
  for (const DateOrder order : all_date_orders) {
    if ((usual.any() ? usual : orders_)[index_of(order)]) likely.push_back(order);
  }

  // In 23-01-31, a day could be a year. It is the day if it fills the months up to their ends, and
  // the other number does not.
  constexpr std::size_t fewest_days = 16;
  constexpr std::size_t last_day_of_any_month = 28;
  for (const DateOrder order : likely) {
    const std::bitset<32> days = days_of_month(order);
    const auto has_far_fewer = [&](DateOrder other) {
      return other == order || 2 * days_of_month(other).count() <= days.count();
    };
    const bool fills_months =
        days.count() >= fewest_days && (days >> (last_day_of_any_month + 1)).any();
    if (fills_months && std::ranges::all_of(likely, has_far_fewer)) return {order};
  }
  return likely;
}

std::optional<Notice> TimeCells::settle(SourceColumn& column) {
  Notation& notation = column.notation;
  settle_minutes(column);
  if (has_durations_ && column.guess.is_open) {
    column.type = ColumnType::numeric;
    notation.is_duration = true;
    notation.has_zone.reset();
  }
  const std::optional<DateOrder> expected = notation.date_order;
  const std::vector<DateOrder> likely = likely_orders(expected);
  const DateOrder order = likely.front();
  if (!std::ranges::all_of(likely, [&](DateOrder other) { return read_alike(order, other); })) {
    Notice problem{.code = "date-order",
                   .text = fmt::format("no date shows the order of year, month and day in {}",
                                       in_quotes(first_ambiguous_))};
    for (const DateOrder other : likely) {
      const std::chrono::year_month_day date =
          date_of(parse_time(first_ambiguous_).value_or(WrittenTime{}).seconds.at(index_of(other)));
      problem.remedies.push_back(
          {"date_order", std::string(name_of(other)),
           fmt::format("reads day {} of month {}", static_cast<unsigned>(date.day()),
                       static_cast<unsigned>(date.month()))});
    }
    return problem;
  }
  if (likely.size() == 1) notation.date_order = order;
  if (waiting_.empty()) return std::nullopt;

  if (expected && order != expected && !column.given_order) {
    order_notice_ = {
        .code = "date-order",
        .text = fmt::format("in column {}, read the dates as {}, unlike in training, "
                            "since it has {}",
                            in_quotes(column.name), name_of(order), in_quotes(narrowed_by_)),
        .column = column.name};
  }
  ShortYears years;
  for (const WaitingCell& cell : waiting_) {
    if (cell.has_short_year) years.set(short_year_of(cell.seconds.at(index_of(order))));
  }
  if (years.any() && !notation.first_year) notation.first_year = first_year_for(years);
  for (const auto& [row, readings, has_short_year] : std::exchange(waiting_, {})) {
    const double seconds = readings.at(index_of(order));
    column.values[row] = has_short_year ? in_century_from(*notation.first_year, seconds) : seconds;
  }
  if (likely.size() == 1 && orders_.count() > 1) {
    orders_ = DateOrders().set(index_of(order));
    narrowed_by_.clear();
  }
  return std::nullopt;
}

}  // namespace lasius::detail
