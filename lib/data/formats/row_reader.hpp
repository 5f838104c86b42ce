#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "data/text/cell_splitter.hpp"
#include "data/text/wording.hpp"
#include "lasius/dataset.hpp"

namespace lasius::detail {

/// What a table's rows look like. It tells them from comments, and from the lines of a long cell.
struct RowShape {
  std::size_t narrowest = 0;
  std::size_t widest = 0;       ///< 0 while the shape is unknown.
  std::vector<bool> numeric{};  ///< For each of the first columns.
  bool plain_header = false;    ///< The header has no comment mark, so marks above it are comments.
  bool all_marked = false;      ///< Every line starts with a comment mark, so none is a comment.
};

/// A delimited file's rows, without blank ones, comments and Markdown's rules.
class RowReader {
 public:
  /// Starts again from the top of the file.
  RowReader(LineReader& lines, char separator, std::size_t skip, RowShape shape = {});

  /// False at the end. Throws Error for a stray quote that has swallowed rows.
  bool next(std::vector<Cell>& cells);

  [[nodiscard]] bool after_blank() const { return after_blank_; }
  /// The rows of empty cells just above the last row, or above the end.
  [[nodiscard]] std::size_t empty_rows_above() const { return empty_rows_above_; }
  /// The line on which the last row began.
  [[nodiscard]] std::size_t line() const { return line_; }

  /// Adds notices of the lines below the first row that were skipped, or were read in doubt.
  void report(Reading& reading, bool with_empty_rows) const;

 private:
  void count_empty_row(bool is_blank, std::size_t& blank_lines);
  void split(std::string_view line, std::vector<Cell>& cells);
  bool split_marked(std::string_view line, std::vector<Cell>& cells);
  void check_line_breaks(std::span<const Cell> cells);
  [[nodiscard]] bool has_row_width(std::span<const Cell> cells) const;
  [[nodiscard]] std::size_t count_in_numeric(std::span<const Cell> cells,
                                             bool (*test)(std::string_view)) const;

  LineReader& lines_;
  CellSplitter splitter_;
  char separator_;
  RowShape shape_;
  std::size_t line_ = 0;
  std::size_t empty_rows_above_ = 0;
  bool at_top_ = true;
  bool after_blank_ = false;
  Occurrences comments_;
  Occurrences rules_;
  Occurrences empty_rows_;
  Occurrences marked_headers_;
  Occurrences marked_rows_;
  Occurrences long_cells_;
};

}  // namespace lasius::detail
