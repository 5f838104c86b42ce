#include "data/formats/sample.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "data/text/numbers.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {

TextRow text_of(std::span<const Cell> cells) {
  TextRow row;
  for (const Cell& cell : cells) row.emplace_back(cell.text);
  return row;
}

bool is_word(std::string_view cell) {
  return !is_number(cell) && !spells_gap(cell) && !spells_missing_number(cell) &&
         !is_broken_number(cell);
}

std::vector<std::string_view> filled_cells(TextRows rows, std::size_t column) {
  std::vector<std::string_view> cells;
  for (const TextRow& row : rows) {
    if (column < row.size() && !spells_gap(row[column])) cells.emplace_back(row[column]);
  }
  return cells;
}

std::size_t usual_width(TextRows rows) {
  std::map<std::size_t, std::size_t, std::greater<>> rows_by_width;
  for (const TextRow& row : rows) ++rows_by_width[row.size()];
  const auto row_count = [](const auto& entry) { return entry.second; };
  return std::ranges::max_element(rows_by_width, {}, row_count)->first;
}

}  // namespace lasius::detail
