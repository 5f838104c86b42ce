#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "data/sparse.hpp"
#include "lasius/dataset.hpp"

// Columns from memory, made what the readers would make of the same cells in a file.
namespace lasius::python {

/// In the order of a file's labels.
Column with_sorted_labels(Column column);

/// Takes text that spells numbers or dates as those, and ignores a column that looks like an id or
/// free text. `columns` is how many the table has, which sets how many rows are looked at.
Column guessed(Column column, bool is_first, std::size_t columns, std::vector<Notice>& notices);

/// With the type of a model's input. Throws Error for a cell that cannot have it.
Column as_input(Column column, const Column& input, std::vector<Notice>& notices);

/// A matrix in the compressed sparse row format, with no entry twice.
struct SparseRows {
  std::vector<std::int64_t> starts;
  std::vector<std::int64_t> columns;
  std::vector<double> values;
};

/// Appends a column for each name. Those that are mostly 0 get no values, and the result has
/// theirs.
detail::SparseCells add_sparse_columns(const SparseRows& rows, std::span<const std::string> names,
                                       std::vector<Column>& columns);

}  // namespace lasius::python
