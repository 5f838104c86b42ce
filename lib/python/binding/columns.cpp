#include "python/binding/columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "core/checks.hpp"
#include "data/columns.hpp"
#include "data/formats/column_builder.hpp"
#include "data/formats/column_fitness.hpp"
#include "data/formats/column_guess.hpp"
#include "data/formats/decimal_guess.hpp"
#include "data/formats/first_rows.hpp"
#include "data/text/numbers.hpp"
#include "data/text/strings.hpp"

namespace lasius::python {
namespace {

using detail::ColumnBuilder;
using detail::in_quotes;
using detail::label_index;
using detail::SourceColumn;
using detail::trim_cell;

/// `by_label` has a row for each of the column's labels, and becomes the column.
Column relabelled(Column column, Column by_label) {
  for (double& cell : column.values) {
    if (!std::isnan(cell)) cell = by_label.values[label_index(cell)];
  }
  by_label.values = std::move(column.values);
  return by_label;
}

Column numbers_as_labels(Column column) {
  column.is_time = false;
  ColumnBuilder builder(SourceColumn{std::move(column)}, /*likely_rows=*/0);
  builder.convert_to_labels();
  return std::move(builder).finish();
}

bool is_gap_word(std::string_view untrimmed) {
  const std::string_view text = trim_cell(untrimmed);
  return detail::spells_gap(text) || detail::spells_missing_number(text);
}

std::string_view as_digit_if_boolean(std::string_view label) {
  const std::optional<bool> truth = detail::truth_of_label(label);
  if (!truth) return label;
  return *truth ? "1" : "0";
}

/// The cells of a column of labels in its first rows, but for gaps and the words for them.
std::vector<std::string_view> first_cells(const Column& column, std::size_t rows) {
  std::vector<bool> is_gap;
  is_gap.reserve(column.labels.size());
  for (const std::string& label : column.labels) is_gap.push_back(is_gap_word(label));
  std::vector<std::string_view> cells;
  for (const double cell : std::span(column.values).first(rows)) {
    if (std::isnan(cell)) continue;
    const std::size_t label = label_index(cell);
    if (!is_gap[label]) cells.push_back(trim_cell(column.labels[label]));
  }
  return cells;
}

/// pandas leaves numbers as text if they are formatted, as $1,200 is, or if one cell is a word.
bool spells_numbers(const Column& column) {
  const auto is_number = [](const std::string& label) {
    return detail::is_number(trim_cell(label));
  };
  if (std::ranges::none_of(column.labels, is_number)) return false;
  return detail::guess_type(first_cells(column, column.values.size())) == ColumnType::numeric;
}

/// A numeric column with the decimal sign that these labels need.
SourceColumn numbers_like(const Column& column, std::vector<Notice>& notices) {
  std::vector<detail::TextRow> rows;
  for (const std::string& label : column.labels) {
    if (rows.size() == detail::cells_for_types) break;
    rows.push_back({std::string(trim_cell(label))});
  }
  SourceColumn numbers{{.name = column.name}};
  detail::guess_decimal_signs(rows, Dialect{}, std::span(&numbers, 1));
  if (!numbers.decimal_in_doubt) return numbers;
  notices.push_back({.code = "decimal-guess",
                     .text = fmt::format(
                         "in column {}, took the comma in a number like 1,234 as marking thousands",
                         in_quotes(column.name)),
                     .column = column.name});
  return numbers;
}

/// Reads each label as the numbers or times that `wanted` has. `advice` ends an error's message.
Column labels_as_numbers(Column column, const SourceColumn& wanted, std::string_view advice,
                         std::vector<Notice>& notices) {
  ColumnBuilder builder(wanted, column.labels.size());
  for (const std::string& untrimmed : column.labels) {
    const std::string_view label = trim_cell(untrimmed);
    if (is_gap_word(label)) {
      builder.add_gap();
      notices.push_back({.code = "gap-words",
                         .text = fmt::format("in column {}, took {} as a gap",
                                             in_quotes(column.name), in_quotes(label)),
                         .column = column.name});
      continue;
    }
    if (builder.add_number(as_digit_if_boolean(label))) continue;
    detail::fail("column {}: {} {}{}", in_quotes(column.name), in_quotes(label),
                 wanted.is_time ? builder.times().why_refused(label).text : "is not a number",
                 advice);
  }
  if (auto order = builder.times().order_notice(builder.column()))
    notices.push_back(std::move(*order));
  return relabelled(std::move(column), std::move(builder).finish());
}

Column first_numbers_as_labels(const Column& column, std::size_t rows) {
  const auto first = std::span(column.values).first(rows);
  return numbers_as_labels({.values = {first.begin(), first.end()}});
}

}  // namespace

Column with_sorted_labels(Column column) {
  ColumnBuilder builder(SourceColumn{{.name = column.name, .type = column.type}},
                        column.labels.size());
  for (const std::string& label : column.labels) builder.add_label(label);
  return relabelled(std::move(column), std::move(builder).finish());
}

Column guessed(Column column, bool is_first, std::size_t columns, std::vector<Notice>& notices) {
  constexpr std::string_view advice = "; the dtype category takes the column as labels";
  if (spells_numbers(column)) {
    const SourceColumn numbers = numbers_like(column, notices);
    column = labels_as_numbers(std::move(column), numbers, advice, notices);
  }
  const bool is_text = column.type == ColumnType::categorical;
  if (!is_text && !detail::numbers_may_be_unfit(column.name, is_first)) return column;

  const std::size_t sampled = std::max(detail::cells_for_types / columns, detail::rows_for_layout);
  const std::size_t rows = std::min(column.values.size(), sampled);
  const Column spelt = is_text ? Column{} : first_numbers_as_labels(column, rows);
  const std::vector<std::string_view> cells = first_cells(is_text ? column : spelt, rows);
  if (is_text && detail::guess_time_form(cells)) {
    const SourceColumn times{{.name = column.name, .is_time = true}};
    return labels_as_numbers(std::move(column), times, advice, notices);
  }

  SourceColumn judged{{.name = column.name, .type = column.type}};
  detail::judge_fitness(judged, is_first, cells, rows);
  if (judged.fit_if_repeated && detail::has_repeated_cells(column)) {
    return is_text ? with_sorted_labels(std::move(column)) : numbers_as_labels(std::move(column));
  }
  if (judged.unfit.empty())
    return is_text ? with_sorted_labels(std::move(column)) : std::move(column);
  column.type = ColumnType::ignored;
  Notice& notice = notices.emplace_back(detail::left_out_notice(judged));
  notice.text += fmt::format("; the dtype {} keeps it", is_text ? "category" : "float");
  return column;
}

Column as_input(Column column, const Column& input, std::vector<Notice>& notices) {
  column.name = input.name;
  if (column.type == input.type) return column;
  if (input.type == ColumnType::categorical) return numbers_as_labels(std::move(column));
  SourceColumn wanted =
      input.is_time ? SourceColumn{detail::without_values(input)} : numbers_like(column, notices);
  wanted.day_order = detail::DayOrder::expected;
  return labels_as_numbers(std::move(column), wanted, /*advice=*/"", notices);
}

detail::SparseCells add_sparse_columns(const SparseRows& rows, std::span<const std::string> names,
                                       std::vector<Column>& columns) {
  const std::size_t first = columns.size();
  const std::size_t row_count = rows.starts.size() - 1;
  std::vector<std::size_t> counts(names.size());
  for (const std::int64_t column : rows.columns) ++counts.at(column);
  for (std::size_t c = 0; c < names.size(); ++c) {
    const bool is_sparse =
        static_cast<double>(counts[c]) < detail::sparse_share * static_cast<double>(row_count);
    columns.push_back({.name = names[c], .values = std::vector<double>(is_sparse ? 0 : row_count)});
  }

  detail::SparseCells sparse;
  std::vector<detail::SparseCell> cells;
  for (std::size_t row = 0; row < row_count; ++row) {
    cells.clear();
    for (std::int64_t entry = rows.starts[row]; entry < rows.starts[row + 1]; ++entry) {
      const detail::SparseCell cell{first + rows.columns.at(entry), rows.values.at(entry)};
      Column& column = columns[cell.column];
      if (std::isinf(cell.value))
        detail::fail("row {} of column {} is infinite", row + 1, in_quotes(column.name));
      if (column.values.empty()) {
        cells.push_back(cell);
      } else {
        column.values[row] = cell.value;
      }
    }
    sparse.add_row(cells);
  }
  return sparse;
}

}  // namespace lasius::python
