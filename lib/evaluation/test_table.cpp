#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/checks.hpp"
#include "data/input_cells.hpp"
#include "data/text/strings.hpp"
#include "data/text/wording.hpp"
#include "data/timeline.hpp"
#include "evaluation/trials.hpp"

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

Dataset joined(const Dataset& data, const Dataset& test) {
  const Roles& roles = data.roles();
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
      fail("the test table lacks the column {}, or has it with another type",
           in_quotes(column.name));
    }
    if (found && is_input) check_like_input(test_columns[*index], column);
    if (column.values.size() < data.rows()) continue;
    if (!found || !is_input) {
      column.values.resize(data.rows() + test.rows(), is_input ? 1 : gap);
    } else if (test_columns[*index].values.size() < test.rows()) {
      append_sparse_cells(test, *index, column);
    } else {
      append_cells(test_columns[*index], column.name == roles.target, column);
    }
  }
  if (sparse_cells(data) == nullptr) return Dataset(std::move(columns), roles);
  SparseCells cells = *sparse_cells(data);
  append_sparse_rows(test, stored, cells);
  return sparse_dataset(std::move(columns), std::move(cells), roles);
}

void check_test_is_later(const Dataset& data, const Dataset& test) {
  const std::string& order = data.roles().order;
  double latest = -HUGE_VAL;
  for (const double time : data.column(order).values) latest = std::fmax(latest, time);
  const auto is_not_later = [&](double time) { return !(time >= latest); };
  const auto count =
      static_cast<std::size_t>(std::ranges::count_if(test.column(order).values, is_not_later));
  if (count == 0) return;
  fail(
      "the test table has {} with a gap in the order column {}, or earlier than the last training "
      "row",
      amount_of(count, "row"), in_quotes(order));
}

}  // namespace

Report train_and_test(const Dataset& data, const Dataset& test, const Procedure& procedure) {
  if (has_order(data)) check_test_is_later(data, test);
  const std::size_t classes = data.target().labels.size();
  const Dataset both = joined(data, test);
  if (both.rows() == data.rows()) fail("the test table has no rows with a target");
  Split split{all_rows(data), std::vector<std::size_t>(both.rows() - data.rows())};
  std::iota(split.test.begin(), split.test.end(), data.rows());
  Procedure here = procedure;
  here.dispatch = {};  // a worker lacks the test table
  Report report = run_trials(both, here, {1, [&](std::size_t) { return split; }});

  for (std::size_t& row : report.folds.front().test_indices) row -= data.rows();

  const std::vector<Column> inputs = inputs_of(data);
  CellTally tally;
  InputCells(inputs, test).count_unknown_labels(all_rows(test), tally);
  for (Notice& notice : tally.notices(inputs)) report.notices.push_back(std::move(notice));
  for (const std::string& label : std::span(report.classes).subspan(classes)) {
    report.notices.push_back(
        {.code = "unknown-class",
         .text = fmt::format("class {} occurs in the test table alone", in_quotes(label)),
         .column = data.roles().target});
  }
  return report;
}

}  // namespace lasius::detail
