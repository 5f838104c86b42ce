#include "data/formats/decimal_guess.hpp"

#include <algorithm>
#include <utility>

#include "data/text/numbers.hpp"

namespace lasius::detail {

std::optional<char> decimal_shown_by(std::string_view number) {
  if (number.find_first_of(".,") == std::string_view::npos) return std::nullopt;
  const bool by_point = parse_formatted(number, '.').has_value();
  const bool by_comma = parse_formatted(number, ',').has_value();
  if (by_point == by_comma) return std::nullopt;
  return by_point ? '.' : ',';
}

/// Commas separate cells where the point is the decimal sign, and semicolons mostly where it is
/// not.
std::optional<char> usual_decimal(std::string_view number, char separator) {
  const bool has_comma = number.find(',') != std::string_view::npos;
  const bool is_point = has_comma ? separator == ',' : separator != ';';
  return is_point ? std::optional('.') : std::nullopt;
}

void guess_decimal(std::span<const std::string_view> cells, SourceColumn& column) {
  constexpr std::size_t enough_votes = 100;  // it is slow to parse a cell with the wrong sign
  std::size_t votes = 0;
  std::size_t for_comma = 0;
  for (const std::string_view cell : cells) {
    if (cell.find_first_of(".,") == std::string_view::npos) continue;
    const std::optional<char> sign = decimal_shown_by(split_unit(cell).number);
    if (sign == ',') ++for_comma;
    if (sign && ++votes == enough_votes) break;
  }
  column.decimal.sign = 2 * for_comma > votes ? ',' : '.';
  column.decimal.is_shown = votes > 0;
  column.decimal.is_open = votes == 0;
}

void share_decimals(std::span<SourceColumn> columns) {
  const auto columns_with = [&](char sign) {
    return std::ranges::count_if(columns, [&](const SourceColumn& column) {
      return column.holds_numbers() && column.decimal.is_shown && column.decimal.sign == sign;
    });
  };
  const auto with_comma = columns_with(',');
  const auto with_point = columns_with('.');
  if (with_comma + with_point == 0) return;
  for (SourceColumn& column : columns) {
    if (!std::exchange(column.decimal.is_open, false)) continue;
    column.decimal.sign = with_comma > with_point ? ',' : '.';
  }
}

void keep_trained_decimals(std::span<SourceColumn> columns) {
  const auto contradicts = [&](const SourceColumn& column) {
    const Notation& trained = column.notation;
    if (!trained.decimal || !column.holds_numbers()) return false;
    const bool has_other_separator = columns.size() > 1 && trained.separator != column.separator;
    return has_other_separator ||
           (column.decimal.is_shown && column.decimal.sign != trained.decimal);
  };
  if (std::ranges::any_of(columns, contradicts)) return;
  for (SourceColumn& column : columns) {
    if (column.decimal.is_shown || !column.notation.decimal) continue;
    column.decimal.sign = *column.notation.decimal;
    column.decimal.is_open = false;
  }
}

}  // namespace lasius::detail
