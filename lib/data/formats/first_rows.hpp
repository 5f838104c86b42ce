#pragma once

#include <cstddef>
#include <vector>

#include "data/formats/row_reader.hpp"
#include "data/formats/sample.hpp"

namespace lasius::detail {

/// Twice the longest preamble, so that the second half is data.
inline constexpr std::size_t rows_for_layout = 60;

/// The first rows of a delimited file. If reading throws, those before the fault are kept.
struct FirstRows {
  /// Reads enough rows to guess a layout from, and at least `least_cells` cells if the file has
  /// them. `width` is the table's, by which footers are known; 0 if it is unknown.
  void read(RowReader reader, std::size_t width = 0, std::size_t least_cells = 0);

  /// Reads the rows that have no comment mark, or all rows if each has one.
  void read_unmarked(LineReader& lines, char separator, std::size_t skip);

  std::vector<TextRow> rows;
  std::vector<bool> after_blank;  ///< For each row, whether a blank line came before it.
  bool whole = false;             ///< The file ends with these rows and its footers.
  bool all_marked = false;        ///< Every line starts with a comment mark.
};

/// How much like a table the rows look: 1 if all have the same width, and up to 0.5 more for their
/// share of numbers; 0 if they have one column. With `short_rows`, they may have fewer cells than a
/// first row of names.
double tabularity(TextRows rows, bool short_rows = false);

}  // namespace lasius::detail
