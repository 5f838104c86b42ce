#include "data/layout_guess.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/checks.hpp"
#include "data/numbers.hpp"
#include "data/text.hpp"

namespace lasius::detail {
namespace {

/// Titles, notes and units take up no more rows than this.
constexpr std::size_t longest_preamble = 30;

/// The rows that are surely data.
Sample bulk_of(Sample rows) { return rows.subspan(std::min(longest_preamble, rows.size() / 2)); }

/// The commonest number of cells, and how many rows have it. The wider wins a tie.
std::pair<std::size_t, std::size_t> usual_width(Sample rows) {
  std::map<std::size_t, std::size_t, std::greater<>> counts;
  for (const TextRow& row : rows) ++counts[row.size()];
  return *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
}

std::size_t filled_width(const TextRow& row) {
  std::size_t width = row.size();
  while (width > 0 && row[width - 1].empty()) --width;
  return width;
}

/// 0, 1, 2, ...: the names that pandas gives to unnamed columns, perhaps behind its index.
bool counts_from_zero(const TextRow& row) {
  const std::size_t first = row.front().empty() ? 1 : 0;
  for (std::size_t i = first; i < row.size(); ++i) {
    if (row[i] != std::to_string(i - first)) return false;
  }
  return row.size() > 3;
}

/// As a row of units is when no column has any.
bool is_dashes(const TextRow& row) {
  const auto dashes = std::ranges::count(row, "-");
  return dashes > 1 && dashes + std::ranges::count(row, "") == std::ssize(row);
}

/// What the bulk of the rows looks like, to judge those at the top by.
class Pattern {
 public:
  explicit Pattern(Sample rows) : bulk_(bulk_of(rows)), width_(usual_width(bulk_).first) {
    for (const TextRow& row : bulk_) {
      if (row.size() == width_) used_ = std::max(used_, filled_width(row));
    }
    const Sample typed = bulk_.first(std::min<std::size_t>(bulk_.size(), 200));
    for (std::size_t c = 0; c < width_; ++c) {
      const bool has_number = std::ranges::any_of(
          typed, [&](const TextRow& row) { return c < row.size() && is_number(row[c]); });
      numeric_.push_back(has_number && guess_type(typed, c) == ColumnType::numeric);
    }
  }

  [[nodiscard]] std::size_t width() const { return width_; }

  /// Words, and no numbers, where the data has numbers.
  [[nodiscard]] bool is_heading(const TextRow& row) const {
    return count_in_numeric(row, is_word) > 0 && count_in_numeric(row, is_number) == 0;
  }

  [[nodiscard]] bool names_a_number(const TextRow& row) const {
    return count_in_numeric(row, is_word) > count_in_numeric(row, is_number) / 2;
  }

  /// Words on a row that is too short to be data or a header.
  [[nodiscard]] bool is_caption(const TextRow& row) const {
    const auto filled = [](const std::string& cell) { return !cell.empty(); };
    if (!is_word(*std::ranges::find_if(row, filled))) return false;
    const auto count = static_cast<std::size_t>(std::ranges::count_if(row, filled));
    if (row.size() == width_) return count == 1 ? used_ > 1 : count == 2 && used_ > 3;
    return count + 1 < used_ || (count == 1 && used_ > 1) || (filled_width(row) > width_ + 1);
  }

 private:
  [[nodiscard]] std::size_t count_in_numeric(const TextRow& row,
                                             bool (*test)(std::string_view)) const {
    std::size_t count = 0;
    for (std::size_t c = 0; c < std::min(row.size(), width_); ++c)
      count += numeric_[c] && test(row[c]) ? 1U : 0U;
    return count;
  }

  Sample bulk_;
  std::size_t width_;
  std::size_t used_ = 0;
  std::vector<bool> numeric_;
};

/// For a first row that is not plainly a heading.
bool looks_like_header(Sample rows, const Pattern& pattern, std::span<const Column> expected) {
  const TextRow& first = rows.front();
  std::set<std::string> known_names;
  for (const Column& column : expected) known_names.insert(folded(column.name));
  std::size_t data_like = 0;
  std::size_t name_like = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    if (spells_gap(first[i])) continue;
    const bool recurs = std::ranges::any_of(
        rows.subspan(1), [&](const TextRow& row) { return i < row.size() && row[i] == first[i]; });
    if (!recurs && known_names.contains(folded(first[i]))) return true;
    ++(is_word(first[i]) && !recurs ? name_like : data_like);
  }
  const bool repeated = std::ranges::count(rows, first) > 1 && pattern.is_heading(first);
  // Years or wavelengths may name columns, but then no other row rises all the way across.
  const auto rises = [](const TextRow& row) {
    std::vector<double> numbers;
    for (const std::string& cell : row) {
      if (const auto number = parse_number(cell)) numbers.push_back(*number);
    }
    return numbers.size() >= 4 &&
           std::ranges::adjacent_find(numbers, std::greater_equal{}) == numbers.end();
  };
  const bool numbered =
      name_like > 0 && rows.size() > 10 && rises(first) && std::ranges::count_if(rows, rises) == 1;
  return repeated || numbered || pattern.names_a_number(first) || counts_from_zero(first) ||
         data_like == 0 || name_like > 2 * data_like;
}

std::size_t distinct_names(const TextRow& row) {
  std::set names(row.begin(), row.end());
  names.erase("");
  return names.size();
}

/// R leaves out the name of its first column. Unnamed columns at the end go if they are empty.
TextRow names_for(TextRow names, Sample body, std::size_t width, bool has_header) {
  std::size_t used = 0;
  for (const TextRow& row : body) used = std::max(used, std::min(filled_width(row), width));
  if (has_header && names.size() + 1 == width && used == width) names.emplace(names.begin());
  names.resize(has_header ? std::max(filled_width(names), std::min(used, names.size())) : used);
  if (has_header && names.size() > 1 && names.front().empty() && !names[1].empty())
    names.front() = "Unnamed: 0";
  return names;
}

}  // namespace

double tabularity(Sample rows) {
  if (rows.empty()) return 0;
  const Sample bulk = rows.subspan(rows.size() / 2);
  const auto [width, count] = usual_width(bulk);
  double numbers = 0;
  for (const TextRow& row : bulk) {
    if (row.size() == width)
      numbers +=
          static_cast<double>(std::ranges::count_if(row, is_number)) / static_cast<double>(width);
  }
  return width == 1 ? 0
                    : (static_cast<double>(count) + numbers / 2) / static_cast<double>(bulk.size());
}

Layout guess_layout(Sample rows, const std::vector<bool>& after_blank, const Dialect& dialect,
                    std::span<const Column> expected) {
  const Pattern pattern(rows);
  const std::size_t limit = dialect.skip ? 0 : std::min(longest_preamble, rows.size() - 1);
  std::size_t top = 0;
  while (top < limit && pattern.is_caption(rows[top])) ++top;
  if (top > 0 && !looks_like_header(rows.subspan(top), pattern, expected)) {
    // With no header below them, rows of the full width are data with gaps, or a thin header.
    top = static_cast<std::size_t>(
        std::ranges::find(rows.first(top), pattern.width(), &TextRow::size) - rows.begin());
  }
  Layout layout{.header = {}, .body = top, .names = {}, .width = pattern.width()};
  if (dialect.header ? *dialect.header : looks_like_header(rows.subspan(top), pattern, expected)) {
    // Of several headings, the names are the most varied, or the first after a blank line.
    layout.header = layout.body++;
    for (; layout.body < std::min(longest_preamble, rows.size() - 1) &&
           (pattern.is_heading(rows[layout.body]) || is_dashes(rows[layout.body]));
         ++layout.body) {
      const std::size_t margin = after_blank[layout.body] ? 1 : 0;
      if (distinct_names(rows[layout.body]) + margin > distinct_names(rows[*layout.header]))
        layout.header = layout.body;
    }
  }
  layout.names = names_for(layout.header ? rows[*layout.header] : TextRow{},
                           rows.subspan(layout.body), layout.width, layout.header.has_value());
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
