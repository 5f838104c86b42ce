#pragma once

#include <cmath>
#include <map>
#include <string>
#include <string_view>

#include "data/formats/source_column.hpp"
#include "data/formats/time_cells.hpp"
#include "data/text/numbers.hpp"
#include "data/text/text_index.hpp"

namespace lasius::detail {

/// Turns one column's text into values.
class ColumnBuilder {
 public:
  /// A column that starts with labels accepts only those, and keeps their order.
  ColumnBuilder(SourceColumn column, std::size_t likely_rows);

  /// The quick way for the usual cell of a numeric column. Returns false, and adds nothing, if the
  /// text does not fit.
  bool add_number(std::string_view text) {
    if (column_.is_time()) return times_.add(text, column_);
    const double value = parse_decimal(text, column_.decimal.sign);
    if (std::isnan(value) || needs_care(text)) return add_formatted(text);
    column_.values.push_back(value);
    return true;
  }
  /// Takes any other cell that is no gap, which may change a guessed type. Returns the problem if
  /// it does not fit.
  std::optional<Notice> add_other(std::string_view text);
  /// Returns false, and adds nothing, if the column has declared other labels.
  bool add_label(std::string_view text);
  void add_gap();

  [[nodiscard]] const SourceColumn& column() const { return column_; }

  /// Completes the cells so far. Returns the problem if they are ambiguous. Call it before the
  /// cells are taken.
  std::optional<Notice> settle();
  /// About how the cells were read.
  [[nodiscard]] std::vector<Notice> notices() const;

  /// Whether a numeric column holds so few values, all whole, that they may be classes.
  [[nodiscard]] bool may_be_classes() const;

  /// Makes a label of each value of a numeric column. Labels may then be added.
  void convert_to_labels();

  /// Hands over the cells so far, and forgets them and any labels that were not declared.
  Column take_rows();

  /// Labels that were not declared are sorted, so the order of the rows does not matter.
  Column finish() &&;

 private:
  [[nodiscard]] bool needs_care(std::string_view text) const {
    return remembering_ || (column_.guess.may_be_codes && has_leading_zero(text)) ||
           (column_.decimal.is_open && text.find('.') != std::string_view::npos);
  }
  bool add_formatted(std::string_view text);
  bool settle_decimal(std::string_view number);
  [[nodiscard]] Notice why_no_number(std::string_view text) const;

  SourceColumn column_;
  bool declared_;
  bool remembering_;  ///< How a target's whole numbers are spelt, in case they are classes.
  bool took_thousands_ = false;
  TextIndex label_indices_;
  TimeCells times_;
  std::map<double, std::string> spellings_;
};

}  // namespace lasius::detail
