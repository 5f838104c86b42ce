#include "tsp/readers/point_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/notices.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

void note_short_rows(const CityTable& table, Tsp& problem) {
  const auto is_short = [&](const TextRow& row) { return row.size() < table.width(); };
  const auto count = static_cast<std::size_t>(std::ranges::count_if(table.rows(), is_short));
  if (count == 0) return;
  const auto first =
      static_cast<std::size_t>(std::ranges::find_if(table.rows(), is_short) - table.rows().begin());
  notify(problem, {.code = "short-rows",
                   .text = fmt::format(
                       "rows whose absent last cells were taken as empty: {}, the first on line {}",
                       count, table.line_of(first)),
                   .line = table.line_of(first),
                   .count = count});
}

/// Demands and time windows, say, which a tour does not heed.
void note_unused_columns(const CityTable& table, const std::vector<std::size_t>& used,
                         Tsp& problem) {
  std::vector<std::string> unused;
  for (std::size_t c = 0; c < table.width(); ++c) {
    const auto filled = [&](const TextRow& row) { return c < row.size() && !row[c].empty(); };
    if (std::ranges::count(used, c) > 0 || std::ranges::none_of(table.rows(), filled)) continue;
    const bool named = c < table.header().size() && !table.header()[c].empty();
    unused.push_back(named ? in_quotes(table.header()[c]) : std::to_string(c + 1));
  }
  if (unused.empty()) return;
  const bool one = unused.size() == 1;
  notify(problem,
         {.code = "unused-columns",
          .text = fmt::format("the column{} {} {} not used; the tour goes by distance alone",
                              one ? "" : "s", fmt::join(unused, ", "), one ? "is" : "are"),
          .count = unused.size()});
}

/// A lone column of demands or time windows looks like one of names.
void note_guessed_names(const CityTable& table, std::size_t column, Tsp& problem) {
  if (column >= table.header().size() || table.header()[column].empty()) return;
  const auto usual = table.column_named({"name", "city", "label", "place", "id", "no", "node",
                                         "stop", "index", "point", "town", "location", "customer"});
  if (usual == column || table.header()[column].starts_with("Unnamed")) return;
  notify(problem, {.code = "guessed-names",
                   .text = fmt::format("the column {} only names the points; the tour goes by "
                                       "distance alone",
                                       in_quotes(table.header()[column])),
                   .column = table.header()[column]});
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
                     Distance distance) {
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
  note_unused_columns(table, used, problem);
  if (names) note_guessed_names(table, *names, problem);
  return problem;
}

}  // namespace lasius::detail
