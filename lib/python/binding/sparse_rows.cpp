#include "python/binding/sparse_rows.hpp"

#include <cmath>

#include "core/checks.hpp"
#include "data/columns.hpp"
#include "data/text/strings.hpp"

namespace lasius::python {

using detail::in_quotes;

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
      const detail::SparseCell cell{first + rows.columns.at(entry),
                                    detail::held_finite(rows.values.at(entry))};
      Column& column = columns[cell.column];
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
