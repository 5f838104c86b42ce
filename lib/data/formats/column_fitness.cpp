// A column that is wrongly kept lets a network memorise rows, and one that is wrongly left out
// loses an input. So a telling name needs little support from the cells, and any other needs much.
#include "data/formats/column_fitness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <unordered_set>
#include <vector>

#include "data/text/column_names.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

/// Rare codes and phrases are labels after all, if the rest of the file repeats them.
enum class Unfit { no, filler, row_number, id, free_text, rare_codes, rare_phrases };

/// A share of the cells that leaves room for a few odd ones.
constexpr double nearly_all_cells = 0.9;
/// As a share of the cells that are distinct.
constexpr double four_rows_a_label = 0.25;

std::string description_of(Unfit unfit) {
  switch (unfit) {
    case Unfit::filler: return "empty";
    case Unfit::row_number: return "a row number";
    case Unfit::rare_codes:
    case Unfit::id: return "an id";
    case Unfit::rare_phrases:
    case Unfit::free_text: return "free text";
    default: return "";
  }
}

/// Three words or more, or a long run in a script that may have no spaces.
bool is_phrase(std::string_view cell) {
  constexpr std::ptrdiff_t fewest_wide_characters = 8;
  const auto begins_wide_character = [](unsigned char byte) { return byte >= 0xe0; };
  return std::ranges::count(cell, ' ') >= 2 ||
         std::ranges::count_if(cell, begins_wide_character) >= fewest_wide_characters;
}

/// More digits than counts, ages and years usually have.
bool is_long_code(std::string_view cell) {
  constexpr std::size_t fewest_digits = 5;
  return cell.size() >= fewest_digits;
}

/// Whether the cells count up in steps of one, from 0 or from 1.
bool counts_rows(std::span<const std::string_view> cells) {
  const double first = parse_number(cells.front()).value_or(-1);
  if (first != 0 && first != 1) return false;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (parse_number(cells[i]) != first + static_cast<double>(i)) return false;
  }
  return true;
}

/// A column's cells without the gaps. There is at least one.
struct FilledCells {
  std::span<const std::string_view> cells;
  std::size_t rows;  ///< With the gaps.
  std::size_t distinct = std::unordered_set(cells.begin(), cells.end()).size();

  [[nodiscard]] bool all_differ() const { return distinct == cells.size(); }
  [[nodiscard]] bool mostly_gaps() const { return 2 * cells.size() < rows; }

  [[nodiscard]] double distinct_share() const {
    return static_cast<double>(distinct) / static_cast<double>(cells.size());
  }

  [[nodiscard]] double share_of(bool (*test)(std::string_view)) const {
    const auto passing = std::ranges::count_if(cells, test);
    return static_cast<double>(passing) / static_cast<double>(cells.size());
  }
};

/// A column such as store_id, with a few values that recur, is a useful label despite its name.
bool varies_like_an_id(const FilledCells& filled) {
  constexpr std::size_t values_of_a_flag = 2;
  constexpr std::size_t most_useful_labels = 100;
  if (filled.distinct <= values_of_a_flag) return false;
  return filled.distinct > most_useful_labels || filled.distinct_share() > four_rows_a_label;
}

/// Whether so few of these rows share each label that it may be an id.
bool has_rare_labels(const FilledCells& filled) {
  // In a smaller table, or with fewer labels, true labels may well occur once each.
  constexpr std::size_t fewest_that_all_differ = 12;
  constexpr std::size_t most_rare_labels = 40;
  if (filled.all_differ() && filled.distinct >= fewest_that_all_differ) return true;
  return filled.distinct > most_rare_labels && filled.distinct_share() > two_rows_a_label;
}

Unfit unfitness_of_whole_numbers(const std::string& name, bool is_first,
                                 const FilledCells& filled) {
  if (is_named_as_row_number(name) && filled.all_differ()) return Unfit::row_number;

  constexpr std::size_t fewest_rows = 20;  // a shorter table may count by chance
  if (filled.cells.size() < fewest_rows) return Unfit::no;
  const bool long_codes = filled.share_of(is_long_code) > nearly_all_cells;
  if (is_named_as_code(name) && long_codes && filled.all_differ()) return Unfit::id;

  // Without such a name only the first column is suspect.
  if (!is_first || is_named_as_time(name)) return Unfit::no;
  if (filled.all_differ() && counts_rows(filled.cells)) return Unfit::row_number;

  const bool nearly_all_differ = filled.distinct_share() > nearly_all_cells;
  return name.empty() && long_codes && nearly_all_differ ? Unfit::id : Unfit::no;
}

Unfit unfitness_of_text(const std::string& name, const FilledCells& filled) {
  // The shares of phrases that make free text, with a name such as "comment" and without one.
  constexpr double phrases_if_named = 0.3;
  constexpr double phrases_if_unnamed = 0.5;

  const double phrases = filled.share_of(is_phrase);
  const bool reads_as_text =
      phrases > phrases_if_named || filled.distinct == 1 || filled.mostly_gaps();
  if (is_named_as_text(name) && reads_as_text)
    return filled.distinct == 1 ? Unfit::free_text : Unfit::rare_phrases;

  if (!has_rare_labels(filled)) return Unfit::no;
  return phrases > phrases_if_unnamed ? Unfit::rare_phrases : Unfit::rare_codes;
}

Unfit unfitness(const Column& column, bool is_first, std::span<const std::string_view> cells,
                std::size_t rows) {
  const bool named_by_pandas = is_named_by_pandas(column.name);
  if (cells.empty()) return column.name.empty() || named_by_pandas ? Unfit::filler : Unfit::no;

  const bool numeric = column.holds_numbers();
  if (numeric && !numbers_may_be_unfit(column.name, is_first)) return Unfit::no;
  if (numeric && !std::ranges::all_of(cells, is_digits)) return Unfit::no;

  const FilledCells filled{cells, rows};
  if (named_by_pandas && filled.all_differ()) return Unfit::row_number;
  if (is_named_as_id(column.name) && varies_like_an_id(filled)) return Unfit::rare_codes;
  if (numeric) return unfitness_of_whole_numbers(column.name, is_first, filled);
  return unfitness_of_text(column.name, filled);
}

}  // namespace

bool numbers_may_be_unfit(std::string_view name, bool is_first) {
  if (is_first || name.empty()) return true;
  return is_named_by_pandas(name) || is_named_as_code(name) || is_named_as_row_number(name);
}

Fitness judge_fitness(Column& column, bool is_first, std::span<const std::string_view> cells,
                      std::size_t rows) {
  const Unfit unfit = unfitness(column, is_first, cells, rows);
  Fitness fitness{.objection = description_of(unfit),
                  .counts_rows = unfit == Unfit::row_number,
                  .filler = unfit == Unfit::filler,
                  .is_text = unfit == Unfit::free_text || unfit == Unfit::rare_phrases};
  if (unfit == Unfit::rare_codes) fitness.most_distinct_share = four_rows_a_label;
  if (unfit == Unfit::rare_phrases) fitness.most_distinct_share = two_rows_a_label;

  // As numbers, longer codes would be rounded until they seem to repeat.
  const auto is_too_long = [](std::string_view cell) {
    return cell.size() > std::numeric_limits<double>::digits10;
  };
  if (fitness.most_distinct_share && std::ranges::any_of(cells, is_too_long))
    column.type = ColumnType::categorical;
  return fitness;
}

Notice text_notice(const std::string& name) {
  return {.code = "text-column",
          .text = fmt::format("took column {} as free text", in_quotes(name)),
          .column = name,
          .remedies = {{"ignore", "", "leaves it out"}, {"categorical", "", "reads it as labels"}}};
}

Notice left_out_notice(const std::string& name, const Fitness& fitness) {
  return {.code = "left-out-column",
          .text = fmt::format("left out column {}, which looks {}{}", in_quotes(name),
                              fitness.filler ? "" : "like ", fitness.objection),
          .column = name};
}

bool has_repeated_cells(const Column& column, const Fitness& fitness) {
  if (!fitness.most_distinct_share) return false;
  std::vector<double> filled = column.values;
  std::erase_if(filled, [](double cell) { return std::isnan(cell); });
  std::size_t distinct = column.labels.size();
  if (column.holds_numbers()) {
    std::ranges::sort(filled);
    distinct = filled.size() - std::ranges::unique(filled).size();
  }
  // Look-up networks bear rare labels, but the dense networks of a small table would memorise them.
  constexpr std::size_t smallest_large_table = 1'000;
  const double most_share = filled.size() < smallest_large_table || fitness.is_text
                                ? *fitness.most_distinct_share
                                : nearly_all_cells;
  return static_cast<double>(distinct) <= most_share * static_cast<double>(filled.size());
}

}  // namespace lasius::detail
