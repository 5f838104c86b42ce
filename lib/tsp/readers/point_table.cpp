#include "tsp/readers/point_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "data/text/strings.hpp"
#include "tsp/readers/demands.hpp"

namespace lasius::detail {
namespace {

void note_short_rows(const CityTable& table, Tsp& problem) {
  const auto is_short = [&](const TextRow& row) { return row.size() < table.width(); };
  const auto count = static_cast<std::size_t>(std::ranges::count_if(table.rows(), is_short));
  if (count == 0) return;
  const auto first =
      static_cast<std::size_t>(std::ranges::find_if(table.rows(), is_short) - table.rows().begin());
  problem.notices.push_back(
      {.code = "short-rows",
       .text =
           fmt::format("rows whose absent last cells were taken as empty: {}, the first on line {}",
                       count, table.line_of(first)),
       .line = table.line_of(first),
       .count = count});
}

/// Names a column by its heading, or else by its number.
std::string column_in_message(const CityTable& table, std::size_t column) {
  const std::string_view heading = table.heading(column);
  return heading.empty() ? std::to_string(column + 1) : in_quotes(heading);
}

bool has_demands(const CityTable& table, std::size_t column) {
  return may_hold_demands(table.heading(column), table.rows(), column);
}

void note_unused_columns(const CityTable& table, const std::vector<std::size_t>& used,
                         const InstanceOptions& options, Tsp& problem) {
  std::vector<std::string> unused;
  std::vector<std::string> demands;
  for (std::size_t c = 0; c < table.width(); ++c) {
    if (std::ranges::count(used, c) > 0 || filled_cells(table.rows(), c).empty()) continue;
    unused.push_back(column_in_message(table, c));
    if (has_demands(table, c)) demands.push_back(unused.back());
  }
  if (unused.empty()) return;
  const auto listed = [](const std::vector<std::string>& columns) {
    return fmt::format("the column{} {}", columns.size() == 1 ? "" : "s", fmt::join(columns, ", "));
  };
  Notice notice{.code = "unused-columns",
                .text = fmt::format("{} {} not used; the tour goes by distance alone",
                                    listed(unused), unused.size() == 1 ? "is" : "are"),
                .count = unused.size()};
  if (!demands.empty()) refuse_demand(table.lines().name(), listed(demands), notice, options);
  problem.notices.push_back(std::move(notice));
}

/// A lone column of demands or time windows looks like one of names.
void note_guessed_names(const CityTable& table, std::size_t column, const InstanceOptions& options,
                        Tsp& problem) {
  if (table.heading(column).empty() || !has_demands(table, column)) return;
  const std::string part = "the column " + column_in_message(table, column);
  Notice notice{.code = "guessed-names",
                .text = part + " only names the points; the tour goes by distance alone",
                .column = std::string(table.heading(column))};
  refuse_demand(table.lines().name(), part, notice, options);
  problem.notices.push_back(std::move(notice));
}

/// The column that names the cities: by its heading, or else the first or a textual one.
std::optional<std::size_t> city_name_column(const CityTable& table,
                                            const std::vector<std::size_t>& axes) {
  if (const auto named = table.column_named({"name", "city", "label", "place"})) return named;
  for (std::size_t c = 0; c < table.width(); ++c) {
    if (std::ranges::count(axes, c) > 0) continue;
    if (c == 0 || guess_type(table.rows(), c) == ColumnType::categorical) return c;
  }
  return std::nullopt;
}

double coordinate_limit(Distance distance, std::size_t axis) {
  constexpr double largest_latitude = 90;
  constexpr double largest_longitude = 360;
  if (distance != Distance::great_circle) return CityTable::largest_number;
  return axis == 0 ? largest_latitude : largest_longitude;
}

}  // namespace

Tsp read_point_table(const CityTable& table, const std::vector<std::size_t>& axes,
                     Distance distance, const InstanceOptions& options) {
  const std::optional<std::size_t> names = city_name_column(table, axes);
  std::vector<std::size_t> used = axes;
  if (names) used.push_back(*names);
  // Spreadsheets drop empty cells at the end. Between spaces, any cell may be the absent one.
  const bool spaced = table.reading().dialect.separator == ' ';
  const std::size_t needed = spaced ? table.width() : std::ranges::max(used) + 1;

  Tsp problem{.distance = distance};
  for (std::size_t row = 0; row < table.rows().size(); ++row) {
    table.check_width(row, needed);
    auto& point = problem.points.emplace_back();
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
      point.at(axis) = table.number(row, axes[axis], coordinate_limit(distance, axis));
    if (names) problem.names.push_back(table.rows()[row][*names]);
  }
  note_short_rows(table, problem);
  note_unused_columns(table, used, options, problem);
  if (names) note_guessed_names(table, *names, options, problem);
  return problem;
}

}  // namespace lasius::detail
