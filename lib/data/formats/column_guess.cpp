#include "data/formats/column_guess.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "data/formats/column_fitness.hpp"
#include "data/formats/decimal_guess.hpp"
#include "data/text/numbers.hpp"

namespace lasius::detail {
namespace {

/// Words among measurements are taken for typing mistakes if each has more numbers than this.
constexpr std::size_t numbers_per_mistake = 4;

/// The kinds of cell that a column has, apart from its gaps.
struct CellCounts {
  std::size_t numbers = 0;
  std::size_t broken_numbers = 0;
  std::size_t missing_numbers = 0;  ///< Such as - or none, which could also be labels.
  std::size_t words = 0;
  bool has_measurements = false;  ///< A fraction, or more whole values than labels would take.
};

CellCounts count_cell_kinds(std::span<const std::string_view> cells) {
  CellCounts counts;
  std::set<double> distinct;
  for (const std::string_view cell : cells) {
    if (const std::optional<double> number = number_by_either_sign(cell)) {
      ++counts.numbers;
      if (counts.has_measurements) continue;
      distinct.insert(*number);
      const bool is_fraction = *number != std::floor(*number);
      counts.has_measurements = is_fraction || distinct.size() > most_numbers_as_labels;
    } else if (spells_missing_number(cell)) {
      ++counts.missing_numbers;
    } else if (is_broken_number(cell)) {
      ++counts.broken_numbers;
    } else {
      ++counts.words;
    }
  }
  return counts;
}

bool has_any_text(TextRows rows, std::size_t column) {
  return std::ranges::any_of(
      rows, [&](const TextRow& row) { return column < row.size() && !row[column].empty(); });
}

}  // namespace

std::optional<TimeForm> guess_time_form(std::span<const std::string_view> cells) {
  std::optional<TimeForm> form;
  std::size_t times = 0;
  std::size_t others = 0;
  bool others_have_colons = false;
  for (const std::string_view cell : cells) {
    const std::optional<WrittenTime> time = parse_time(cell);
    if (time && !parse_number(cell)) {
      ++times;
      form = std::min(form.value_or(time->form), time->form);
    } else if (!spells_missing_number(cell)) {
      ++others;
      if (others * numbers_per_mistake >= cells.size()) return std::nullopt;  // whatever follows
      others_have_colons = others_have_colons || cell.find(':') != std::string_view::npos;
    }
  }
  if (others == 0) return form;
  if (others * numbers_per_mistake >= times) return std::nullopt;
  if (form == TimeForm::date) return form;
  // Durations such as 23:10 and 25:40, and seasons such as 2011-12 and 2012-13, are no mistakes.
  const bool are_many =
      std::set(cells.begin(), cells.end()).size() > others + most_numbers_as_labels;
  return are_many && !others_have_colons ? form : std::nullopt;
}

ColumnType guess_type(std::span<const std::string_view> cells) {
  const CellCounts counts = count_cell_kinds(cells);
  // A few whole values, as in 2, 3, 4, 5more, are labels. Measurements with the odd word are not.
  const bool words_are_rare = counts.words * numbers_per_mistake < counts.numbers;
  const bool words_are_mistakes = counts.has_measurements && words_are_rare;
  if (counts.words > 0 && !words_are_mistakes) return ColumnType::categorical;
  if (counts.broken_numbers > counts.numbers) return ColumnType::categorical;
  if (counts.numbers == 0 && counts.missing_numbers > 0) return ColumnType::categorical;
  return ColumnType::numeric;
}

ColumnType guess_type(TextRows rows, std::size_t column) {
  return guess_type(filled_cells(rows, column));
}

void guess_columns(TextRows rows, const Dialect& dialect, std::span<SourceColumn> columns) {
  for (std::size_t c = 0; c < columns.size(); ++c) {
    SourceColumn& column = columns[c];
    const std::vector<std::string_view> cells = filled_cells(rows, c);
    column.type = guess_type(cells);
    column.type_guessed = true;
    column.blank = cells.empty();
    column.may_turn_categorical = std::ranges::none_of(cells, is_word);

    // Where the user lists the gaps, words such as NA that are not on the list are labels.
    const bool only_unlisted_gap_words = dialect.missing && cells.empty() && has_any_text(rows, c);
    if (only_unlisted_gap_words) column.type = ColumnType::categorical;

    if (column.type == ColumnType::categorical) column.time_form = guess_time_form(cells);
    judge_fitness(column, /*is_first=*/c == 0, cells, rows.size());
  }
  guess_decimal_signs(rows, dialect, columns);
}

}  // namespace lasius::detail
