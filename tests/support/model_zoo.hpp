#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lasius/lasius.hpp"

namespace lasius::test {

/// A row as the predictor and the exports take it.
struct SlottedRow {
  std::vector<double> numbers;
  std::vector<std::string> labels;  ///< Empty for a gap.
};

/// A model, and rows to try it on.
struct Specimen {
  std::string name;
  Model model;
  Dataset rows;

  [[nodiscard]] SlottedRow row(std::size_t index) const;
  /// How many of all rows' outputs differ from those of `Model::predict` by over 1e-5.
  [[nodiscard]] std::size_t misses(const std::vector<double>& outputs) const;
  /// Checks that none does.
  void check(const std::vector<double>& outputs) const;
};

/// Names that no language may take for anything but text.
inline constexpr std::string_view awkward_name = "*/ \"\\ ?\?/ %s @ \n caf\u00e9 \u5e97";

/// Every kind of model, with rows that have gaps, unseen labels, huge numbers and far dates.
const std::vector<Specimen>& model_zoo();

/// The shop table, with a second column of many labels and one of numbers that act as labels.
std::vector<Column> rich_columns(std::size_t rows, std::uint64_t seed);

}  // namespace lasius::test
