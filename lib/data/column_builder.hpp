#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "lasius/dataset.hpp"

namespace lasius::detail {

/// Turns one column's text into values.
class ColumnBuilder {
 public:
  /// A column that starts with labels accepts only those, and keeps their order.
  explicit ColumnBuilder(Column column);

  /// Also notes how whole numbers are spelt, in case they turn out to be classes.
  void remember_spellings() { remembering_ = true; }

  /// Returns false, and adds nothing, if the text does not fit the column.
  bool add(std::string_view text);
  void add_gap();

  [[nodiscard]] const Column& column() const { return column_; }

  /// Whether a numeric column holds so few values, all whole, that they are taken for classes.
  [[nodiscard]] bool looks_like_classes() const;

  /// Makes a label of each value of a numeric column.
  void convert_to_labels();

  /// Labels that were not declared are sorted, so the order of the rows does not matter.
  Column finish() &&;

 private:
  Column column_;
  bool declared_;
  bool remembering_ = false;
  std::map<std::string, double, std::less<>> label_indices_;
  std::map<double, std::string> spellings_;
};

}  // namespace lasius::detail
