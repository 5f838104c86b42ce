#include "mining/basket_rows.hpp"

#include <algorithm>

#include "data/formats/layout_guess.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

/// The separator of a line that is just Excel's "sep=X". A longer one, as sep=3,oct=4, is a basket.
std::optional<char> lone_hint(std::string_view line) {
  constexpr std::string_view example = "sep=;";
  return line.size() == example.size() ? hinted_separator(line) : std::nullopt;
}

/// Markdown's fence, Excel's hint at the separator, or DOS's end mark.
bool is_markup(std::string_view text) {
  return text.starts_with("```") || lone_hint(text) || text == "\x1a";
}

/// A comment mark needs a space after it, or it begins an item such as #sale.
bool has_comment_mark(std::string_view text) {
  return text.starts_with("# ") || text.starts_with("% ") || text.starts_with("// ");
}

}  // namespace

char separator_of(LineReader& lines, std::size_t skip) {
  constexpr std::size_t lines_to_count_in = 1'000;
  const std::optional<char> hint = lone_hint(lines.next().value_or(""));
  lines.rewind();
  if (hint) return *hint;
  std::vector<std::string> seen;
  while (seen.size() < lines_to_count_in) {
    const std::optional<std::string_view> line = lines.next();
    if (!line) break;
    const std::string_view text = trim(*line);
    if (lines.line() > skip && !text.empty() && !is_markup(text) && !has_comment_mark(text))
      seen.emplace_back(text);
  }
  lines.rewind();
  // The comma in a title says nothing about the rows of numbers below it.
  const auto is_numbers = [](const std::string& text) {
    return text.find_first_not_of("0123456789 ") == std::string::npos;
  };
  const auto body = std::ranges::find_if(seen, is_numbers);
  const bool is_most_of_file = seen.end() - body > body - seen.begin();
  if (is_most_of_file && std::all_of(body, seen.end(), is_numbers)) return ' ';

  // Commas also occur within items, so the other separators count double.
  const auto weight = [&](char separator) {
    std::ptrdiff_t count = 0;
    for (const std::string& text : seen) count += std::ranges::count(text, separator);
    return separator == ',' ? count : 2 * count;
  };
  const char commonest = std::ranges::max(std::string_view("\t;|,"), {}, weight);
  return weight(commonest) == 0 ? ' ' : commonest;
}

bool is_padding(const Dialect& dialect, std::string_view cell) {
  if (!dialect.missing) return spells_gap(cell);
  return cell.empty() || std::ranges::find(*dialect.missing, cell) != dialect.missing->end();
}

BasketRows::BasketRows(LineReader& lines, char separator, std::size_t skip,
                       const Words& known_items)
    : lines_(&lines),
      splitter_(lines, separator, Quoting::csv),
      separator_(separator),
      known_items_(&known_items) {
  lines.rewind();
  while (lines.line() < skip && lines.next()) {
  }
}

bool BasketRows::is_comment(std::string_view text) const {
  if (!has_comment_mark(text)) return false;
  // Where spaces part the items, any word of a comment might be one.
  if (separator_ == ' ') return true;
  while (true) {
    const std::size_t end = text.find(separator_);
    if (known_items_->contains(trim(text.substr(0, end)))) return false;
    if (end == std::string_view::npos) return true;
    text.remove_prefix(end + 1);
  }
}

bool BasketRows::next(std::vector<Cell>& cells) {
  after_blank_ = false;
  while (const auto line = lines_->next()) {
    line_ = lines_->line();
    const std::string_view text = trim(*line);
    if (is_markup(text)) continue;
    if (is_comment(text)) {
      if (comments_++ == 0) first_comment_ = line_;
      continue;
    }
    splitter_.split(*line, cells);
    if (std::ranges::any_of(cells, [](const Cell& cell) { return !cell.text.empty(); }))
      return true;
    after_blank_ = true;
  }
  return false;
}

}  // namespace lasius::detail
