#include "mining/basket_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "core/checks.hpp"
#include "data/columns.hpp"
#include "data/formats/table_reader.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

/// Cells or rows of one kind that were left out.
struct LeftOut {
  void add(std::size_t line, std::string_view text) {
    if (count++ > 0) return;
    first_line = line;
    example = text;
  }

  std::size_t count = 0;
  std::size_t first_line = 0;
  std::string example;
};

/// A number is the same in digits of any width.
std::string transaction_name(std::string_view cell) {
  if (is_ascii(cell)) return std::string(cell);
  const std::string plain = folded(cell);
  return parse_number(plain) ? plain : composed(cell);
}

class BasketReader {
 public:
  BasketReader(LineReader& lines, const BasketLayout& layout, const Dialect& dialect)
      : lines_(lines),
        layout_(layout),
        dialect_(dialect),
        rows_(lines, layout.separator, dialect.skip.value_or(0), layout.items) {
    lines.commit();
  }

  Baskets read() && {
    std::vector<Cell> cells;
    for (std::size_t title = 0; title < layout_.titles && next_row(cells); ++title)
      note_row(cells, "skipped-line", "skipped line {} ({}) as a title", {"skip", "0", "keeps it"});
    if (layout_.has_header && next_row(cells)) take_header(cells);
    while (next_row(cells)) {
      if (layout_.format == BasketFormat::pairs) {
        add_pair(cells);
      } else {
        add_basket(cells);
      }
    }
    if (baskets_.contents.empty()) fail("{}: the file has no baskets", lines_.name());
    Column items = std::move(items_).finish();
    for (std::size_t i = 0; i < basket_of_item_.size(); ++i)
      baskets_.contents[basket_of_item_[i]].push_back(static_cast<int>(items.values[i]));
    baskets_.names = std::move(items.labels);
    note_losses();
    return std::move(baskets_);
  }

 private:
  /// An item may have a line break in it, but not what looks like whole rows.
  bool next_row(std::vector<Cell>& cells) {
    if (!rows_.next(cells)) return false;
    const bool spans_lines = lines_.line() > rows_.line();
    if (!spans_lines) return true;
    for (const Cell& cell : cells) {
      const auto breaks = std::ranges::count(cell.text, '\n');
      if (breaks > 1 ||
          (breaks == 1 && cell.text.find(layout_.separator) != std::string_view::npos)) {
        lines_.fail_at(
            rows_.line(),
            fmt::format(
                "a quote is opened and not closed until line {}; remove it if it is a stray one",
                lines_.line()));
      }
      if (breaks == 1) broken_items_.add(rows_.line(), cell.text);
    }
    return true;
  }

  void note_row(const std::vector<Cell>& cells, std::string code,
                fmt::format_string<std::size_t, std::string> text, Remedy remedy) {
    const auto first =
        std::ranges::find_if(cells, [](const Cell& cell) { return !cell.text.empty(); });
    baskets_.notices.push_back({.code = std::move(code),
                                .text = fmt::format(text, rows_.line(), in_quotes(first->text)),
                                .line = rows_.line(),
                                .count = 1,
                                .remedies = {std::move(remedy)}});
  }

  void take_header(const std::vector<Cell>& cells) {
    for (const Cell& cell : cells) header_.emplace_back(cell.text);
    if (!dialect_.header && layout_.format == BasketFormat::baskets)
      note_row(cells, "skipped-line", "skipped line {} ({}) as a header",
               {"header", "no", "keeps it"});
  }

  void add_item(std::size_t basket, std::string_view item) {
    if (item.empty()) return;
    if (is_padding(dialect_, item)) return gaps_.add(rows_.line(), item);
    items_.add_label(item);
    basket_of_item_.push_back(basket);
  }

  void add_basket(const std::vector<Cell>& cells) {
    if (baskets_.contents.empty() && layout_.first_may_be_title) {
      note_row(cells, "title-in-doubt",
               "kept line {} ({}) as a basket, though it shares no item with the next",
               {"skip", std::to_string(rows_.line()), "takes it for a title"});
    }
    for (const Cell& cell : cells) add_item(baskets_.contents.size(), cell.text);
    baskets_.contents.emplace_back();
  }

  void add_pair(const std::vector<Cell>& cells) {
    if (std::ranges::equal(cells, header_, {}, &Cell::text))
      return repeated_headers_.add(rows_.line(), cells.front().text);
    const auto cell = [&](std::size_t column) {
      return column < cells.size() ? cells[column].text : std::string_view();
    };
    for (std::size_t c = 0; c < cells.size(); ++c) {
      if (c == layout_.transaction_column || c == layout_.item_column || cell(c).empty()) continue;
      if (layout_.has_header && c >= header_.size())
        lines_.fail_at(rows_.line(), fmt::format("the row has {} cells, but the header has {}",
                                                 cells.size(), header_.size()));
      unused_columns_.insert(c);
    }
    const std::string_view key = cell(layout_.transaction_column);
    const std::string_view item = cell(layout_.item_column);
    if (is_padding(dialect_, key) || item.empty())
      return half_pairs_.add(rows_.line(), key.empty() ? item : key);
    const auto [entry, is_new] =
        transactions_.try_emplace(transaction_name(key), transactions_.size());
    if (is_new) baskets_.contents.emplace_back();
    add_item(entry->second, item);
  }

  void note_left_out(const LeftOut& lost, std::string code, std::string_view what,
                     std::vector<Remedy> remedies = {}) {
    if (lost.count == 0) return;
    baskets_.notices.push_back(
        {.code = std::move(code),
         .text = fmt::format("{}: {}, the first on line {} ({})", what, lost.count, lost.first_line,
                             in_quotes(lost.example)),
         .line = lost.first_line,
         .count = lost.count,
         .remedies = std::move(remedies)});
  }

  void note_losses() {
    if (const auto text = case_notice(baskets_.names))
      baskets_.notices.push_back({.code = "label-case", .text = *text});
    for (const Notice& notice : lines_.notices()) baskets_.notices.push_back(notice);
    note_left_out(gaps_, "gap-labels", "cells left out as gaps",
                  {{"missing", "''", "keeps them as items"}});
    note_left_out(half_pairs_, "half-pairs", "rows left out for lack of a transaction or an item");
    note_left_out(repeated_headers_, "repeated-header", "rows left out as the header again");
    note_left_out(broken_items_, "quoted-lines", "quoted items that run over two lines");
    if (rows_.comments() > 0) {
      baskets_.notices.push_back(
          {.code = "comments",
           .text = fmt::format("lines skipped as comments: {}, the first on line {}; "
                               "quote the first item of one that is a basket",
                               rows_.comments(), rows_.first_comment()),
           .line = rows_.first_comment(),
           .count = rows_.comments()});
    }
    std::vector<std::string> unused;
    unused.reserve(unused_columns_.size());
    for (const std::size_t c : unused_columns_)
      unused.push_back(c < header_.size() ? in_quotes(header_[c]) : std::to_string(c + 1));
    if (!unused.empty())
      baskets_.notices.push_back(
          {.code = "unused-columns",
           .text = fmt::format("columns that are not used: {}", fmt::join(unused, ", ")),
           .count = unused.size()});
  }

  LineReader& lines_;
  const BasketLayout& layout_;
  const Dialect& dialect_;
  BasketRows rows_;
  Baskets baskets_;
  std::vector<std::string> header_;
  ColumnBuilder items_{{{.type = ColumnType::categorical}}, 0};
  std::vector<std::size_t> basket_of_item_;  ///< The basket of each of `items_`.
  std::unordered_map<std::string, std::size_t> transactions_;
  std::set<std::size_t> unused_columns_;
  LeftOut gaps_;
  LeftOut half_pairs_;
  LeftOut repeated_headers_;
  LeftOut broken_items_;
};

}  // namespace

Baskets read_basket_lines(LineReader& lines, const BasketLayout& layout, const Dialect& dialect) {
  return BasketReader(lines, layout, dialect).read();
}

}  // namespace lasius::detail
