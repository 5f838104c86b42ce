#pragma once

#include <memory>
#include <span>
#include <vector>

#include "data/cell_splitter.hpp"
#include "data/line_reader.hpp"
#include "lasius/dataset.hpp"

namespace lasius::detail {

/// A file format, as columns and then rows of text.
class TableSource {
 public:
  virtual ~TableSource() = default;

  /// The columns as declared or guessed, without values. One that has labels may hold no others.
  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }

  /// Reads the next row; false at the end.
  virtual bool next(std::vector<Cell>& cells) = 0;

  [[nodiscard]] virtual bool is_gap(const Cell& cell) const = 0;

 protected:
  std::vector<Column> columns_;
};

/// Looks at the first lines, and rewinds.
bool is_arff(LineReader& lines);
std::unique_ptr<TableSource> open_arff(LineReader& lines);

/// `expected` are columns that the caller knows should be there, which settles the header.
std::unique_ptr<TableSource> open_csv(LineReader& lines, const Dialect& dialect,
                                      std::span<const Column> expected);

}  // namespace lasius::detail
