#include "tsp/readers/city_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>

#include "core/checks.hpp"
#include "data/formats/column_guess.hpp"
#include "data/text/numbers.hpp"
#include "data/text/strings.hpp"
#include "tsp/readers/numbering.hpp"

namespace lasius::detail {
namespace {

std::ptrdiff_t count_filled_cells(const TextRow& row) {
  return std::ssize(row) - std::ranges::count(row, "");
}

std::size_t count_distinct_cells(const TextRow& row) {
  std::set distinct(row.begin(), row.end());
  distinct.erase("");
  return distinct.size();
}

}  // namespace

CityTable::CityTable(LineReader& lines, const Dialect& dialect)
    : lines_(lines), missing_(dialect.missing) {
  // The usual guess at a header would take 0, 1, 2, 3 for one, which here is a row of costs.
  Dialect headless = dialect;
  headless.header = false;
  const std::unique_ptr<TableSource> source = open_csv(lines, headless, {});
  for (std::vector<Cell> cells; source->next(cells);) {
    rows_.push_back(text_of(cells));
    line_numbers_.push_back(lines.line());
  }
  reading_ = source->reading;
  columns_ = source->columns;
  width_ = columns_.size();
  if (rows_.empty()) fail("{}: the table has no rows", lines.name());
  while (!dialect.skip && has_title()) skip_first_row("a title");
  if (dialect.header ? *dialect.header : has_header()) take_header();
  if (rows_.empty()) fail("{}: the table has no cities", lines.name());
}

CityTable::CityTable(LineReader& lines, const Dialect& dialect, SteppedRows triangle)
    : lines_(lines),
      missing_(dialect.missing),
      reading_{.format = "csv", .dialect = dialect},
      columns_(triangle.rows.front().size()),
      rows_(std::move(triangle.rows)),
      line_numbers_(std::move(triangle.lines)),
      width_(columns_.size()) {
  reading_.dialect.separator = triangle.separator;
  guess_columns(rows_, reading_.dialect, columns_);
}

void CityTable::drop_first_row() {
  rows_.erase(rows_.begin());
  line_numbers_.erase(line_numbers_.begin());
}

void CityTable::skip_first_row(std::string_view as) {
  const std::size_t line = line_numbers_.front();
  const auto start = std::ranges::find_if_not(rows_.front(), &std::string::empty);
  reading_.notices.push_back(
      {.code = "skipped-line",
       .text = fmt::format("skipped line {} ({}) as {}", line,
                           in_quotes(start == rows_.front().end() ? "" : *start), as),
       .line = line,
       .count = 1,
       .remedies = {{"skip", "", "says where the table starts"}}});
  drop_first_row();
}

/// Whether the top row is a title: words alone on their row, above rows that have no names.
bool CityTable::has_title() const {
  const TextRow& first = rows_.front();
  return rows_.size() > 1 && is_word(first[0]) && !is_word(rows_.back()[0]) &&
         count_filled_cells(first) == 1;
}

/// A header has words beyond its first cell, or numbers that also name the rows.
bool CityTable::has_header() const {
  const TextRow& first = rows_.front();
  if (std::ranges::any_of(std::span(first).subspan(1), is_word)) return true;
  if (has_numbered_header()) return true;
  if (rows_.size() < 2 || first.size() != rows_.size()) return false;
  const bool empty_corner = first[0].empty();
  if (!empty_corner && !is_word(first[0])) return false;
  for (std::size_t i = 1; i < rows_.size(); ++i) {
    if (rows_[i][0] != first[i]) return false;
    // A symmetric matrix with an empty diagonal also has its first row as its first column.
    const bool empty_diagonal = i >= rows_[i].size() || rows_[i][i].empty();
    if (empty_corner && empty_diagonal) return false;
  }
  return true;
}

/// Pandas numbers columns from 0, and leaves the corner above its index empty. People count from 1.
bool CityTable::has_numbered_header() const {
  constexpr std::size_t most_coordinates = 3;
  const bool has_corner = rows_.front()[0].empty();
  auto numbers = std::span(rows_.front()).subspan(has_corner ? 1 : 0);
  while (!numbers.empty() && numbers.back().empty()) numbers = numbers.first(numbers.size() - 1);
  if (numbers.size() < 2 || !is_numbering(numbers)) return false;
  const bool from_zero = numbers.front() == "0";
  const TextRows below = TextRows(rows_).subspan(1);
  const bool may_be_point = numbers.size() <= most_coordinates;
  const bool heads_square = numbers.size() == below.size();
  if (has_corner && from_zero) return heads_square || is_numbering(filled_cells(below, 0));

  if (heads_square && width_ == numbers.size() + 1) {
    const std::vector<std::string_view> index = filled_cells(below, 0);
    if (!std::ranges::equal(index, numbers)) return std::ranges::any_of(index, is_word);
    // A symmetric matrix with an empty diagonal begins in the same way, so this is ambiguous.
    if (has_corner && is_gap(below[0].size() > 1 ? below[0][1] : "")) refuse_first_row();
    return true;
  }
  if (heads_square && (!may_be_point || has_blank_diagonal(0, /*first_row=*/1))) return true;
  const bool is_square = numbers.size() == rows_.size() && has_blank_diagonal(0);
  if (from_zero && may_be_point && !is_square && !has_labels()) refuse_first_row();
  return false;
}

void CityTable::refuse_first_row() const {
  throw Error(
      Notice{.code = "header-guess",
             .text = fmt::format("{}: line {}: the row may number the columns, or be a city",
                                 lines_.name(), line_numbers_.front()),
             .line = line_numbers_.front(),
             .remedies = {{"header", "yes", "takes it as a header"},
                          {"header", "no", "takes it as a city"}}});
}

/// Whether the first row below the header is one more heading, such as units.
bool CityTable::has_further_heading() const {
  if (rows_.empty() || std::ranges::any_of(rows_.front(), is_number)) return false;
  const bool completes_matrix = rows_.size() + 1 == header_.size();
  if (completes_matrix) return false;
  if (rows_.front()[0].empty()) return count_filled_cells(rows_.front()) > 1;
  // A heading has a word above each coordinate. A name with fewer is a city without its numbers.
  const TextRow& last = rows_.back();
  std::size_t words_above_numbers = 0;
  for (std::size_t c = 0; c < std::min(rows_.front().size(), last.size()); ++c) {
    if (is_word(rows_.front()[c]) && is_number(last[c])) ++words_above_numbers;
  }
  return words_above_numbers > 1;
}

/// Of several rows without numbers, such as names and units, the most varied has the names.
void CityTable::take_header() {
  header_ = rows_.front();
  drop_first_row();
  while (has_further_heading()) {
    if (count_distinct_cells(rows_.front()) > count_distinct_cells(header_)) {
      header_ = rows_.front();
      drop_first_row();
    } else {
      skip_first_row("a heading");
    }
  }
}

std::optional<std::size_t> CityTable::column_named(
    std::initializer_list<std::string_view> names) const {
  for (std::size_t c = 0; c < std::min(header_.size(), width_); ++c) {
    const std::string heading = folded(header_[c]);
    const std::string first_word = heading.substr(0, heading.find_first_of(" _(["));
    if (std::ranges::count(names, first_word) > 0) return c;
  }
  return std::nullopt;
}

bool CityTable::has_labels() const {
  const auto starts_with_word = [](const TextRow& row) { return is_word(row[0]); };
  if (guess_type(rows_, 0) == ColumnType::categorical &&
      std::ranges::any_of(rows_, starts_with_word))
    return true;
  const bool has_empty_corner = !header_.empty() && header_.front().empty();
  if (has_empty_corner) return true;
  // A square matrix may be followed by the extra column, and then starts in the first column.
  const bool starts_matrix = has_blank_diagonal(0) && !has_blank_diagonal(1);
  if (!header_.empty() && width_ == rows_.size() + 1 && !starts_matrix) return true;

  // Serial numbers before two coordinates. In three rows, a first 0 rather starts a matrix's
  // diagonal.
  const bool starts_diagonal = parse_number(rows_[0][0]) == 0 && rows_.size() == 3;
  const std::vector<std::string_view> first_cells = filled_cells(rows_, 0);
  return width_ == 3 && !starts_diagonal && first_cells.size() == rows_.size() &&
         is_numbering(first_cells);
}

bool CityTable::has_blank_diagonal(std::size_t column, std::size_t first_row) const {
  for (const TextRow& row : TextRows(rows_).subspan(first_row)) {
    if (column < row.size() && number_by_either_sign(row[column]).value_or(0) != 0) return false;
    ++column;
  }
  return true;
}

std::string CityTable::describe_shape(std::size_t labels) const {
  std::string text = fmt::format("{} rows of {} cells", rows_.size(), width_ - labels);
  if (labels == 1) text += fmt::format(" behind a name such as {}", in_quotes(rows_[0][0]));
  for (std::size_t c = labels; c < width_; ++c) {
    if (std::ranges::all_of(rows_,
                            [&](const TextRow& row) { return c >= row.size() || row[c].empty(); }))
      return text + fmt::format(", with nothing in column {}", c + 1);
  }
  return text;
}

void CityTable::check_width(std::size_t row, std::size_t needed) const {
  const TextRow& cells = rows_[row];
  const auto beyond = std::span(cells).subspan(std::min(width_, cells.size()));
  if (cells.size() >= needed && std::ranges::all_of(beyond, &std::string::empty)) return;
  lines_.fail_at(
      line_numbers_[row],
      fmt::format("the row has {} cells, but the table has {} columns", cells.size(), width_));
}

bool CityTable::is_declared_gap(const std::string& cell) const {
  return missing_ && std::ranges::count(*missing_, cell) > 0;
}

bool CityTable::is_gap(const std::string& cell) const {
  if (cell.empty() || is_declared_gap(cell)) return true;
  return !missing_ && !parse_number(cell) && (spells_gap(cell) || spells_missing_number(cell));
}

double CityTable::number(std::size_t row, std::size_t column, double limit) const {
  const std::string& cell = rows_[row][column];
  const std::size_t line = line_numbers_[row];
  const SourceColumn& kind = columns_[column];
  if (kind.decimal.is_open && cell.find(',') != std::string::npos && is_number(cell)) {
    throw Error(
        Notice{.code = "decimal-guess",
               .text = fmt::format(
                   "{}: line {}: a number like 1,234 may have a decimal comma or mark thousands",
                   lines_.name(), line),
               .line = line,
               .remedies = {{"decimal", "", "says which sign is the decimal one"}}});
  }
  if (is_declared_gap(cell)) {
    lines_.fail_at(line, fmt::format("column {}: {} is a gap, but must be a number", column + 1,
                                     in_quotes(cell)));
  }
  if (cell.empty())
    lines_.fail_at(line, fmt::format("column {} is empty, but must be a number", column + 1));
  const std::optional<double> value = parse_formatted(cell, kind.decimal.sign);
  if (!value || std::abs(*value) > limit) {
    const std::string wanted = value ? fmt::format("between -{0} and {0}", limit) : "a number";
    lines_.fail_at(line,
                   fmt::format("column {}: {} is not {}", column + 1, in_quotes(cell), wanted));
  }
  return *value;
}

}  // namespace lasius::detail
