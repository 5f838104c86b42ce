#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/checks.hpp"
#include "data/columns.hpp"
#include "data/layout_guess.hpp"
#include "data/table_reader.hpp"
#include "data/text.hpp"
#include "lasius/mining.hpp"

namespace lasius {
namespace detail {
namespace {

constexpr std::size_t lines_to_guess_by = 1'000;

/// A longer line is a basket, such as sep=3,oct=4.
std::optional<char> lone_hint(std::string_view line) {
  return line.size() == 5 ? hinted_separator(line) : std::nullopt;
}

/// A comment, Markdown's fence, or Excel's hint at the separator.
bool is_remark(std::string_view line) {
  const std::string_view text = trim(line);
  return text.starts_with("# ") || text.starts_with("```") || lone_hint(line);
}

/// Items may have spaces in them if anything else stands between them.
char separator_of(LineReader& lines) {
  const std::optional<char> hint = lone_hint(lines.next().value_or(""));
  lines.rewind();
  if (hint) return *hint;
  std::string seen;
  for (std::optional<std::string_view> line;
       lines.line() < lines_to_guess_by && (line = lines.next());) {
    if (!is_remark(*line)) seen += trim(*line);
  }
  lines.rewind();
  const std::string_view usual = "\t;|,";
  const char commonest = std::ranges::max(
      usual, {}, [&](char c) { return std::ranges::count(seen, c) * (c == ',' ? 1 : 2); });
  return seen.find(commonest) == std::string::npos ? ' ' : commonest;
}

/// Calls `visit` with the cells of each line that has any, until it returns false.
template <class Visit>
void for_each_basket(LineReader& lines, char separator, const Visit& visit) {
  CellSplitter splitter(lines, separator, Quoting::csv);
  std::vector<Cell> cells;
  while (const auto line = lines.next()) {
    if (is_remark(*line)) continue;
    splitter.split(*line, cells);
    if (std::ranges::any_of(cells, [](const Cell& cell) { return !cell.text.empty(); }) &&
        !visit(cells))
      return;
  }
}

/// Rows of one width, under a row whose words occur nowhere else. Many such rows may have titles
/// above them.
bool looks_like_table(LineReader& lines, char separator) {
  constexpr std::size_t most_titles = 5;
  std::set<std::string, std::less<>> names;
  std::size_t titles = 0;
  std::size_t rows = 0;
  bool tabular = true;
  for_each_basket(lines, separator, [&](const std::vector<Cell>& cells) {
    const auto filled =
        std::ranges::count_if(cells, [](const Cell& cell) { return !cell.text.empty(); });
    if (rows == 0 && (filled == 1 || filled + 1 < std::ssize(cells)))
      return ++titles <= most_titles;
    for (const Cell& cell : cells) {
      tabular = tabular && (rows > 0 ? cell.text.empty() || !names.contains(cell.text)
                                     : !parse_number(cell.text) && names.emplace(cell.text).second);
    }
    tabular = tabular && cells.size() == names.size();
    return ++rows < lines_to_guess_by && tabular;
  });
  lines.rewind();
  return tabular && rows > (titles > 0 ? 20U : 1U);
}

Baskets from_lines(LineReader& lines, char separator, const Dialect& dialect) {
  lines.commit();
  for (std::size_t skipped = dialect.skip.value_or(0) + (dialect.header == true ? 1 : 0);
       skipped > 0 && lines.next(); --skipped) {
  }
  ColumnBuilder builder({{.type = ColumnType::categorical}}, 0);
  std::vector<std::size_t> ends;
  for_each_basket(lines, separator, [&](const std::vector<Cell>& cells) {
    for (const Cell& cell : cells) {
      if (!cell.text.empty()) builder.add_label(cell.text);
    }
    ends.push_back(builder.column().values.size());
    return true;
  });
  if (ends.empty()) fail("{}: the file has no baskets", lines.name());
  Column items = std::move(builder).finish();
  Baskets baskets{std::move(items.labels)};
  if (const auto notice = case_notice(baskets.names)) baskets.notices.push_back(*notice);
  const double* first = items.values.data();
  for (const std::size_t end : ends) {
    const double* last = items.values.data() + end;
    baskets.contents.emplace_back(std::exchange(first, last), last);
  }
  return baskets;
}

Baskets from_table(LineReader lines, const Dialect& dialect) {
  TableReader reader(std::move(lines), dialect, {});
  for (SourceColumn& column : reader.columns()) {
    column.type = ColumnType::ignored;
    column.unfit.clear();
  }
  reader.read(std::nullopt);
  const Dataset table = std::move(reader).finish({});
  Baskets baskets{{}, std::vector<std::vector<int>>(table.rows()), table.notices()};
  for (const Column& column : table.columns()) {
    for (std::size_t row = 0; row < table.rows(); ++row) {
      if (!std::isnan(column.values[row]))
        baskets.contents[row].push_back(
            static_cast<int>(baskets.names.size() + label_index(column.values[row])));
    }
    for (const std::string& label : column.labels)
      baskets.names.push_back(column.name + '=' + label);
  }
  return baskets;
}

}  // namespace
}  // namespace detail

Baskets read_baskets(const std::filesystem::path& path, std::optional<BasketFormat> format,
                     const Dialect& dialect) {
  detail::LineReader lines(path);
  const char separator = dialect.separator ? *dialect.separator : detail::separator_of(lines);
  if (!format && (detail::is_arff(lines) || dialect.header == true)) format = BasketFormat::table;
  const bool table =
      format ? format == BasketFormat::table : detail::looks_like_table(lines, separator);
  Baskets baskets = table ? detail::from_table(std::move(lines), dialect)
                          : detail::from_lines(lines, separator, dialect);
  if (!format && (table || separator != ' ')) {
    baskets.notices.emplace_back(
        table ? "read the file as a table; --format baskets reads a basket a line"
              : "read a basket a line; --format table makes COLUMN=VALUE items");
  }
  return baskets;
}

}  // namespace lasius
