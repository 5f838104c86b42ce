#include "data/formats/column_guess.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "data/formats/column_fitness.hpp"
#include "data/formats/decimal_guess.hpp"
#include "data/text/column_names.hpp"
#include "data/text/numbers.hpp"

namespace lasius::detail {
namespace {

/// Words among measurements are taken for typing mistakes if each has more numbers than this.
constexpr std::size_t numbers_per_mistake = 4;

/// So are this many different words among many numbers, such as n.d. and <0.5, however often they
/// come.
constexpr std::size_t most_stray_words = 2;

/// The kinds of cell that a column has, apart from its gaps.
struct CellCounts {
  std::size_t numbers = 0;
  std::size_t broken_numbers = 0;
  std::size_t missing_numbers = 0;  ///< Such as - or none, which could also be labels.
  std::size_t words = 0;
  std::size_t distinct_numbers = 0;  ///< Counted until they are many.
  std::size_t distinct_words = 0;    ///< Counted until they are more than `most_stray_words`.
  bool has_fraction = false;

  /// More than labels would take.
  [[nodiscard]] bool has_many_numbers() const { return distinct_numbers > most_numbers_as_labels; }
};

CellCounts count_cell_kinds(std::span<const std::string_view> cells) {
  CellCounts counts;
  std::set<double> numbers;
  std::set<std::string_view> words;
  for (const std::string_view cell : cells) {
    if (const std::optional<double> number = number_by_either_sign(cell)) {
      ++counts.numbers;
      if (numbers.size() <= most_numbers_as_labels) numbers.insert(*number);
      counts.has_fraction = counts.has_fraction || *number != std::floor(*number);
    } else if (infinity_in(cell)) {
      ++counts.numbers;
    } else if (spells_missing_number(cell)) {
      ++counts.missing_numbers;
    } else if (is_broken_number(cell)) {
      ++counts.broken_numbers;
    } else {
      ++counts.words;
      if (words.size() <= most_stray_words) words.insert(cell);
    }
  }
  counts.distinct_numbers = numbers.size();
  counts.distinct_words = words.size();
  return counts;
}

bool has_any_text(TextRows rows, std::size_t column) {
  return std::ranges::any_of(
      rows, [&](const TextRow& row) { return column < row.size() && !row[column].empty(); });
}

/// The form of the cells if they are times, or so nearly all that the rest must be mistakes.
std::optional<TimeForm> guess_time_form(std::span<const std::string_view> cells) {
  std::optional<TimeForm> form;
  std::size_t times = 0;
  std::size_t others = 0;
  for (const std::string_view cell : cells) {
    const std::optional<WrittenTime> time = parse_time(cell);
    if (time && !parse_number(cell)) {
      ++times;
      form = std::min(form.value_or(time->form), time->form);
    } else if (!spells_missing_number(cell)) {
      ++others;
      if (others * numbers_per_mistake >= cells.size()) return std::nullopt;  // whatever follows
    }
  }
  if (others == 0) return form;
  if (others * numbers_per_mistake >= times) return std::nullopt;
  if (form == TimeForm::date) return form;
  // Seasons such as 2011-12 and 2012-13, are no mistakes.
  const bool are_many =
      std::set(cells.begin(), cells.end()).size() > others + most_numbers_as_labels;
  return are_many ? form : std::nullopt;
}

/// The units of cells that are all numbers; none if they are anything else. To have no unit counts
/// as one more, but 0 needs none.
std::vector<std::string> units_of(std::span<const std::string_view> cells,
                                  std::vector<std::string_view>& numbers) {
  constexpr std::size_t most_units = 4;
  std::vector<std::string> units;
  for (const std::string_view cell : cells) {
    if (spells_missing_number(cell)) continue;
    const Quantity quantity = split_unit(cell);
    if (quantity.unit.empty() ? !is_number(cell) : has_leading_zero(quantity.number)) return {};
    numbers.push_back(quantity.number);
    const auto is_same = [&](const std::string& unit) { return is_same_unit(unit, quantity.unit); };
    if (cell != "0" && std::ranges::none_of(units, is_same)) units.emplace_back(quantity.unit);
    if (units.size() > most_units) return {};
  }
  return units;
}

/// For a column of words, which may yet be times or quantities.
void guess_spelling(std::span<const std::string_view> cells, SourceColumn& column) {
  constexpr std::size_t fewest_quantities = 6;  // 3G, 4G and 5G are labels
  column.time_form = guess_time_form(cells);
  if (column.time_form && column.time_form != TimeForm::duration) return;

  std::vector<std::string_view> numbers;
  const std::vector<std::string> units = units_of(cells, numbers);
  if (units.empty() || units == std::vector<std::string>{""}) return;
  const CellCounts counts = count_cell_kinds(numbers);
  if (units.size() == 1) {
    column.time_form.reset();
    if (counts.distinct_numbers < fewest_quantities && !counts.has_fraction) return;
    column.type = ColumnType::numeric;
    column.notation.unit = units.front();
  } else if (!column.time_form && counts.has_fraction && counts.has_many_numbers()) {
    column.guess.doubt = {.code = "mixed-units",
                          .text = "its numbers have several units: " + quoted_list(units),
                          .remedies = {{"categorical", "", "reads them as labels"},
                                       {"ignore", "", "leaves the column out"}}};
  }
}

/// As a fixed-width export's do. So many labels would each be too rare to learn from.
bool vary_like_amounts(std::span<const std::string_view> cells) {
  constexpr std::size_t most_codes = 40;
  constexpr std::size_t fewest_rows_a_code = 4;
  const std::size_t distinct = std::set(cells.begin(), cells.end()).size();
  return distinct > most_codes && distinct * fewest_rows_a_code > cells.size();
}

/// Those of countries, continents and sales regions, among which NA is one more.
bool are_codes_of_places(std::span<const std::string_view> cells) {
  if (std::ranges::count(cells, "EMEA") + std::ranges::count(cells, "APAC") > 0) return true;
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  return !cells.empty() && std::ranges::all_of(cells, [&](std::string_view cell) {
    return cell.size() == 2 && std::ranges::all_of(cell, is_capital);
  });
}

}  // namespace

ColumnType guess_type(std::span<const std::string_view> cells) {
  const CellCounts counts = count_cell_kinds(cells);
  // A few whole values, as in 2, 3, 4, 5more, are labels. Measurements with the odd word are not.
  const bool words_are_rare = counts.words * numbers_per_mistake < counts.numbers;
  const bool words_are_mistakes = counts.has_many_numbers()
                                      ? words_are_rare || counts.distinct_words <= most_stray_words
                                      : words_are_rare && counts.has_fraction;
  if (counts.words > 0 && !words_are_mistakes) return ColumnType::categorical;
  if (counts.broken_numbers > counts.numbers) return ColumnType::categorical;
  if (counts.numbers == 0 && counts.missing_numbers > 0) return ColumnType::categorical;
  return ColumnType::numeric;
}

ColumnType guess_type(TextRows rows, std::size_t column) {
  return guess_type(filled_cells(rows, column));
}

void guess_column(std::span<const std::string_view> cells, SourceColumn& column) {
  column.type = guess_type(cells);
  column.guess.is_open = true;
  column.blank = cells.empty();
  column.guess.may_turn_categorical = std::ranges::none_of(cells, is_word);
  guess_decimal(cells, column);

  const auto could_be_code = [](std::string_view cell) {
    return is_digits(cell) || !is_number(cell);
  };
  column.guess.may_be_codes = std::ranges::all_of(cells, could_be_code);
  const bool are_padded = column.guess.may_be_codes && std::ranges::any_of(cells, has_leading_zero);
  if (are_padded && vary_like_amounts(cells) && !is_named_as_code(column.name)) {
    column.guess.may_be_codes = false;
  } else if (are_padded) {
    column.type = ColumnType::categorical;
  } else if (column.type == ColumnType::categorical) {
    guess_spelling(cells, column);
  }
  if (!column.notation.unit.empty()) column.guess.may_be_codes = false;
}

void guess_columns(TextRows rows, const Dialect& dialect, std::span<SourceColumn> columns) {
  for (std::size_t c = 0; c < columns.size(); ++c) {
    SourceColumn& column = columns[c];
    const std::vector<std::string_view> cells = filled_cells(rows, c);
    guess_column(cells, column);
    column.separator = dialect.separator.value_or(',');
    if (are_codes_of_places(cells)) column.gap_like_labels = {"NA"};
    // Where the user lists the gaps, words such as NA that are not on the list are labels.
    const bool only_unlisted_gap_words = dialect.missing && cells.empty() && has_any_text(rows, c);
    if (only_unlisted_gap_words) column.type = ColumnType::categorical;
    if (!column.time_form)
      column.fitness = judge_fitness(column, /*is_first=*/c == 0, cells, rows.size());
    if (!dialect.decimal) continue;
    column.decimal = {.sign = *dialect.decimal, .is_shown = true};
  }
  share_decimals(columns);
}

}  // namespace lasius::detail
