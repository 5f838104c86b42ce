// Delimited text. Its dialect is guessed from its first rows, in this order: the separator, the
// shape of a row, the place of the header, and the columns' types. Then it is read from the top.
#include <algorithm>
#include <deque>
#include <utility>

#include "core/checks.hpp"
#include "data/formats/column_guess.hpp"
#include "data/formats/first_rows.hpp"
#include "data/formats/footers.hpp"
#include "data/formats/gap_words.hpp"
#include "data/formats/layout_guess.hpp"
#include "data/formats/row_reader.hpp"
#include "data/formats/separator_guess.hpp"
#include "data/formats/table_source.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

/// A longer run of rows that look like footers is taken for data.
constexpr std::size_t most_footers = 10;

/// Writes `mask` over the cells that are listed as gaps, so that they sway no guess.
void mask_listed_gaps(std::span<TextRow> rows, const ListedGaps& listed, std::string_view mask) {
  if (listed.empty()) return;
  for (TextRow& row : rows) {
    for (std::string& cell : row) {
      if (listed.contains(cell)) cell = mask;
    }
  }
}

class CsvSource final : public TableSource {
 public:
  CsvSource(LineReader& lines, const Dialect& given, std::span<const Column> expected)
      : lines_(lines), listed_(given.missing), expected_(expected) {
    reading = {.format = "csv", .dialect = given};
    Dialect& dialect = reading.dialect;
    const std::size_t skip = settle_separator(given);
    guesses_gaps = !given.missing;
    guesses_header = !given.header;
    guesses_skip = !given.skip;
    drops_last_gaps = dialect.separator != ' ';  // between spaces, any cell may be the absent one

    const RowShape shape = guess_row_shape(lines, *dialect.separator, skip);
    FirstRows top;
    top.read(RowReader(lines, *dialect.separator, skip, shape), shape.widest, cells_for_types);
    if (top.rows.empty()) fail("{}: the file is empty", lines.name());
    likely_rows = lines.likely_total(top.rows.size());
    const Layout layout = find_layout(top, given, expected);
    if (layout.header) header_ = top.rows[*layout.header];
    dialect.header = layout.header.has_value();
    describe_columns(std::move(top), layout, expected);

    rows_.emplace(lines, *dialect.separator, skip, shape);
    lines.commit();
    skip_preamble(layout);
  }

  /// Footers are held back until a row after them shows that they were data.
  bool next(std::vector<Cell>& cells) override {
    empty_rows = 0;
    if (held_.empty()) held_are_data_ = false;
    while (!held_are_data_ && rows_->next(cells)) {
      lines_.report_as_line(rows_->line());
      empty_rows += rows_->empty_rows_above();
      if (repeats_header(cells)) continue;
      const bool is_data = !is_footer(cells, columns.size()) || held_.size() == most_footers ||
                           is_known_label(cells);
      if (is_data && held_.empty()) return true;
      held_.push_back({lines_.line(), std::exchange(empty_rows, 0), text_of(cells)});
      held_are_data_ = is_data;
    }
    if (held_.empty()) empty_rows += rows_->empty_rows_above();
    if (!held_are_data_) drop_footers();
    if (held_.empty()) {
      report_skipped_rows();
      return false;
    }
    release_first_held(cells);
    return true;
  }

  [[nodiscard]] bool is_gap(const Cell& cell) const override {
    return guesses_gaps ? spells_gap(cell.text) : cell.text.empty() || listed_.contains(cell.text);
  }

 private:
  struct HeldRow {
    std::size_t line;
    std::size_t empty_rows_above;
    TextRow cells;
  };

  /// A whole row that has only a label such as New York looks like a note below the table.
  [[nodiscard]] bool is_known_label(std::span<const Cell> cells) const {
    if (cells.size() < columns.size()) return false;
    const auto filled = std::ranges::find_if_not(cells, &std::string_view::empty, &Cell::text);
    return std::ranges::any_of(expected_, [&](const Column& column) {
      return std::ranges::find(column.labels, filled->text) != column.labels.end();
    });
  }

  /// Takes the given separator, else that of a line sep=, else a guess. Returns the lines to skip.
  std::size_t settle_separator(const Dialect& given) {
    std::optional<char>& separator = reading.dialect.separator;
    std::size_t skip = given.skip.value_or(0);
    const std::string_view first_line = lines_.next().value_or("");
    // Below a lone name, a decimal comma would pass for the separator.
    const auto is_alone = [&](const Column& column) {
      return given.decimal.value_or(column.notation.decimal.value_or('.')) == ',' &&
             folded(first_line) == folded(column.name);
    };
    if (!separator && std::ranges::any_of(expected_, is_alone)) separator = ';';
    if (const auto hint = hinted_separator(first_line)) {
      separator = given.separator.value_or(*hint);
      skip = std::max<std::size_t>(skip, 1);
    }
    if (!separator) separator = guess_separator(lines_, skip);
    return skip;
  }

  void release_first_held(std::vector<Cell>& cells) {
    lines_.report_as_line(held_.front().line);
    empty_rows = held_.front().empty_rows_above;
    current_ = std::move(held_.front().cells);
    held_.pop_front();
    cells.clear();
    for (const std::string& text : current_) cells.push_back({text});
  }

  [[nodiscard]] Layout find_layout(const FirstRows& top, const Dialect& given,
                                   std::span<const Column> expected) const {
    if (listed_.empty()) return guess_layout(top.rows, top.after_blank, given, expected);
    std::vector<TextRow> masked = top.rows;
    mask_listed_gaps(std::span(masked).subspan(1), listed_, "NA");
    return guess_layout(masked, top.after_blank, given, expected);
  }

  void describe_columns(FirstRows top, const Layout& layout, std::span<const Column> expected) {
    for (const std::string& name : layout.names) columns.push_back({{.name = name}});
    if (columns.empty()) fail("{}: the table has no columns", lines_.name());
    std::vector<TextRow> body = std::move(top.rows);
    body.erase(body.begin(), body.begin() + static_cast<std::ptrdiff_t>(layout.body));
    std::erase(body, header_);
    mask_listed_gaps(body, listed_, "");
    guess_columns(body, reading.dialect, columns);
    const bool by_position = !layout.header && columns.size() == expected.size();
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (columns[i].name.empty())
        columns[i].name = by_position ? expected[i].name : fmt::format("column{}", i + 1);
    }
    sums_ = SumTest(std::move(body), columns, top.whole);

    const auto with_comma = std::ranges::count_if(
        columns, [](const SourceColumn& column) { return column.decimal.sign == ','; });
    const bool most_have_comma = 2 * with_comma > std::ssize(columns);
    reading.dialect.decimal = most_have_comma ? ',' : '.';
  }

  void skip_preamble(const Layout& layout) {
    std::vector<Cell> cells;
    for (std::size_t row = 0; row < layout.body && rows_->next(cells); ++row) {
      if (row == layout.header) {
        reading.dialect.skip = rows_->line() - 1;
      } else {
        note_skipped(rows_->line(), text_of(cells), "a title or a heading",
                     {{"skip", "", "says where the table starts"}});
      }
    }
    if (!layout.header) reading.dialect.skip = lines_.line();
    if (layout.header_in_doubt) note_header_guess(layout.header.has_value());
  }

  void note_header_guess(bool header) {
    const std::string text = header
                                 ? "took the numbers in the first row as the columns' names"
                                 : "took the first row as data, though it could name the columns";
    reading.notices.push_back(
        {.code = "header-guess",
         .text = text,
         .line = reading.dialect.skip.value_or(0) + 1,
         .remedies = {header ? Remedy{"header", "no", "reads them as data"}
                             : Remedy{"header", "yes", "reads it as names"}}});
  }

  bool repeats_header(const std::vector<Cell>& cells) {
    const bool same = cells.size() > 1 && std::ranges::equal(cells, header_, {}, &Cell::text) &&
                      std::ranges::any_of(header_, is_word);
    if (same) repeated_headers_.add(lines_.line());
    return same;
  }

  void report_skipped_rows() {
    if (const std::size_t count = repeated_headers_.count; count > 0) {
      reading.notices.push_back(repeated_headers_.notice(
          "repeated-header",
          fmt::format("skipped {} as the header again", amount_of(count, "row"))));
    }
    rows_->report(reading, /*with_empty_rows=*/!counts_empty_rows);
  }

  /// At the end of the file, drops the held rows below the last one that is data after all.
  void drop_footers() {
    const auto is_data = [&](const HeldRow& row) { return sums_.is_data(row.cells); };
    const auto last_data = std::ranges::find_if(held_.rbegin(), held_.rend(), is_data);
    held_are_data_ = last_data != held_.rend();
    if (held_are_data_) {
      reading.notices.push_back(
          {.code = "kept-total",
           .text = fmt::format("kept line {} as data, since it sums up no column", last_data->line),
           .line = last_data->line,
           .count = 1});
    }
    const auto first_footer = last_data.base();
    for (const HeldRow& row : std::ranges::subrange(first_footer, held_.end()))
      note_skipped(row.line, row.cells, "a note or a sum below the table");
    held_.erase(first_footer, held_.end());
  }

  void note_skipped(std::size_t line, const TextRow& row, std::string_view as,
                    std::vector<Remedy> remedies = {}) {
    reading.notices.push_back({.code = "skipped-line",
                               .text = skipping_notice(line, row, as),
                               .line = line,
                               .count = 1,
                               .remedies = std::move(remedies)});
  }

  LineReader& lines_;
  ListedGaps listed_;
  std::span<const Column> expected_;
  std::optional<RowReader> rows_;
  TextRow header_;
  Occurrences repeated_headers_;
  std::deque<HeldRow> held_;  ///< Rows that look like footers, and the row of data after them.
  bool held_are_data_ = false;
  SumTest sums_;
  TextRow current_;  ///< The text of the held row that was released last.
};

}  // namespace

std::unique_ptr<TableSource> open_csv(LineReader& lines, const Dialect& dialect,
                                      std::span<const Column> expected) {
  return std::make_unique<CsvSource>(lines, dialect, expected);
}

}  // namespace lasius::detail
