#include "data/joined.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>
#include <utility>

#include "core/checks.hpp"
#include "data/input_cells.hpp"
#include "data/text/strings.hpp"
#include "data/text/wording.hpp"

namespace lasius::detail {
namespace {

/// The cells of a column that the table stores sparsely.
void append_sparse_cells(const Dataset& source, std::size_t index, Column& column) {
  const SparseCells& cells = *sparse_cells(source);
  for (std::size_t row = 0; row < cells.rows(); ++row)
    column.values.push_back(cells.at(row, index));
}

/// Adds the test table's rows for those of `columns` that are stored sparsely.
void append_sparse_rows(const Dataset& test, std::span<const Column> columns, SparseCells& cells) {
  std::vector<Column> inputs;
  std::vector<std::size_t> column_of_input;
  for (std::size_t c = 0; c < columns.size(); ++c) {
    if (!columns[c].values.empty() || columns[c].type == ColumnType::ignored) continue;
    inputs.push_back(columns[c]);
    column_of_input.push_back(c);
  }
  const InputCells source(inputs, test);
  std::vector<std::size_t> dense_inputs;
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    if (!source.is_sparse(input)) dense_inputs.push_back(input);
  }
  std::vector<SparseCell> row_cells;
  const auto add = [&](std::size_t input, double cell) {
    row_cells.push_back({column_of_input[input], cell});
  };
  for (std::size_t row = 0; row < test.rows(); ++row) {
    row_cells.clear();
    source.for_each_sparse_cell(row, add);
    for (const std::size_t input : dense_inputs) add(input, source.at(input, row));
    cells.add_row(row_cells);
  }
}

void check_test_is_later(const Dataset& data, const Dataset& test, std::string_view use) {
  const std::string& order = data.roles().order;
  if (order.empty()) return;
  double latest = -HUGE_VAL;
  for (const double time : data.column(order).values) latest = std::fmax(latest, time);
  const auto is_not_later = [&](double time) { return !(time >= latest); };
  const auto count =
      static_cast<std::size_t>(std::ranges::count_if(test.column(order).values, is_not_later));
  if (count == 0) return;
  fail(
      "the {} table has {} with a gap in the order column {}, or earlier than the last training "
      "row",
      use, amount_of(count, "row"), in_quotes(order));
}

/// A validation table need not have the column.
void check_groups_are_new(const Dataset& data, const Dataset& test) {
  if (data.roles().group.empty()) return;
  const Column& groups = data.column(data.roles().group);
  const std::optional<std::size_t> index =
      match_columns({&groups, 1}, stored_columns(test)).front();
  if (!index) return;
  const Column& validating = test.column(stored_columns(test)[*index].name);
  if (!is_of_same_kind(validating, groups)) return;
  Column both = groups;
  append_cells(validating, /*adds_labels=*/false, both);
  std::unordered_set<double> known;
  for (const double group : groups.values) {
    if (!std::isnan(group)) known.insert(group);
  }
  const auto count = std::ranges::count_if(std::span(both.values).subspan(groups.values.size()),
                                           [&](double group) { return known.contains(group); });
  if (count == 0) return;
  fail("the validation table has {} whose group, in the column {}, is also in the training table",
       amount_of(static_cast<std::size_t>(count), "row"), in_quotes(groups.name));
}

}  // namespace

Dataset joined(const Dataset& data, const Dataset& test, LaterRows use) {
  const bool validates = use == LaterRows::validate;
  const Roles& roles = data.roles();
  const std::string_view name = validates ? "validation" : "test";
  check_test_is_later(data, test, name);
  if (validates) check_groups_are_new(data, test);
  const std::span<const Column> stored = stored_columns(data);
  std::vector<Column> columns(stored.begin(), stored.end());
  const std::span<const Column> test_columns = stored_columns(test);
  const std::vector<std::optional<std::size_t>> places = match_columns(stored, test_columns);
  auto place = places.begin();
  for (Column& column : columns) {
    const std::optional<std::size_t> index = *place++;
    const bool found = index && is_of_same_kind(test_columns[*index], column);
    const bool is_input = column.type != ColumnType::ignored && column.name != roles.group;
    if (!found && is_input && column.name != roles.weight) {
      fail("the {} table lacks the column {}, or has it with another type", name,
           in_quotes(column.name));
    }
    if (found && is_input) check_like_input(test_columns[*index], column);
    if (column.values.size() < data.rows()) continue;
    if (!found || !is_input) {
      column.values.resize(data.rows() + test.rows(), is_input ? 1 : gap);
    } else if (test_columns[*index].values.size() < test.rows()) {
      append_sparse_cells(test, *index, column);
    } else {
      const bool adds_labels = column.name == roles.target || column.type == ColumnType::text;
      append_cells(test_columns[*index], adds_labels, column);
    }
  }
  std::optional<SparseCells> cells;
  if (sparse_cells(data) != nullptr)
    append_sparse_rows(test, stored, cells.emplace(*sparse_cells(data)));
  return derived_dataset(std::move(columns), std::move(cells), roles, {},
                         validates ? test.rows() : 0);
}

}  // namespace lasius::detail
