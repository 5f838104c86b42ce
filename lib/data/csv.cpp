// Delimited text.
#include <algorithm>
#include <deque>
#include <utility>

#include "core/checks.hpp"
#include "data/footers.hpp"
#include "data/layout_guess.hpp"
#include "data/numbers.hpp"
#include "data/table_source.hpp"
#include "data/text.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t rows_for_separator = 60;
constexpr std::size_t cells_for_types = 60'000;

/// A file's rows, without blank ones, comments and Markdown's rules.
class RowReader {
 public:
  RowReader(LineReader& lines, char separator, std::size_t skip)
      : lines_(lines), splitter_(lines, separator, Quoting::csv), separator_(separator) {
    lines.rewind();
    for (std::size_t line = 0; line < skip && lines.next(); ++line) {
    }
  }

  /// Once the width is known, a row of it may start with #, as a colour or a header may.
  void set_width(std::size_t width) { width_ = width; }
  [[nodiscard]] bool after_blank() const { return after_blank_; }

  bool next(std::vector<Cell>& cells) {
    for (after_blank_ = false; const auto line = lines_.next();) {
      const std::string_view text = trim(*line);
      if (is_decoration(text)) continue;
      const bool marked = text.starts_with('#') || text.starts_with('%') || text.starts_with("//");
      const bool spaced = marked && text.find(' ') == (text.front() == '/' ? 2 : 1);
      if (marked && (width_ == 0 || text.find(separator_) == std::string_view::npos) && width_ != 1)
        continue;
      if (spaced && (!at_top_ || text.find('"') != std::string_view::npos)) continue;
      splitter_.split(spaced ? text.substr(text.find(' ')) : *line, cells);
      if (marked && (cells.size() != width_ || (spaced && !is_commented_header(cells)))) continue;
      if (std::ranges::any_of(cells, [](const Cell& cell) { return !cell.text.empty(); })) {
        at_top_ = false;
        return true;
      }
      after_blank_ = true;
    }
    return false;
  }

 private:
  [[nodiscard]] static bool is_decoration(std::string_view text) {
    if (text.empty() || text == "\x1a") return !text.empty();
    if (text.front() == '`') return text.starts_with("```");
    const bool ruled = std::string_view("|+-=:").find(text.front()) != std::string_view::npos;
    return ruled && text.find_first_not_of("|+-=: ") == std::string_view::npos &&
           (text.find("--") != std::string_view::npos || text.find("==") != std::string_view::npos);
  }

  /// As numpy writes it.
  [[nodiscard]] static bool is_commented_header(const std::vector<Cell>& cells) {
    return cells.size() > 1 &&
           std::ranges::all_of(cells, [](const Cell& cell) { return is_word(cell.text); });
  }

  LineReader& lines_;
  CellSplitter splitter_;
  char separator_;
  std::size_t width_ = 0;
  bool at_top_ = true;
  bool after_blank_ = false;
};

TextRow text_of(const std::vector<Cell>& cells) {
  TextRow row;
  for (const Cell& cell : cells) row.emplace_back(cell.text);
  return row;
}

struct Top {
  /// At least `rows_for_separator` rows and `cell_count` cells, if the file has them.
  Top(RowReader reader, std::size_t width, std::size_t cell_count) {
    reader.set_width(width);
    std::vector<Cell> cells;
    std::size_t footers = 0;
    for (std::size_t seen = 0;
         (rows.size() < rows_for_separator && seen < 20 * cells_for_types) || seen < cell_count;
         seen += cells.size()) {
      if (!reader.next(cells)) {
        whole = true;
        if (footers + 1 < rows.size()) rows.resize(rows.size() - footers);
        return;
      }
      rows.push_back(text_of(cells));
      after_blank.push_back(reader.after_blank());
      footers = is_footer(cells, width) ? footers + 1 : 0;
    }
  }

  std::vector<TextRow> rows;
  std::vector<bool> after_blank;
  bool whole = false;  ///< The file ends with these rows and its footers.
};

/// The separator that makes the most of a table. Commas and spaces also occur inside cells, so a
/// later candidate must be clearly better.
char guess_separator(LineReader& lines, std::size_t skip) {
  char best = ',';
  double to_beat = 0;
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    try {
      const double score = tabularity(Top({lines, separator, skip}, 0, 0).rows);
      if (score > to_beat && (separator != ' ' || score > std::max(0.9, to_beat + 0.15))) {
        best = separator;
        to_beat = score + 0.1;
      }
    } catch (const Error&) {
      continue;  // a wrong separator can unbalance the quotes; a true fault is met again
    }
  }
  return best;
}

class CsvSource final : public TableSource {
 public:
  CsvSource(LineReader& lines, const Dialect& given, std::span<const Column> expected)
      : lines_(lines) {
    reading = {.format = "csv", .dialect = given};
    Dialect& dialect = reading.dialect;
    std::size_t skip = given.skip.value_or(0);
    if (const auto hint = hinted_separator(lines.next().value_or(""))) {
      dialect.separator = given.separator.value_or(*hint);
      skip = std::max<std::size_t>(skip, 1);
    }
    if (!dialect.separator) dialect.separator = guess_separator(lines, skip);
    const auto reader = [&] { return RowReader(lines, *dialect.separator, skip); };
    const Top plain(reader(), 0, 0);
    const std::size_t width =
        plain.rows.empty() ? 1 : guess_layout(plain.rows, plain.after_blank, {}, {}).width;
    const Top top(reader(), width, cells_for_types);
    if (top.rows.empty()) fail("{}: the file is empty", lines.name());
    likely_rows = lines.likely_total(top.rows.size());
    const Layout layout = guess_layout(top.rows, top.after_blank, given, expected);
    if (layout.header) header_ = top.rows[*layout.header];
    dialect.header = layout.header.has_value();
    describe_columns(top, layout, expected);

    rows_.emplace(reader()).set_width(width);
    lines.commit();
    skip_preamble(layout);
  }

  /// Footers are held back until a row after them shows that they were data.
  bool next(std::vector<Cell>& cells) override {
    while (!releasing_ || held_.empty()) {
      releasing_ = false;
      if (!rows_->next(cells)) {
        if (!release_last_rows()) return false;
        break;
      }
      if (repeats_header(cells)) continue;
      releasing_ = !is_footer(cells, columns.size()) || held_.size() == 10;
      if (releasing_ && held_.empty()) return true;
      held_.emplace_back(lines_.line(), text_of(cells));
    }
    lines_.blame(held_.front().first);
    current_ = std::move(held_.front().second);
    held_.pop_front();
    cells.clear();
    for (const std::string& text : current_) cells.push_back({text});
    return true;
  }

  [[nodiscard]] bool is_gap(const Cell& cell) const override { return spells_gap(cell.text); }

 private:
  void describe_columns(const Top& top, const Layout& layout, std::span<const Column> expected) {
    for (const std::string& name : layout.names) columns.push_back({{.name = name}});
    if (columns.empty()) fail("{}: the table has no columns", lines_.name());
    std::vector<TextRow> body(top.rows.begin() + static_cast<std::ptrdiff_t>(layout.body),
                              top.rows.end());
    std::erase(body, header_);
    guess_columns(body, reading.dialect, columns);
    const bool by_position = !layout.header && columns.size() == expected.size();
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (columns[i].name.empty())
        columns[i].name = by_position ? expected[i].name : fmt::format("column{}", i + 1);
    }
    const auto commas = std::ranges::count(columns, ',', &SourceColumn::decimal);
    sums_ = {std::move(body), columns, top.whole};
    reading.dialect.decimal = 2 * commas > std::ssize(columns) ? ',' : '.';
  }

  void skip_preamble(const Layout& layout) {
    std::vector<Cell> cells;
    for (std::size_t row = 0; row < layout.body && rows_->next(cells); ++row) {
      if (row == layout.header) {
        reading.dialect.skip = lines_.line() - 1;
      } else {
        note_skipped(lines_.line(), text_of(cells),
                     "a title or a heading; --skip says where the table starts");
      }
    }
    if (!layout.header) reading.dialect.skip = lines_.line();
  }

  bool repeats_header(const std::vector<Cell>& cells) {
    const bool same = cells.size() > 1 && std::ranges::equal(cells, header_, {}, &Cell::text) &&
                      is_word(header_.back());
    if (same && !std::exchange(header_repeated_, true))
      note_skipped(lines_.line(), header_, "the header again");
    return same;
  }

  /// At the end of the file, drops the footers that are no data. False if none is left.
  bool release_last_rows() {
    const auto last = std::ranges::find_if(
        held_.rbegin(), held_.rend(), [&](const auto& held) { return sums_.is_data(held.second); });
    releasing_ = last != held_.rend();
    if (releasing_)
      reading.notices.push_back(
          fmt::format("kept line {} as data, since it sums up no column", last->first));
    for (const auto& [line, row] : std::ranges::subrange(last.base(), held_.end()))
      note_skipped(line, row, "a note or a sum below the table");
    held_.erase(last.base(), held_.end());
    return releasing_;
  }

  void note_skipped(std::size_t line, const TextRow& row, std::string_view as) {
    reading.notices.push_back(skipping_notice(line, row, as));
  }

  LineReader& lines_;
  std::optional<RowReader> rows_;
  TextRow header_;
  bool header_repeated_ = false;
  std::deque<std::pair<std::size_t, TextRow>> held_;  ///< Behind their line numbers.
  bool releasing_ = false;
  SumTest sums_;
  TextRow current_;
};

}  // namespace

std::unique_ptr<TableSource> open_csv(LineReader& lines, const Dialect& dialect,
                                      std::span<const Column> expected) {
  return std::make_unique<CsvSource>(lines, dialect, expected);
}

std::unique_ptr<TableSource> open_table(LineReader& lines, const Dialect& dialect,
                                        std::span<const Column> expected) {
  const char separator = dialect.separator.value_or(',');
  require(separator != '"' && (separator == '\t' || separator >= ' '), "the separator",
          static_cast<int>(separator), "a printable ASCII character other than \", or a tab");
  require(dialect.decimal.value_or('.') == '.' || dialect.decimal == ',', "the decimal sign",
          dialect.decimal.value_or('.'), ". or ,");
  if (is_arff(lines)) return open_arff(lines);
  return !dialect.separator && is_libsvm(lines) ? open_libsvm(lines, expected)
                                                : open_csv(lines, dialect, expected);
}

}  // namespace lasius::detail
