#include "data/formats/footers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "data/text/numbers.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

/// A sheet sums its cells before it rounds them for display.
bool is_rounded_sum(double value, double sum) {
  constexpr double rounding = 1e-3;
  return std::abs(value - sum) < rounding * std::abs(sum);
}

bool names_a_sum(std::string_view cell) {
  constexpr std::array<std::string_view, 5> names{"total", "totals", "total:", "grand total",
                                                  "sum"};
  // Every row is asked, so most are ruled out before the cost of folding their text.
  constexpr std::size_t longest_name = 12;
  if (cell.size() > longest_name) return false;
  if (std::string_view("TtGgSs").find(cell.front()) == std::string_view::npos) return false;
  return std::ranges::find(names, folded(cell)) != names.end();
}

}  // namespace

bool is_footer(std::span<const Cell> cells, std::size_t columns) {
  constexpr std::size_t shortest_footer = std::string_view("sum").size();
  if (columns <= 1) return false;
  const auto is_filled = [](const Cell& cell) { return !cell.text.empty(); };
  const std::string_view first = std::ranges::find_if(cells, is_filled)->text;
  if (first.size() < shortest_footer) return false;
  const bool starts_as_number =
      (first.front() >= '0' && first.front() <= '9') || first.front() == '-';
  if (starts_as_number) return false;

  const bool stands_alone = std::ranges::count_if(cells, is_filled) == 1;
  const bool is_sentence = stands_alone && first.find_first_of(" :") != std::string_view::npos;
  return is_sentence || names_a_sum(first);
}

bool ends_in_sum(std::span<const double> numbers) {
  constexpr double least_ratio = 3;  // a number that doubles with each row is also a sum
  double sum = 0;
  double largest = 0;
  for (const double number : numbers.first(numbers.size() - 1)) {
    if (std::isnan(number)) continue;
    sum += number;
    largest = std::max(largest, std::abs(number));
  }
  return std::abs(sum) > least_ratio * largest && is_rounded_sum(numbers.back(), sum);
}

SumTest::SumTest(std::vector<TextRow> rows, std::span<const SourceColumn> columns, bool whole)
    : rows_(std::move(rows)), whole_(whole) {
  for (const SourceColumn& column : columns) decimals_.push_back(column.decimal.sign);
}

bool SumTest::is_data(const TextRow& footer) const {
  if (footer.size() < decimals_.size()) return false;
  bool has_number = false;
  for (std::size_t c = 0; c < decimals_.size(); ++c) {
    const std::optional<double> value = parse_formatted(footer[c], decimals_[c]);
    if (footer[c].empty() || (value && could_be_sum(*value, c))) return false;
    has_number = has_number || value;
  }
  return has_number;
}

bool SumTest::could_be_sum(double value, std::size_t column) const {
  double sum = 0;
  double largest = 0;
  for (const TextRow& row : rows_) {
    if (column >= row.size()) continue;
    const double cell = parse_formatted(row[column], decimals_[column]).value_or(0);
    sum += cell;
    largest = std::max(largest, std::abs(cell));
  }
  // Of a file's beginning, all that is known is that a sum is likely to exceed each cell.
  if (!whole_) return std::abs(value) > largest;
  return is_rounded_sum(value, sum);
}

}  // namespace lasius::detail
