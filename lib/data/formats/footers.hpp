#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "data/formats/sample.hpp"
#include "data/formats/source_column.hpp"

// The rows below a table that are not its data.
namespace lasius::detail {

/// A row that may be no data if it comes last: one called Total or the like, or a sentence alone.
bool is_footer(std::span<const Cell> cells, std::size_t columns);

/// Whether the last of these numbers is the sum of the others, and far larger than each.
bool ends_in_sum(std::span<const double> numbers);

/// Tells a row of sums from a customer or a place that is called Total.
class SumTest {
 public:
  SumTest() = default;
  /// `rows` are the data above the footers: all of it if `whole`, and else its beginning.
  SumTest(std::vector<TextRow> rows, std::span<const SourceColumn> columns, bool whole);

  /// Whether it has all of its cells, and numbers of which none could be its column's sum.
  [[nodiscard]] bool is_data(const TextRow& footer) const;

 private:
  [[nodiscard]] bool could_be_sum(double value, std::size_t column) const;

  std::vector<TextRow> rows_;
  std::vector<char> decimals_;
  bool whole_ = false;
};

}  // namespace lasius::detail
