#include "mining/basket_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "data/columns.hpp"
#include "data/formats/table_reader.hpp"
#include "data/text/strings.hpp"
#include "mining/marks.hpp"

namespace lasius::detail {
namespace {

Dataset table_of_labels(LineReader lines, const Dialect& dialect) {
  TableReader reader(std::move(lines), dialect, {});
  for (SourceColumn& column : reader.columns()) {
    column.type = ColumnType::ignored;
    column.fitness.accept();
    column.is_sparse = false;
  }
  reader.keep_empty_rows();
  reader.read(std::nullopt);
  return std::move(reader).finish({});
}

/// What a column would be in a one-hot table.
enum class ItemColumn { marks, amounts, basket_names, labels };

ItemColumn item_column_of(const Dataset& table, const Column& column) {
  const auto is_amount = [](const std::string& label) { return mark_of(label) != Mark::none; };
  if (std::ranges::all_of(column.labels, is_yes_or_no)) return ItemColumn::marks;
  const bool is_first = &column == table.columns().data();
  if (is_first && column.labels.size() == table.rows()) return ItemColumn::basket_names;
  return std::ranges::all_of(column.labels, is_amount) ? ItemColumn::amounts : ItemColumn::labels;
}

/// For each row.
std::vector<bool> marked_rows_of(const Column& column) {
  std::vector<bool> is_mark;
  is_mark.reserve(column.labels.size());
  for (const std::string& label : column.labels) is_mark.push_back(mark_of(label) != Mark::absent);
  std::vector<bool> marked;
  marked.reserve(column.values.size());
  for (const double cell : column.values)
    marked.push_back(!std::isnan(cell) && is_mark[label_index(cell)]);
  return marked;
}

/// A table is one-hot if most of its columns say yes or no. Amounts that are mostly 0 may be
/// quantities, or codes of which 0 is one.
BasketFormat format_of_table(const Dataset& table, const std::string& file) {
  std::size_t columns = 0;
  std::size_t of_marks = 0;
  std::size_t mostly_zero = 0;
  for (const Column& column : table.columns()) {
    const ItemColumn kind = item_column_of(table, column);
    if (kind == ItemColumn::basket_names || column.labels.empty()) continue;
    ++columns;
    if (kind == ItemColumn::marks) ++of_marks;
    if (kind != ItemColumn::amounts) continue;
    const auto marked = static_cast<std::size_t>(std::ranges::count(marked_rows_of(column), true));
    if (2 * marked <= table.rows()) ++mostly_zero;
  }
  if (2 * (of_marks + mostly_zero) <= columns) return BasketFormat::table;
  if (mostly_zero == 0) return BasketFormat::one_hot;
  throw Error(Notice{
      .code = "basket-layout",
      .text = fmt::format("{}: many cells are 0, which may say that a basket lacks the column's "
                          "item, or may be a value like the others",
                          file),
      .remedies = {{"format", "one-hot", "makes an item of each number above 0"},
                   {"format", "table", "makes COLUMN=VALUE items"}}});
}

void add_column_as_item(const Column& column, Baskets& baskets) {
  const auto item = static_cast<int>(baskets.names.size());
  const std::vector<bool> marked = marked_rows_of(column);
  for (std::size_t row = 0; row < marked.size(); ++row) {
    if (marked[row]) baskets.contents[row].push_back(item);
  }
  baskets.names.push_back(column.name);
}

void add_labels_as_items(const Column& column, Baskets& baskets) {
  const std::size_t first_item = baskets.names.size();
  for (std::size_t row = 0; row < column.values.size(); ++row) {
    if (std::isnan(column.values[row])) continue;
    const std::size_t item = first_item + label_index(column.values[row]);
    baskets.contents[row].push_back(static_cast<int>(item));
  }
  for (const std::string& label : column.labels) baskets.names.push_back(column.name + '=' + label);
}

/// Whether some cell says that its basket lacks the item, which an empty one then need not do.
bool spells_absence(const Dataset& table) {
  const auto says_no = [](const std::string& label) { return mark_of(label) == Mark::absent; };
  return std::ranges::any_of(table.columns(), [&](const Column& column) {
    return item_column_of(table, column) != ItemColumn::basket_names &&
           std::ranges::any_of(column.labels, says_no);
  });
}

void drop_empty_rows(const Dataset& table, Baskets& baskets) {
  std::vector<std::vector<int>> kept;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const auto is_gap = [&](const Column& column) { return std::isnan(column.values[row]); };
    if (!std::ranges::all_of(table.columns(), is_gap))
      kept.push_back(std::move(baskets.contents[row]));
  }

  baskets.contents = std::move(kept);
}

}  // namespace

Baskets read_basket_table(LineReader lines, const Dialect& dialect,
                          std::optional<BasketFormat>& format) {
  const std::string file = lines.name();
  const Dataset table = table_of_labels(std::move(lines), dialect);
  const bool counts_amounts = format == BasketFormat::one_hot;
  if (!format) format = format_of_table(table, file);
  Baskets baskets{.contents = std::vector<std::vector<int>>(table.rows()),
                  .notices = table.notices()};
  for (const Column& column : table.columns()) {
    const ItemColumn kind =
        format == BasketFormat::table ? ItemColumn::labels : item_column_of(table, column);
    if (kind == ItemColumn::marks || (kind == ItemColumn::amounts && counts_amounts)) {
      add_column_as_item(column, baskets);
    } else if (kind == ItemColumn::basket_names) {
      baskets.notices.push_back(
          {.code = "unused-columns",
           .text = fmt::format("the column {} only names the baskets", in_quotes(column.name)),
           .column = column.name,
           .count = 1});
    } else {
      add_labels_as_items(column, baskets);
    }
  }
  if (format == BasketFormat::table || spells_absence(table)) drop_empty_rows(table, baskets);
  return baskets;
}

}  // namespace lasius::detail
