#include "data/csv_guess.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "data/text.hpp"

namespace lasius::detail {
namespace {

/// Such as 12..5, 1e999 or inf.
bool is_broken_number(std::string_view text) {
  const std::string name = folded(text.substr(text.starts_with('-') ? 1 : 0));
  return name == "inf" || name == "infinity" ||
         (name.find_first_not_of("0123456789.,e+") == std::string::npos &&
          name.find_first_of("0123456789") != std::string::npos && !name.ends_with('+'));
}

/// 0, 1, 2, ...: the names that pandas gives to unnamed columns.
bool counts_from_zero(const TextRow& row) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (row[i] != std::to_string(i)) return false;
  }
  return row.size() > 3;
}

}  // namespace

double consistency(Sample rows) {
  std::map<std::size_t, std::size_t> widths;
  for (const TextRow& row : rows) ++widths[row.size()];
  const auto usual = std::ranges::max_element(widths, {}, [](const auto& e) { return e.second; });
  if (usual == widths.end() || usual->first == 1) return 0;
  return static_cast<double>(usual->second) / static_cast<double>(rows.size());
}

ColumnType guess_type(Sample rows, std::size_t column) {
  std::set<double> distinct;
  std::size_t numbers = 0;
  std::size_t broken = 0;
  std::size_t words = 0;
  for (const TextRow& row : rows) {
    if (column >= row.size() || spells_gap(row[column])) continue;
    if (const auto number = parse_number(row[column])) {
      ++numbers;
      if (distinct.size() <= 20) distinct.insert(*number);
    } else {
      ++(is_broken_number(row[column]) ? broken : words);
    }
  }
  // Few values, as in 2, 3, 4, 5more, are labels. Many, with the odd word, are measurements.
  const bool words_are_mistakes = words == 0 || (distinct.size() > 20 && words * 10 < numbers);
  return words_are_mistakes && broken <= numbers ? ColumnType::numeric : ColumnType::categorical;
}

bool guess_header(Sample rows, std::span<const Column> expected) {
  const TextRow& first = rows.front();
  const Sample body = rows.subspan(1);
  std::set<std::string> known_names;
  for (const Column& column : expected) known_names.insert(folded(column.name));

  std::size_t data_like = 0;
  std::size_t name_like = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    const std::string& cell = first[i];
    if (spells_gap(cell)) continue;
    const bool recurs = std::ranges::any_of(
        body, [&](const TextRow& row) { return i < row.size() && row[i] == cell; });
    if (!recurs && known_names.contains(folded(cell))) return true;
    if (parse_number(cell) || recurs) {
      ++data_like;
    } else if (!body.empty() && guess_type(body, i) == ColumnType::numeric &&
               !is_broken_number(cell)) {
      return true;
    } else {
      ++name_like;
    }
  }
  return counts_from_zero(first) || data_like == 0 || name_like > 2 * data_like;
}

}  // namespace lasius::detail
