#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "data/sparse.hpp"
#include "lasius/dataset.hpp"

namespace lasius::python {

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
