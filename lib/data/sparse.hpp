#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "lasius/dataset.hpp"

// Tables whose cells are mostly 0. The library reads them as they are stored; only a caller who
// asks for `Dataset::columns` pays for the zeros.
namespace lasius::detail {

/// A column is sparse if a smaller share of its cells than this is not 0.
inline constexpr double sparse_share = 0.1;

struct SparseCell {
  std::size_t column;  ///< An index into `stored_columns`.
  double value;
};

/// The cells that are not 0, row after row.
class SparseCells {
 public:
  [[nodiscard]] std::size_t rows() const { return row_starts_.size() - 1; }
  /// By ascending column.
  [[nodiscard]] std::span<const SparseCell> row(std::size_t row) const {
    return std::span(cells_).subspan(row_starts_[row], row_starts_[row + 1] - row_starts_[row]);
  }
  [[nodiscard]] double at(std::size_t row, std::size_t column) const;

  /// The cells may come in any order, and may be 0.
  void add_row(std::span<const SparseCell> cells);

 private:
  std::vector<std::size_t> row_starts_{0};
  std::vector<SparseCell> cells_;
};

/// As Dataset's constructor. The columns without `values` have theirs in `cells`. They have no
/// role, and the first column is not among them.
Dataset sparse_dataset(std::vector<Column> columns, SparseCells cells, const Roles& roles,
                       Reading reading = {});

/// As `sparse_dataset`, but `cells` may be unset, and this many last rows are for validation.
Dataset derived_dataset(std::vector<Column> columns, std::optional<SparseCells> cells,
                        const Roles& roles, Reading reading, std::size_t validation_rows);

/// The table's columns. Those that are stored sparsely hold numbers, and have no `values` here.
std::span<const Column> stored_columns(const Dataset& data);

/// The cells of the columns that are stored sparsely. Null if there are none.
const SparseCells* sparse_cells(const Dataset& data);

}  // namespace lasius::detail
