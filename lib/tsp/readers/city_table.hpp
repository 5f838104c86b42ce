#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/formats/column_guess.hpp"
#include "data/text/line_reader.hpp"
#include "lasius/dataset.hpp"
#include "tsp/readers/stepped_rows.hpp"

namespace lasius::detail {

/// A delimited file with a row for each city, held as text. Titles and the header are set apart.
class CityTable {
 public:
  /// Sums of larger numbers could overflow. In a matrix, they stand for missing edges.
  static constexpr double largest_number = 1e100;

  /// `lines` must outlive it. Throws Error if there is no city.
  CityTable(LineReader& lines, const Dialect& dialect);
  /// A square matrix, behind a column of names.
  CityTable(LineReader& lines, const Dialect& dialect, SteppedRows triangle);

  [[nodiscard]] const LineReader& lines() const { return lines_; }
  [[nodiscard]] const Reading& reading() const { return reading_; }
  /// Empty if the file has no header.
  [[nodiscard]] const TextRow& header() const { return header_; }
  /// Empty if the column has no heading.
  [[nodiscard]] std::string_view heading(std::size_t column) const {
    return column < header_.size() ? std::string_view(header_[column]) : std::string_view();
  }
  [[nodiscard]] const std::vector<TextRow>& rows() const { return rows_; }
  [[nodiscard]] std::size_t line_of(std::size_t row) const { return line_numbers_[row]; }
  [[nodiscard]] std::size_t width() const { return width_; }

  /// The first column whose heading starts with one of these lower-case words.
  [[nodiscard]] std::optional<std::size_t> column_named(
      std::initializer_list<std::string_view> names) const;
  /// Whether the first column names or numbers the cities.
  [[nodiscard]] bool has_labels() const;
  /// For a message: the rows, and what makes them narrower than they look. `labels` is 1 if the
  /// first column names the cities, and else 0.
  [[nodiscard]] std::string describe_shape(std::size_t labels) const;

  /// Throws Error unless the row has `needed` cells, and none beyond the table's width.
  void check_width(std::size_t row, std::size_t needed) const;
  [[nodiscard]] bool has_declared_gaps() const { return missing_.has_value(); }
  [[nodiscard]] bool is_gap(const std::string& cell) const;
  /// Whether the rows from `first_row` on have only zeros and gaps on the diagonal that starts in
  /// this column.
  [[nodiscard]] bool has_blank_diagonal(std::size_t column, std::size_t first_row = 0) const;
  /// Throws Error unless the cell is a number from -`limit` to `limit`.
  [[nodiscard]] double number(std::size_t row, std::size_t column,
                              double limit = largest_number) const;

 private:
  [[nodiscard]] bool has_title() const;
  [[nodiscard]] bool has_header() const;
  /// Whether the first row numbers the columns. Throws Error if it could also be data.
  [[nodiscard]] bool has_numbered_header() const;
  [[noreturn]] void refuse_first_row() const;
  [[nodiscard]] bool has_further_heading() const;
  [[nodiscard]] bool is_declared_gap(const std::string& cell) const;
  void take_header();
  void drop_first_row();
  void skip_first_row(std::string_view as);

  LineReader& lines_;
  std::optional<std::vector<std::string>> missing_;
  Reading reading_;
  std::vector<SourceColumn> columns_;
  TextRow header_;
  std::vector<TextRow> rows_;
  std::vector<std::size_t> line_numbers_;
  std::size_t width_ = 0;
};

}  // namespace lasius::detail
