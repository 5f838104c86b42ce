#include "data/formats/layout_guess.hpp"

#include <algorithm>
#include <set>

#include "core/checks.hpp"
#include "data/formats/column_guess.hpp"
#include "data/formats/numbered_header.hpp"
#include "data/text/numbers.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

/// Enough to tell numbers from words, which is all that the layout needs of the types.
constexpr std::size_t rows_for_layout_types = 200;

constexpr std::size_t cells_a_recurring_label = 3;

/// The rows that are surely data.
TextRows bulk_of(TextRows rows) {
  return rows.subspan(std::min(longest_preamble, rows.size() / 2));
}

/// The row at which the search for titles and headings ends. One row is always left as data.
std::size_t preamble_limit(TextRows rows) { return std::min(longest_preamble, rows.size() - 1); }

/// Whether the first row's cell in this column occurs again below it.
bool recurs_below(TextRows rows, std::size_t column) {
  const std::string& cell = rows.front()[column];
  return std::ranges::any_of(rows.subspan(1), [&](const TextRow& row) {
    return column < row.size() && row[column] == cell;
  });
}

/// The width without the empty cells at the end.
std::size_t filled_width(const TextRow& row) {
  std::size_t width = row.size();
  while (width > 0 && row[width - 1].empty()) --width;
  return width;
}

/// As a row of units is when no column has any.
bool is_dashes(const TextRow& row) {
  const auto dashes = std::ranges::count(row, "-");
  return dashes > 1 && dashes + std::ranges::count(row, "") == std::ssize(row);
}

/// What the bulk of the rows looks like, to judge those at the top by.
class BodyProfile {
 public:
  explicit BodyProfile(TextRows rows) : bulk_(bulk_of(rows)), width_(usual_width(bulk_)) {
    for (const TextRow& row : bulk_) {
      if (row.size() == width_) used_width_ = std::max(used_width_, filled_width(row));
    }
    const TextRows typed = bulk_.first(std::min(bulk_.size(), rows_for_layout_types));
    for (std::size_t c = 0; c < width_; ++c) {
      const bool has_number = std::ranges::any_of(
          typed, [&](const TextRow& row) { return c < row.size() && is_number(row[c]); });
      numeric_.push_back(has_number && guess_type(typed, c) == ColumnType::numeric);
    }
  }

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] const std::vector<bool>& numeric() const { return numeric_; }

  /// Words, and no numbers, where the data has numbers.
  [[nodiscard]] bool is_heading(const TextRow& row) const {
    return count_in_numeric(row, is_word) > 0 && count_in_numeric(row, is_number) == 0;
  }

  /// Whether a word of the row, outside the numeric columns, is one of its column's labels.
  [[nodiscard]] bool has_label(const TextRow& row) const {
    for (std::size_t c = 0; c < std::min(row.size(), width_); ++c) {
      const auto shares_cell = [&](const TextRow& other) {
        return c < other.size() && other[c] == row[c] && other != row;
      };
      if (!numeric_[c] && !spells_gap(row[c]) && std::ranges::any_of(bulk_, shares_cell))
        return true;
    }
    return false;
  }

  /// Whether the row has no numbers, and words that are new to columns of a few recurring labels,
  /// as a survey's second row of headings has. One such word could be a rare label.
  [[nodiscard]] bool has_only_new_words(const TextRow& row) const {
    if (std::ranges::any_of(row, is_number)) return false;
    std::size_t new_words = 0;
    std::size_t lacked_numbers = 0;
    for (std::size_t c = 0; c < std::min(row.size(), width_); ++c) {
      const std::vector<std::string_view> cells = filled_cells(bulk_, c);
      const std::set labels(cells.begin(), cells.end());
      const bool labels_recur =
          !cells.empty() && cells_a_recurring_label * labels.size() <= cells.size();
      if (is_word(row[c]) && labels_recur && !labels.contains(row[c])) ++new_words;
      if (row[c].empty() && numeric_[c] && cells.size() == bulk_.size()) ++lacked_numbers;
    }
    const bool has_numbers = std::ranges::count(numeric_, true) > 0;
    const auto words = static_cast<std::size_t>(std::ranges::count_if(row, is_word));
    return has_numbers ? new_words > 0 && lacked_numbers > 0 && new_words + lacked_numbers > 2
                       : new_words > 1 && 2 * new_words > words;
  }

  /// Whether words stand above more than a third of the numeric columns that the row fills. The
  /// other names may be numbers, such as years.
  [[nodiscard]] bool names_numeric_columns(const TextRow& row) const {
    return count_in_numeric(row, is_word) > count_in_numeric(row, is_number) / 2;
  }

  /// Whether the row starts with a word, and is too short or too long to be data or a header.
  [[nodiscard]] bool is_caption(const TextRow& row) const {
    const auto is_filled = [](const std::string& cell) { return !cell.empty(); };
    if (!is_word(*std::ranges::find_if(row, is_filled))) return false;
    const auto filled = static_cast<std::size_t>(std::ranges::count_if(row, is_filled));
    if (filled == 1 && used_width_ > 1) return true;

    // A header may lack one name, as R's does, so a caption must be two cells off.
    const bool too_short = filled + 1 < used_width_;
    const bool too_long = filled_width(row) > width_ + 1;
    // A spreadsheet pads a caption to the full width. It is then at most a key and its value.
    if (row.size() == width_) return filled == 2 && too_short;
    return too_short || too_long;
  }

 private:
  [[nodiscard]] std::size_t count_in_numeric(const TextRow& row,
                                             bool (*test)(std::string_view)) const {
    std::size_t count = 0;
    for (std::size_t c = 0; c < std::min(row.size(), width_); ++c)
      count += numeric_[c] && test(row[c]) ? 1U : 0U;
    return count;
  }

  TextRows bulk_;
  std::size_t width_;
  std::size_t used_width_ = 0;  ///< The width without the columns at the end that are always empty.
  std::vector<bool> numeric_;
};

struct HeaderGuess {
  bool present = false;
  bool in_doubt = false;
};

/// There is a header if the first row has one of the expected names that is a word, or all of them.
HeaderGuess by_expected_names(TextRows rows, std::span<const Column> expected) {
  std::set<std::string> not_found;
  for (const Column& column : expected) not_found.insert(folded(column.name));
  const TextRow& first = rows.front();
  for (std::size_t c = 0; c < first.size(); ++c) {
    const bool is_expected = not_found.erase(folded(first[c])) > 0;
    if (!is_expected) continue;
    const bool could_be_data = is_number(first[c]) || spells_gap(first[c]) || recurs_below(rows, c);
    if (!could_be_data) return {.present = true};
  }
  return {.present = not_found.empty(), .in_doubt = std::ranges::all_of(first, is_number)};
}

/// Whether the words in the first row are names.
bool words_are_names(TextRows rows, const BodyProfile& profile) {
  // A row of data may have rare labels, so words that do not recur must be a clear majority.
  constexpr std::size_t names_per_other_cell = 2;

  const TextRow& first = rows.front();
  const bool is_repeated = std::ranges::count(rows, first) > 1;  // as when files are joined
  if (is_repeated && profile.is_heading(first)) return true;
  if (profile.names_numeric_columns(first)) return true;

  std::size_t like_data = 0;
  std::size_t like_names = 0;
  for (std::size_t c = 0; c < first.size(); ++c) {
    if (spells_gap(first[c])) continue;
    const bool is_like_name = is_word(first[c]) && !recurs_below(rows, c);
    ++(is_like_name ? like_names : like_data);
  }
  return like_data == 0 || like_names > names_per_other_cell * like_data;
}

HeaderGuess guess_header(TextRows rows, const BodyProfile& profile,
                         std::span<const Column> expected) {
  if (!expected.empty()) {
    if (const HeaderGuess guess = by_expected_names(rows, expected); guess.present) return guess;
  }
  if (words_are_names(rows, profile)) return {.present = true};
  const Likelihood numbered = numbers_are_names(rows);
  return {.present = numbered == Likelihood::likely, .in_doubt = numbered != Likelihood::unlikely};
}

/// A row that names every column beyond doubt, below lines that are all too short for the table.
std::optional<std::size_t> names_below_short_lines(TextRows rows, const BodyProfile& profile) {
  std::size_t top = 0;
  while (top < preamble_limit(rows) && filled_width(rows[top]) < profile.width()) ++top;
  const TextRow& row = rows[top];
  const bool has_numbers_above = std::ranges::any_of(
      rows.first(top), [](const TextRow& line) { return std::ranges::any_of(line, is_number); });
  const bool are_names = profile.is_heading(row) && std::ranges::all_of(row, is_word) &&
                         !profile.has_label(row) && top + 1 < rows.size();
  return has_numbers_above && are_names ? std::optional(top) : std::nullopt;
}

/// The first row that is no title.
std::size_t first_row_below_titles(TextRows rows, const BodyProfile& profile,
                                   std::span<const Column> expected) {
  if (const auto names = names_below_short_lines(rows, profile)) return *names;
  std::size_t top = 0;
  while (top < preamble_limit(rows) && profile.is_caption(rows[top])) ++top;
  if (top == 0) return top;
  // A header is wider than most rows if they drop their empty last cells.
  const TextRow& above = rows[top - 1];
  const bool wide_names = filled_width(above) > profile.width() && profile.width() > 1 &&
                          !profile.is_heading(rows[top]) &&
                          guess_header(rows.subspan(top - 1), profile, expected).present;
  const auto is_as_wide = [&](const TextRow& row) { return row.size() == above.size(); };
  if (wide_names && std::ranges::any_of(rows.subspan(top), is_as_wide)) return top - 1;
  if (guess_header(rows.subspan(top), profile, expected).present) return top;
  if (wide_names) return top - 1;
  // With no header below them, rows of the full width are data with gaps, or a thin header.
  const TextRows captions = rows.first(top);
  return static_cast<std::size_t>(std::ranges::find(captions, profile.width(), &TextRow::size) -
                                  captions.begin());
}

std::size_t distinct_names(const TextRow& row) {
  std::set names(row.begin(), row.end());
  names.erase("");
  return names.size();
}

/// How many of the first `width` columns there are up to the last that has a cell.
std::size_t used_width(TextRows body, std::size_t width) {
  std::size_t used = 0;
  for (const TextRow& row : body) used = std::max(used, std::min(filled_width(row), width));
  return used;
}

/// A name for each column, which is empty if the header has none.
TextRow names_from_header(TextRow names, std::size_t width, std::size_t used) {
  // R leaves out the name of its first column.
  const bool lacks_first_name = names.size() + 1 == width && used == width;
  if (lacks_first_name) names.emplace(names.begin());

  // Columns at the end go if they have neither a name nor cells.
  const std::size_t with_names = filled_width(names);
  const std::size_t with_cells = std::min(used, names.size());
  names.resize(std::max(with_names, with_cells));

  // An unnamed first column is an index, and gets the name that pandas gives it.
  const bool has_index = names.size() > 1 && names[0].empty() && !names[1].empty();
  if (has_index) names[0] = "Unnamed: 0";
  return names;
}

/// Takes the headings that start at `layout.body` out of the body, such as group titles and units.
/// The one with the most distinct names is the header. The first wins a tie, unless a blank line
/// comes before a later one.
void take_headings(TextRows rows, const std::vector<bool>& after_blank, const BodyProfile& profile,
                   Layout& layout) {
  const auto is_subheading = [&](const TextRow& row) {
    return (profile.is_heading(row) && !profile.has_label(row)) || is_dashes(row) ||
           profile.has_only_new_words(row);
  };
  std::size_t header = layout.body;
  std::size_t row = header + 1;
  for (; row < preamble_limit(rows) && is_subheading(rows[row]); ++row) {
    const std::size_t names = distinct_names(rows[row]);
    const std::size_t most_names = distinct_names(rows[header]);
    if (names > most_names || (names == most_names && after_blank[row])) header = row;
  }
  layout.header = header;
  layout.body = row;
}

}  // namespace

Layout guess_layout(TextRows rows, const std::vector<bool>& after_blank, const Dialect& dialect,
                    std::span<const Column> expected) {
  const BodyProfile profile(rows);
  const std::size_t top = dialect.skip ? 0 : first_row_below_titles(rows, profile, expected);
  const HeaderGuess header = dialect.header ? HeaderGuess{*dialect.header}
                                            : guess_header(rows.subspan(top), profile, expected);
  Layout layout{.header = {},
                .body = top,
                .names = {},
                .width = profile.width(),
                .numeric = profile.numeric(),
                .header_in_doubt = header.in_doubt};
  if (header.present) take_headings(rows, after_blank, profile, layout);

  const std::size_t used = used_width(rows.subspan(layout.body), layout.width);
  if (layout.header) {
    layout.names = names_from_header(rows[*layout.header], layout.width, used);
  } else {
    layout.names.resize(used);
  }
  return layout;
}

std::optional<char> hinted_separator(std::string_view line) {
  constexpr std::string_view hint = "sep=";
  if (!line.starts_with(hint) || line.size() == hint.size()) return std::nullopt;
  return line[hint.size()];
}

std::string skipping_notice(std::size_t line, const TextRow& row, std::string_view as) {
  const auto first =
      std::ranges::find_if(row, [](const std::string& cell) { return !cell.empty(); });
  return fmt::format("skipped line {} ({}) as {}", line, in_quotes(*first), as);
}

}  // namespace lasius::detail
