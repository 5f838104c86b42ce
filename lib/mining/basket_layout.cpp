// Guesses from its first rows whether a file has a basket a line, pairs of a transaction and an
// item, or a table, and which rows at its top are titles.
#include "mining/basket_layout.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "data/text/strings.hpp"
#include "mining/marks.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t rows_to_guess_by = 1'000;
constexpr std::size_t most_titles = 5;

struct SampledRow {
  std::vector<std::string> cells;
  bool after_blank = false;

  [[nodiscard]] std::size_t filled() const {
    return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
  }
  [[nodiscard]] const std::string& first_filled() const {
    return *std::ranges::find_if_not(cells, &std::string::empty);
  }
};

using SampledRows = std::span<const SampledRow>;

std::vector<SampledRow> sample_rows(LineReader& lines, char separator, std::size_t skip) {
  const Words none;
  BasketRows reader(lines, separator, skip, none);
  std::vector<SampledRow> rows;
  for (std::vector<Cell> cells; rows.size() < rows_to_guess_by && reader.next(cells);) {
    SampledRow& row = rows.emplace_back(SampledRow{{}, reader.after_blank()});
    for (const Cell& cell : cells) row.cells.emplace_back(cell.text);
  }
  lines.rewind();
  return rows;
}

Words words_in(SampledRows rows) {
  Words words;
  for (const SampledRow& row : rows) words.insert(row.cells.begin(), row.cells.end());
  words.erase("");
  return words;
}

bool has_digit(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos;
}
bool has_space(std::string_view text) { return text.find(' ') != std::string_view::npos; }
bool is_numeral(const std::string& text) { return parse_number(text).has_value(); }

bool shares_no_word(const SampledRow& row, const Words& words) {
  return std::ranges::none_of(row.cells, [&](const std::string& cell) {
    return words.contains(cell) && !is_numeral(cell);
  });
}

/// Whether `top` is a title, or several, for the rows of `body`.
bool are_titles(SampledRows top, SampledRows body) {
  const Words items = words_in(body);
  const auto wide = [](const SampledRow& row) { return row.filled() > 1; };
  const bool set_apart =
      body.front().after_blank && std::ranges::none_of(body.subspan(1), &SampledRow::after_blank);
  const bool numbered = std::ranges::all_of(items, is_numeral);
  const bool spaced_items = std::ranges::any_of(items, has_space);
  const bool all_wide = std::ranges::all_of(body, wide);
  return std::ranges::all_of(top, [&](const SampledRow& row) {
    const std::string& text = row.first_filled();
    if (!shares_no_word(row, items) || std::ranges::all_of(row.cells, is_numeral)) return false;
    if (set_apart || text.ends_with(':')) return true;
    if (numbered && row.cells.size() != body.front().cells.size()) return true;
    // A lone phrase is a title, unless items are phrases too. Then it must be longer than two
    // words, and the only row with one cell.
    if (wide(row) || !has_space(text)) return false;
    return !spaced_items || (all_wide && std::ranges::count(text, ' ') > 1);
  });
}

std::size_t count_titles(SampledRows rows) {
  // At least two rows must remain to compare them with.
  for (std::size_t count = most_titles; count > 0; --count) {
    if (count + 2 <= rows.size() && are_titles(rows.first(count), rows.subspan(count)))
      return count;
  }
  return 0;
}

/// The rows at the top that are too thin to be a table's header.
std::size_t count_captions(SampledRows rows) {
  const auto header = std::ranges::find_if(rows, [](const SampledRow& row) {
    return row.filled() > 1 && row.filled() + 1 >= row.cells.size();
  });
  const auto count = static_cast<std::size_t>(header - rows.begin());
  return count <= most_titles && header != rows.end() ? count : 0;
}

/// Rows of one width, under a row whose words occur nowhere else.
bool is_table(SampledRows rows) {
  if (rows.size() < 2 || rows.front().filled() < 2) return false;
  const std::vector<std::string>& names = rows.front().cells;
  const SampledRows body = rows.subspan(1);
  const bool distinct = Words(names.begin(), names.end()).size() == names.size();
  const bool at_most_one_empty = rows.front().filled() + 1 >= names.size();
  if (!distinct || !at_most_one_empty || std::ranges::any_of(names, is_numeral)) return false;
  const auto as_wide = [&](const SampledRow& row) { return row.cells.size() == names.size(); };
  return std::ranges::all_of(body, as_wide) && shares_no_word(rows.front(), words_in(body));
}

/// Columns such as item1, item2, item3, in any of which an item may stand, but once in a row.
bool is_padded_under_header(SampledRows rows, const Dialect& dialect) {
  const std::vector<std::string>& names = rows.front().cells;
  if (names.size() < 2 || names.front().size() < 2) return false;
  const std::string stem = names.front().substr(0, names.front().size() - 1);
  const std::size_t first_number = names.front().ends_with('0') ? 0 : 1;
  for (std::size_t c = 0; c < names.size(); ++c) {
    if (names[c] != stem + std::to_string(first_number + c)) return false;
  }
  std::map<std::string_view, std::size_t> first_columns;
  bool items_change_column = false;
  for (const SampledRow& row : rows.subspan(1)) {
    std::set<std::string_view> basket;
    for (std::size_t c = 0; c < row.cells.size(); ++c) {
      if (is_padding(dialect, row.cells[c])) continue;
      const bool follows_padding = basket.size() < c;
      const bool repeated = !basket.insert(row.cells[c]).second;
      if (follows_padding || repeated) return false;
      const std::size_t first_column = first_columns.try_emplace(row.cells[c], c).first->second;
      if (first_column != c) items_change_column = true;
    }
  }
  return items_change_column && shares_no_word(rows.front(), words_in(rows.subspan(1)));
}

/// The first column whose name is one of `stems`, perhaps with an ending such as _id. Earlier stems
/// go first.
std::optional<std::size_t> column_called(const SampledRow& header,
                                         std::initializer_list<std::string_view> stems) {
  static const Words endings{"",       "s",   "id",   "no",   "nr",         "num",
                             "number", "key", "code", "name", "description"};
  std::vector<std::string> names;
  const auto is_punctuation = [](char c) {
    return std::string_view(" _-.#").find(c) != std::string_view::npos;
  };
  for (const std::string& cell : header.cells) {
    names.push_back(folded(cell));
    std::erase_if(names.back(), is_punctuation);
  }
  for (const std::string_view stem : stems) {
    const auto found = std::ranges::find_if(names, [&](std::string_view name) {
      return name.starts_with(stem) && endings.contains(name.substr(stem.size()));
    });
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  }
  return std::nullopt;
}

/// What the names in a first row say about the long layout.
struct PairNames {
  explicit PairNames(const SampledRow& header)
      : transaction(column_called(header, {"transaction", "trans", "txn", "tid", "basket", "order",
                                           "invoice", "receipt", "bill", "cart"})),
        owner(column_called(header,
                            {"session", "visit", "ticket", "customer", "member", "user", "id"})),
        item(column_called(header, {"item", "product", "article", "sku", "stock", "description"})) {
  }

  [[nodiscard]] std::optional<std::size_t> key() const { return transaction ? transaction : owner; }

  std::optional<std::size_t> transaction;
  std::optional<std::size_t> owner;  ///< It may group items too, but as often names a table's rows.
  std::optional<std::size_t> item;
};

bool has_two_columns(SampledRows rows) {
  return std::ranges::all_of(
      rows, [](const SampledRow& row) { return row.cells.size() >= 2 && row.filled() <= 2; });
}

bool repeats_in(SampledRows rows, std::size_t column) {
  std::set<std::string_view> seen;
  return std::ranges::any_of(rows, [&](const SampledRow& row) {
    return column < row.cells.size() && !seen.insert(row.cells[column]).second;
  });
}

/// How the first two columns would do as transactions and their items.
struct PairEvidence {
  explicit PairEvidence(SampledRows rows) {
    std::set<std::string_view> keys;
    std::set<std::pair<std::string_view, std::string_view>> pairs;
    std::string_view last;
    for (const SampledRow& row : rows) {
      const std::string& key = row.cells[0];
      const bool is_new = keys.insert(key).second;
      if (key != last && !is_new) in_runs = false;
      if (!has_digit(key)) keys_are_codes = false;
      pairs.emplace(key, row.cells[1]);
      last = key;
    }
    for (const SampledRow& row : rows) {
      if (keys.contains(row.cells[1])) are_apart = false;
      if (is_numeral(row.cells[1])) has_numbered_items = true;
    }
    const bool seldom_repeats =
        10 * pairs.size() >= 9 * rows.size();  // In a tenth of the rows at most.
    groups_items = seldom_repeats && keys.size() > 1 && keys.size() < rows.size();
  }

  bool groups_items = false;  ///< Keys repeat, and seldom with the same item.
  bool in_runs = true;
  bool keys_are_codes = true;
  bool are_apart = true;  ///< No item is a key.
  bool has_numbered_items = false;
};

/// Runs of one number or code each, beside words that are no such code.
bool is_keyed_by_runs(SampledRows rows) {
  const PairEvidence found(rows);
  return found.groups_items && found.in_runs && found.keys_are_codes && found.are_apart &&
         !found.has_numbered_items;
}

/// Such as names beside items, or runs of a number beside numbers. A few rows look so by chance.
void refuse_if_like_pairs(SampledRows rows, const std::string& file) {
  constexpr std::size_t fewest_rows = 6;
  const auto is_pair = [](const SampledRow& row) { return row.filled() == 2; };
  if (rows.size() < fewest_rows || !std::ranges::all_of(rows, is_pair)) return;
  const PairEvidence found(rows);
  if (!found.groups_items || !(found.are_apart || (found.in_runs && found.keys_are_codes))) return;
  throw Error(Notice{.code = "basket-layout",
                     .text = file + ": each row may be a basket of two items, or a transaction "
                                    "and one of its items",
                     .remedies = {{"format", "baskets", "reads a basket a line"},
                                  {"format", "pairs", "reads transaction,item rows"}}});
}

/// Whether all cells but the first, which may name the basket, say yes or no or are gaps.
bool is_row_of_marks(const SampledRow& row) {
  return std::ranges::all_of(std::span(row.cells).subspan(1), [](const std::string& cell) {
    return spells_gap(cell) || is_yes_or_no(cell);
  });
}

/// Rows of marks below the first, in one width. Unlike baskets, they repeat a cell within a row.
bool is_table_of_marks(SampledRows rows) {
  const std::size_t width = rows.front().cells.size();
  const auto fits = [&](const SampledRow& row) {
    return row.cells.size() == width && is_row_of_marks(row);
  };
  const auto repeats_mark = [](const SampledRow& row) {
    const auto is_repeated = [&](const std::string& cell) {
      return !spells_gap(cell) && std::ranges::count(row.cells, cell) > 1;
    };
    return std::ranges::any_of(row.cells, is_repeated);
  };
  const SampledRows body = rows.subspan(1);
  return std::ranges::all_of(body, fits) && std::ranges::any_of(body, repeats_mark);
}

/// Items may be called x and y, or 0 and 1, but then the rows below have other marks.
bool has_header_above_marks(SampledRows rows) {
  const Words marks = words_in(rows.subspan(1));
  return std::ranges::any_of(
      std::span(rows.front().cells).subspan(1),
      [&](const std::string& cell) { return !spells_gap(cell) && !marks.contains(cell); });
}

bool has_pair_header(SampledRows rows) {
  const PairNames names(rows.front());
  if (names.key() || names.item) return shares_no_word(rows.front(), words_in(rows.subspan(1)));
  return rows.size() > 1 && !has_digit(rows[0].cells[0]) && has_digit(rows[1].cells[0]);
}

bool are_pairs(SampledRows rows) {
  const PairNames names(rows.front());
  const bool header = has_pair_header(rows);
  const SampledRows body = rows.subspan(header ? 1 : 0);
  if (!has_two_columns(rows))
    return header && names.transaction && names.item && repeats_in(body, *names.transaction);
  if (header && names.transaction && names.item) return true;
  const auto key = names.key();
  return header && key ? repeats_in(body, *key) : is_keyed_by_runs(body);
}

void place_pairs(SampledRows rows, const Dialect& dialect, BasketLayout& layout) {
  layout.format = BasketFormat::pairs;
  layout.has_header = dialect.header.value_or(has_pair_header(rows));
  if (!layout.has_header) return;
  const PairNames names(rows.front());
  layout.transaction_column = names.key().value_or(names.item == 0U ? 1 : 0);
  layout.item_column = names.item.value_or(layout.transaction_column == 0 ? 1 : 0);
}

}  // namespace

BasketLayout guess_basket_layout(LineReader& lines, std::optional<BasketFormat> format,
                                 const Dialect& dialect) {
  constexpr std::size_t rows_that_prove_a_table = 20;
  const std::size_t skip = dialect.skip.value_or(0);
  BasketLayout layout;
  layout.separator = dialect.separator ? *dialect.separator : separator_of(lines, skip);
  const std::vector<SampledRow> sample = sample_rows(lines, layout.separator, skip);
  if (sample.empty()) return layout;
  layout.items = words_in(sample);
  layout.titles = dialect.skip ? 0 : count_titles(sample);
  const SampledRows rows = SampledRows(sample).subspan(layout.titles);
  const std::size_t captions = dialect.skip ? 0 : count_captions(rows);
  const SampledRows below_captions = rows.subspan(captions);

  if (!format && is_table_of_marks(below_captions)) {
    layout.format = BasketFormat::table;
    layout.is_of_marks = true;
    layout.has_header = dialect.header.value_or(has_header_above_marks(below_captions));
    return layout;
  }
  if (format ? format == BasketFormat::pairs : are_pairs(below_captions)) {
    layout.titles += captions;
    place_pairs(below_captions, dialect, layout);
    return layout;
  }
  layout.may_be_pairs = has_two_columns(below_captions) || PairNames(below_captions.front()).item;
  const bool padded = is_padded_under_header(rows, dialect);
  layout.has_header = dialect.header.value_or(padded);
  const bool tabular = is_table(below_captions) &&
                       (captions == 0 || below_captions.size() > rows_that_prove_a_table);
  if (!format && !padded && dialect.header.value_or(tabular)) layout.format = BasketFormat::table;
  if (!format && layout.format == BasketFormat::baskets && !layout.has_header)
    refuse_if_like_pairs(rows, lines.name());
  layout.first_may_be_title = !dialect.skip && !layout.has_header && rows.size() > 2 &&
                              !is_numeral(rows.front().first_filled()) &&
                              shares_no_word(rows.front(), words_in(rows.subspan(1)));
  return layout;
}

}  // namespace lasius::detail
