#include "data/formats/numbered_header.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "data/text/numbers.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

/// Fewer rows say too little about what is usual in a column.
constexpr std::size_t fewest_rows_to_compare = 3;
/// In a shorter column, all numbers may be whole by chance.
constexpr std::ptrdiff_t fewest_rows_of_a_kind = 20;

/// The numbers that are taken for years: wide enough for records and forecasts.
constexpr double earliest_year = 1'800;
constexpr double latest_year = 2'200;

bool is_integral(double value) { return value == std::floor(value); }

std::vector<double> numbers_in_row(const TextRow& row) {
  std::vector<double> numbers;
  for (const std::string& cell : row) {
    if (const auto number = number_by_either_sign(cell)) numbers.push_back(*number);
  }
  return numbers;
}

/// 0, 1, 2, ...: the names that pandas gives to unnamed columns, perhaps behind its index.
bool counts_from_zero(const TextRow& row) {
  const std::size_t first = row.front().empty() ? 1 : 0;
  for (std::size_t i = first; i < row.size(); ++i) {
    if (row[i] != std::to_string(i - first)) return false;
  }
  return true;
}

bool rises_throughout(std::span<const double> numbers) {
  return std::ranges::adjacent_find(numbers, std::greater_equal{}) == numbers.end();
}

/// Years in order, or numbers in equal steps.
bool is_series(std::span<const double> numbers) {
  if (numbers.empty()) return false;
  const auto is_year = [](double value) {
    return is_integral(value) && value >= earliest_year && value <= latest_year;
  };
  const bool falls = std::ranges::adjacent_find(numbers, std::less_equal{}) == numbers.end();
  if (!rises_throughout(numbers) && !falls) return false;
  if (std::ranges::all_of(numbers, is_year)) return true;
  if (numbers.size() == 1) return false;
  // Any two numbers are in equal steps, so of pairs only 1, 2 counts.
  if (numbers.size() == 2) return numbers[0] == 1 && numbers[1] == 2;
  const double step = numbers[1] - numbers[0];
  const auto is_other_step = [&](double a, double b) {
    constexpr double rounding = 1e-6;
    return std::abs(b - a - step) > rounding * std::abs(step);
  };
  return std::ranges::adjacent_find(numbers, is_other_step) == numbers.end();
}

/// The cells of a column below the first row, without gaps.
class CellsBelow {
 public:
  CellsBelow(TextRows rows, std::size_t column) {
    for (const TextRow& row : rows.subspan(1)) {
      if (column >= row.size() || spells_gap(row[column])) continue;
      if (const auto number = number_by_either_sign(row[column])) {
        numbers_.push_back(*number);
      } else {
        words_.insert(row[column]);
        ++word_cells_;
      }
    }
  }

  [[nodiscard]] bool has_word(std::string_view word) const { return words_.contains(word); }

  /// Whether a new word would stand out, as it does above numbers or a few recurring labels.
  [[nodiscard]] bool has_settled_labels() const {
    constexpr std::size_t cells_per_recurring_label = 3;
    if (word_cells_ + numbers_.size() < fewest_rows_to_compare) return false;
    return cells_per_recurring_label * words_.size() <= word_cells_;
  }

  /// Above words, whole above fractions or the reverse, or further from the others than they are
  /// from each other.
  [[nodiscard]] bool is_outlier(double value) const {
    if (numbers_.empty()) return word_cells_ >= fewest_rows_to_compare;
    if (numbers_.size() < fewest_rows_to_compare) return false;
    const auto whole = std::ranges::count_if(numbers_, is_integral);
    constexpr std::ptrdiff_t rarity = 4;  // some measurements are whole by chance
    const bool whole_are_rare = rarity * whole < std::ssize(numbers_);
    if (is_integral(value) && whole_are_rare) return true;
    const bool all_whole = whole == std::ssize(numbers_) && whole >= fewest_rows_of_a_kind;
    if (!is_integral(value) && all_whole) return true;
    const auto [least, most] = std::ranges::minmax(numbers_);
    const double range = most - least;
    return value < least - range || value > most + range;
  }

 private:
  std::vector<double> numbers_;
  std::set<std::string_view> words_;
  std::size_t word_cells_ = 0;
};

/// How the cells of the first row compare with their columns.
struct FirstRowEvidence {
  std::size_t outlying_numbers = 0;
  std::size_t new_words = 0;
  std::size_t outlying_words = 0;
  std::size_t recurring_words = 0;

  explicit FirstRowEvidence(TextRows rows) {
    for (std::size_t c = 0; c < rows.front().size(); ++c) {
      const std::string& cell = rows.front()[c];
      const CellsBelow below(rows, c);
      if (const auto number = number_by_either_sign(cell)) {
        outlying_numbers += below.is_outlier(*number) ? 1U : 0U;
      } else if (below.has_word(cell)) {
        ++recurring_words;
      } else if (is_word(cell)) {
        ++new_words;
        outlying_words += below.has_settled_labels() ? 1U : 0U;
      }
    }
  }
};

Likelihood likelihood_of_pandas_names(const TextRow& first, const FirstRowEvidence& evidence) {
  // A row of data may well be 0, 1 or 0, 1, 2, but seldom counts further or follows an empty cell.
  constexpr std::size_t longest_count_by_chance = 3;
  const bool indexed = first.front().empty();
  if (first.size() > longest_count_by_chance) return Likelihood::likely;
  if (indexed && first.size() == longest_count_by_chance) return Likelihood::likely;

  constexpr std::size_t fewest_outlying_numbers = 2;
  return evidence.outlying_numbers >= fewest_outlying_numbers ? Likelihood::likely
                                                              : Likelihood::possible;
}

}  // namespace

Likelihood numbers_are_names(TextRows rows) {
  const TextRow& first = rows.front();
  const std::vector<double> numbers = numbers_in_row(first);
  if (numbers.empty()) return Likelihood::unlikely;
  const FirstRowEvidence evidence(rows);
  if (counts_from_zero(first)) return likelihood_of_pandas_names(first, evidence);

  const auto holds_for_first_row_only = [&](bool (*test)(std::span<const double>)) {
    const auto passes = [&](const TextRow& row) { return test(numbers_in_row(row)); };
    return test(numbers) && std::ranges::none_of(rows.subspan(1), passes);
  };
  // Wavelengths may name columns in uneven steps, but then no other row rises all the way across.
  // With fewer numbers or rows than these, that could happen by chance.
  constexpr std::size_t fewest_rising_numbers = 4;
  constexpr std::size_t fewest_other_rows = 10;
  const bool large_enough =
      numbers.size() >= fewest_rising_numbers && rows.size() > fewest_other_rows;
  if (evidence.new_words > 0 && large_enough && holds_for_first_row_only(rises_throughout))
    return Likelihood::likely;
  if (evidence.recurring_words > 0) return Likelihood::unlikely;

  const bool outlying = 2 * evidence.outlying_numbers >= numbers.size();  // half of them or more
  const bool series = is_series(numbers);
  if (series && (outlying || (evidence.outlying_words > 0 && holds_for_first_row_only(is_series))))
    return Likelihood::likely;
  const bool stands_out = outlying || evidence.outlying_words > 0 || (series && numbers.size() > 1);
  return stands_out ? Likelihood::possible : Likelihood::unlikely;
}

}  // namespace lasius::detail
