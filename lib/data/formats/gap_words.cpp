#include "data/formats/gap_words.hpp"

#include <algorithm>

#include "data/text/numbers.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

/// More notices than this about single columns would bury the others.
constexpr std::size_t most_gap_notices = 5;

/// The spellings that a notice lists for one column.
constexpr std::size_t most_gap_words = 40;

}  // namespace

ListedGaps::ListedGaps(const std::optional<std::vector<std::string>>& missing) {
  if (!missing) return;
  for (const std::string& word : *missing) {
    words_.emplace(trim(word));
    if (const auto number = parse_number(trim(word))) numbers_.insert(*number);
  }
}

bool ListedGaps::contains(std::string_view cell, char decimal) const {
  if (words_.contains(cell)) return true;
  if (numbers_.empty()) return false;
  const std::optional<double> number = parse_formatted(cell, decimal);
  return number && numbers_.contains(*number);
}

void GuessedGaps::add(std::size_t column, std::string_view word, std::size_t line) {
  Tally& tally = by_column_[column];
  tally.cells.add(line);
  if (tally.words.size() < most_gap_words && !tally.words.contains(word)) tally.words.emplace(word);
}

void GuessedGaps::Tally::merge(const Tally& other, const std::string& column) {
  if (columns++ == 0) first_column = column;
  cells.add(other.cells.first_line, other.cells.count);
  cells.first_line = std::min(cells.first_line, other.cells.first_line);
  words.insert(other.words.begin(), other.words.end());
}

Notice GuessedGaps::Tally::notice(bool among_labels) const {
  std::string spellings;
  for (const std::string& word : words)
    spellings += (spellings.empty() ? "" : " or ") + in_quotes(word);
  const std::string others = columns == 1 ? "" : " and " + amount_of(columns - 1, "other");
  Notice notice =
      cells.notice(among_labels ? "gap-labels" : "gap-words",
                   fmt::format("took {} as a gap in {} of {}column {}{}", spellings,
                               amount_of(cells.count, "cell"), among_labels ? "" : "the numeric ",
                               in_quotes(first_column), others));
  if (columns == 1) notice.column = first_column;
  notice.remedies = {among_labels ? Remedy{"missing", "''", "keeps such words as labels"}
                                  : Remedy{"missing", "", "names the words that are gaps"}};
  return notice;
}

void GuessedGaps::report(std::span<const Column> columns, std::optional<std::size_t> target,
                         Reading& reading) const {
  Tally other_labels;
  Tally other_numbers;
  std::size_t label_columns = 0;
  for (const auto& [index, tally] : by_column_) {
    const Column& column = columns[index];
    // Classes such as 0 and 1 are read as numbers, so no list of gaps makes a label of a word.
    const bool labels = !column.holds_numbers() && (index != target || column.labels.empty() ||
                                                    !std::ranges::all_of(column.labels, is_number));
    if (index == target || (labels && ++label_columns <= most_gap_notices)) {
      Tally alone;
      alone.merge(tally, column.name);
      reading.notices.push_back(alone.notice(labels));
    } else {
      (labels ? other_labels : other_numbers).merge(tally, column.name);
    }
  }
  if (other_labels.columns > 0) reading.notices.push_back(other_labels.notice(true));
  if (other_numbers.columns > 0) reading.notices.push_back(other_numbers.notice(false));
}

}  // namespace lasius::detail
