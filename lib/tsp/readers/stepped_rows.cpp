#include "tsp/readers/stepped_rows.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <string>

#include "data/text/numbers.hpp"
#include "data/text/strings.hpp"
#include "tsp/readers/numbering.hpp"

namespace lasius::detail {
namespace {

/// The most rows of titles and header above the triangle.
constexpr std::size_t most_rows_above_steps = 4;

/// A line's cells, in which a gap is an empty string.
struct SplitLine {
  TextRow cells;
  std::size_t line = 0;

  [[nodiscard]] TextRow filled() const {
    TextRow all = cells;
    std::erase(all, "");
    return all;
  }
};

/// The file's lines, or none as soon as they cannot be a triangle, so other files are hardly read.
std::vector<SplitLine> lines_in_steps(LineReader& lines, char separator, const Dialect& dialect) {
  const auto is_gap = [&](const std::string& cell) {
    if (dialect.missing) return std::ranges::count(*dialect.missing, cell) > 0;
    return spells_gap(cell) || spells_missing_number(cell);
  };
  CellSplitter splitter(lines, separator, Quoting::csv);
  std::vector<SplitLine> all;
  std::vector<Cell> cells;
  std::size_t last_count = 0;
  lines.rewind();
  while (const auto line = lines.next()) {
    if (lines.line() <= dialect.skip.value_or(0) || line->starts_with('#')) continue;
    if (splitter.leaves_quote_open(*line)) return {};
    splitter.split(*line, cells);
    SplitLine row{text_of(cells), lines.line()};
    std::ranges::replace_if(row.cells, is_gap, "");
    const std::size_t count = row.filled().size();
    if (count == 0) continue;
    const bool is_step = count + 1 == last_count || count == last_count + 1;
    if (!is_step && all.size() > most_rows_above_steps) return {};
    last_count = count;
    all.push_back(std::move(row));
  }
  return all;
}

/// A row's costs, without its name and the gaps on both sides.
struct CostStep {
  std::span<const std::string> costs;
  std::size_t indent = 0;
  std::size_t line = 0;
};

CostStep step_of(const SplitLine& row, bool is_named) {
  CostStep step{.costs = std::span(row.cells).subspan(is_named ? 1 : 0), .line = row.line};
  while (!step.costs.empty() && step.costs.back().empty())
    step.costs = step.costs.first(step.costs.size() - 1);
  for (; !step.costs.empty() && step.costs.front().empty(); ++step.indent)
    step.costs = step.costs.subspan(1);
  return step;
}

/// Rows that are tried as the steps of a triangle.
class Staircase {
 public:
  Staircase(std::span<const SplitLine> rows, bool is_named) {
    for (const SplitLine& row : rows) {
      const CostStep step = step_of(row, is_named);
      if (is_named) row_names_.push_back(row.cells.front());
      // Without a diagonal, one city has only its name.
      const bool is_at_end = &row == &rows.front() || &row == &rows.back();
      if (!step.costs.empty() || !is_at_end) steps_.push_back(step);
    }
    if (steps_.size() < 2) return;
    is_lower_ = steps_.front().costs.size() == 1;
    is_sound_ = has_even_steps() && settle_diagonal();
  }

  /// Unset unless the rows are a triangle, and the header, if it is not empty, names its columns.
  [[nodiscard]] std::optional<SteppedRows> as_matrix(const TextRow& header) const {
    if (!is_sound_) return std::nullopt;
    const std::optional<TextRow> names = city_names(header);
    if (!names) return std::nullopt;
    SteppedRows matrix{.rows = std::vector(cities(), TextRow(1 + cities())),
                       .lines = std::vector<std::size_t>(cities())};
    for (std::size_t city = 0; city < names->size(); ++city) matrix.rows[city][0] = (*names)[city];
    const std::size_t diagonal = has_diagonal_ ? 1 : 0;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      const std::size_t city = is_lower_ ? i + 1 - diagonal : i;
      const auto all = steps_[i].costs;
      const auto costs = is_lower_ ? all.first(city) : all.subspan(diagonal);
      const auto cells = std::span(matrix.rows[city]).subspan(1);
      std::ranges::copy(costs, (is_lower_ ? cells : cells.subspan(city + 1)).begin());
      matrix.lines[city] = steps_[i].line;
    }
    return matrix;
  }

 private:
  [[nodiscard]] std::size_t cities() const { return steps_.size() + (has_diagonal_ ? 0 : 1); }
  [[nodiscard]] bool is_indented() const { return steps_.back().indent > 0; }

  /// An upper triangle may stand in its columns, or start at the left edge.
  [[nodiscard]] bool has_even_steps() const {
    const auto is_cost = [](const std::string& cell) {
      return is_number(cell) || folded(cell).starts_with("inf");
    };
    if (is_lower_ && is_indented()) return false;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      const CostStep& step = steps_[i];
      if (step.costs.size() != (is_lower_ ? i + 1 : steps_.size() - i)) return false;
      if (step.indent != (is_indented() ? steps_.front().indent + i : 0)) return false;
      if (!std::ranges::all_of(step.costs, is_cost)) return false;
    }
    return true;
  }

  /// A diagonal has zeros, or one number above all costs. Returns whether the rest agrees.
  bool settle_diagonal() {
    const auto value_of = [](const std::string& cell) {
      return number_by_either_sign(cell).value_or(HUGE_VAL);
    };
    const double corner = value_of(steps_.front().costs.front());
    bool is_constant = true;
    bool is_highest = true;
    for (const CostStep& step : steps_) {
      const std::string& edge = is_lower_ ? step.costs.back() : step.costs.front();
      is_constant = is_constant && value_of(edge) == corner;
      for (const std::string& cell : step.costs)
        is_highest = is_highest && (&cell == &edge || value_of(cell) < corner);
    }
    // Two steps without a diagonal look so by chance.
    has_diagonal_ = is_constant && (corner == 0 || (is_highest && steps_.size() > 2));
    if (corner == 0 && !has_diagonal_) return false;
    // Only the names can tell that the empty first column was left out.
    const bool may_lack_column = !has_diagonal_ && !row_names_.empty();
    const std::size_t indent = steps_.front().indent;
    return !is_indented() || indent == (has_diagonal_ ? 0 : 1) || (may_lack_column && indent == 0);
  }

  /// Empty if the cities have no names, and unset if the header and the first column disagree.
  [[nodiscard]] std::optional<TextRow> city_names(const TextRow& header) const {
    if (row_names_.empty()) {
      const bool are_names = std::ranges::any_of(header, is_word) || is_numbering(header);
      if (!header.empty() && (header.size() != cities() || !are_names)) return std::nullopt;
      return header;
    }
    TextRow names = row_names_;
    if (names.size() + 1 == cities() && !header.empty()) {
      const auto second = std::ranges::find(header, names.front());
      if (!is_lower_) names.push_back(header.back());
      if (is_lower_ && second != header.begin()) names.insert(names.begin(), *std::prev(second));
    }
    if (names.size() != cities()) return std::nullopt;
    const bool agrees = header.empty()
                            ? std::ranges::any_of(names, is_word) || is_numbering(names)
                            : heads(header, names) || heads(std::span(header).subspan(1), names);
    return agrees ? std::optional(names) : std::nullopt;
  }

  /// Whether the headings are these names. The column of the city without costs may be left out.
  static bool heads(std::span<const std::string> headings, const TextRow& names) {
    if (headings.size() == names.size() && is_numbering(headings)) return true;
    return headings.size() + 1 >= names.size() && !std::ranges::search(names, headings).empty();
  }

  std::vector<CostStep> steps_;
  TextRow row_names_;
  bool is_lower_ = false;
  bool has_diagonal_ = false;
  bool is_sound_ = false;
};

/// Tries the rows from `top` on, with those above as titles and perhaps a header.
std::optional<SteppedRows> triangle_from(std::span<const SplitLine> rows, std::size_t top,
                                         const Dialect& dialect) {
  const TextRow above = top > 0 ? rows[top - 1].filled() : TextRow{};
  const bool has_header = above.size() > 1;
  if (dialect.header.value_or(has_header) != has_header) return std::nullopt;
  for (const SplitLine& title : rows.first(has_header ? top - 1 : top)) {
    if (dialect.skip || std::ranges::any_of(title.cells, is_number)) return std::nullopt;
  }
  for (const bool is_named : {false, true}) {
    const Staircase staircase(rows.subspan(top), is_named);
    if (auto matrix = staircase.as_matrix(has_header ? above : TextRow{})) return matrix;
  }
  return std::nullopt;
}

}  // namespace

std::optional<SteppedRows> read_stepped_rows(LineReader& lines, const Dialect& dialect) {
  const std::string separators = dialect.separator ? std::string(1, *dialect.separator) : "\t;|, ";
  for (const char separator : separators) {
    const std::vector<SplitLine> rows = lines_in_steps(lines, separator, dialect);
    lines.rewind();
    for (std::size_t top = 0; top <= most_rows_above_steps && top < rows.size(); ++top) {
      std::optional<SteppedRows> matrix = triangle_from(rows, top, dialect);
      if (!matrix) continue;
      matrix->separator = separator;
      return matrix;
    }
  }
  return std::nullopt;
}

}  // namespace lasius::detail
