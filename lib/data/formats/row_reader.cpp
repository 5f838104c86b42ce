#include "data/formats/row_reader.hpp"

#include <algorithm>
#include <utility>

#include "data/formats/sample.hpp"
#include "data/text/numbers.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

/// A rule or a fence, or the character that ends a DOS file.
bool is_decoration(std::string_view text) {
  if (text.empty() || text == "\x1a") return !text.empty();
  if (text.front() == '`') return text.starts_with("```");
  const bool ruled = std::string_view("|+-=:").find(text.front()) != std::string_view::npos;
  return ruled && text.find_first_not_of("|+-=: ") == std::string_view::npos &&
         (text.find("--") != std::string_view::npos || text.find("==") != std::string_view::npos);
}

/// The length of the #, % or // that starts the text, or 0.
std::size_t comment_mark_length(std::string_view text) {
  if (text.starts_with("//")) return 2;
  return text.starts_with('#') || text.starts_with('%') ? 1 : 0;
}

/// Splits at every separator, whatever the quotes.
std::vector<Cell> pieces_between(std::string_view text, char separator) {
  std::vector<Cell> pieces;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    const std::string_view piece = text.substr(begin, end - begin);
    if (separator != ' ' || !piece.empty()) pieces.push_back({.text = piece});
    begin = end + 1;
  }
  for (Cell& piece : pieces) piece.text = separator == '\n' ? piece.text : trim(piece.text);
  return pieces;
}

}  // namespace

RowReader::RowReader(LineReader& lines, char separator, std::size_t skip, RowShape shape)
    : lines_(lines),
      splitter_(lines, separator, Quoting::csv),
      separator_(separator),
      shape_(std::move(shape)) {
  lines.rewind();
  for (std::size_t line = 0; line < skip && lines.next(); ++line) {
  }
}

bool RowReader::next(std::vector<Cell>& cells) {
  Occurrences rules;  // they count only if a row follows, as a frame's last line is no loss
  std::size_t blank_lines = 0;  // nor are they rows at the file's end
  empty_rows_above_ = 0;
  for (after_blank_ = false; const auto line = lines_.next();) {
    line_ = lines_.line();
    const std::string_view text = trim(*line);
    if (is_decoration(text)) {
      rules.add(line_);
      continue;
    }
    if (comment_mark_length(text) == 0 || shape_.all_marked) {
      split(*line, cells);
    } else if (!split_marked(*line, cells)) {
      if (!at_top_) comments_.add(line_);
      continue;
    }
    if (std::ranges::any_of(cells, [](const Cell& cell) { return !cell.text.empty(); })) {
      if (shape_.widest == 1 && !at_top_) rules_.add(rules.first_line, rules.count);
      at_top_ = false;
      empty_rows_above_ += blank_lines;
      return true;
    }
    // In a table of one column, a blank line may be a row with a gap.
    after_blank_ = true;
    if (cells.size() == 1 && shape_.widest != 1) continue;
    count_empty_row(text.empty(), blank_lines);
  }
  return false;
}

void RowReader::count_empty_row(bool is_blank, std::size_t& blank_lines) {
  if (!at_top_) empty_rows_.add(line_);
  if (!is_blank) empty_rows_above_ += std::exchange(blank_lines, 0) + 1;
  if (is_blank && !at_top_) ++blank_lines;
}

void RowReader::split(std::string_view line, std::vector<Cell>& cells) {
  splitter_.split(line, cells);
  if (lines_.line() > line_ && shape_.widest > 0) check_line_breaks(cells);
}

/// Splits a line that starts with a comment mark. False if it is a comment, and no row or header.
bool RowReader::split_marked(std::string_view line, std::vector<Cell>& cells) {
  if (shape_.widest == 0) return false;
  const std::string_view after_mark = trim(line).substr(comment_mark_length(trim(line)));
  const bool spaced = after_mark.starts_with(' ');
  if (spaced && ((at_top_ && shape_.plain_header) || splitter_.leaves_quote_open(line)))
    return false;
  if (spaced && at_top_ && !splitter_.leaves_quote_open(after_mark)) {
    // numpy writes its header behind a mark.
    splitter_.split(after_mark, cells);
    const auto is_name = [](const Cell& cell) { return is_word(cell.text); };
    if (cells.size() > 1 && has_row_width(cells) && std::ranges::all_of(cells, is_name)) {
      // A name such as "% fat" or "# of rooms" looks the same.
      const bool may_be_name = !trim(line).starts_with('#') || after_mark.starts_with(" of ");
      if (may_be_name) marked_headers_.add(line_);
      return true;
    }
  }
  split(line, cells);
  if (!has_row_width(cells)) return false;
  const std::size_t words = count_in_numeric(cells, is_word);
  if (!spaced) return at_top_ || words == 0 || count_in_numeric(cells, is_number) > 0;
  if (words > 0 || (at_top_ && shape_.widest == 1)) return false;
  marked_rows_.add(line_);
  return true;
}

/// A stray quote that another one closes is well-formed, but the lines between them look like rows.
void RowReader::check_line_breaks(std::span<const Cell> cells) {
  std::string record;
  for (const Cell& cell : cells) record.append(cell.as_written()) += separator_;
  record.pop_back();
  std::size_t lines = 0;
  std::size_t of_row_width = 0;
  std::size_t with_row_types = 0;
  for (const Cell& line : pieces_between(record, '\n')) {
    if (trim(line.text).empty()) continue;
    ++lines;
    const std::vector<Cell> pieces = pieces_between(line.text, separator_);
    if (pieces.size() < shape_.narrowest) continue;
    ++of_row_width;
    if (count_in_numeric(pieces, is_word) == 0 && count_in_numeric(pieces, is_number) > 0)
      ++with_row_types;
  }
  // The row itself accounts for one line that looks like a row.
  if (of_row_width <= 1) return;
  const bool most_lines_are_rows = with_row_types > 1 && 2 * with_row_types > lines;
  if (has_row_width(cells) && !most_lines_are_rows) {
    long_cells_.add(line_);
    return;
  }
  refuse_file(lines_, {.code = "stray-quote",
                       .text = fmt::format("a quote opens here and swallows the rows up to line "
                                           "{}; remove it, or quote its cell and double it",
                                           lines_.line()),
                       .line = line_});
}

bool RowReader::has_row_width(std::span<const Cell> cells) const {
  while (cells.size() > shape_.widest && cells.back().text.empty())
    cells = cells.first(cells.size() - 1);
  return cells.size() >= shape_.narrowest && cells.size() <= shape_.widest;
}

std::size_t RowReader::count_in_numeric(std::span<const Cell> cells,
                                        bool (*test)(std::string_view)) const {
  std::size_t count = 0;
  for (std::size_t c = 0; c < std::min(cells.size(), shape_.numeric.size()); ++c)
    count += shape_.numeric[c] && test(cells[c].text) ? 1U : 0U;
  return count;
}

void RowReader::report(Reading& reading, bool with_empty_rows) const {
  const auto add = [&](const Occurrences& lines, const char* code, std::string_view verb,
                       std::string_view noun, std::string_view rest) {
    if (lines.count == 0) return;
    reading.notices.push_back(
        lines.notice(code, fmt::format("{} {}{}", verb, amount_of(lines.count, noun), rest)));
  };
  add(comments_, "comments", "skipped", "comment line", " among the rows");
  add(rules_, "ruled-lines", "skipped", "line", " of dashes or the like among the rows");
  if (with_empty_rows) add(empty_rows_, "empty-rows", "skipped", "empty row", "");
  add(marked_headers_, "marked-header", "dropped the comment mark before the names in", "line",
      "; quote the first name if the mark is part of it");
  add(marked_rows_, "marked-rows", "kept", "row", " with a comment mark in front, as data");
  add(long_cells_, "quoted-lines", "read", "row",
      " with a quoted cell of several lines, which may be rows behind a stray quote");
}

}  // namespace lasius::detail
