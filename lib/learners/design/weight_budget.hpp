#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "learners/design/column_profiles.hpp"

// How many weights a design will have at most, before it is built.
namespace lasius::detail {

/// What a column or a cross adds to a model.
struct TablePart {
  std::size_t rows = 0;
  std::size_t statistics = 0;

  TablePart& operator+=(const TablePart& more) {
    rows += more.rows;
    statistics += more.statistics;
    return *this;
  }

  /// The weights, with this many units in the first layer.
  [[nodiscard]] std::size_t weights(std::size_t width) const { return rows * width + statistics; }
};

TablePart statistics_part(std::size_t labels, std::size_t curves, const Knots& knots);
TablePart part_for(const ColumnProfile& column, ColumnUse use, const Knots& knots);

/// A network's weights outside its look-up table.
std::size_t layer_weights(std::span<const std::size_t> hidden, std::size_t outputs);

/// The uses that the column can have, besides none. A number's line comes first.
std::vector<ColumnUse> possible_uses(const ColumnProfile& column);

/// The fewest knots with which curves are still useful.
inline constexpr Knots coarse_knots{.numbers = 5, .times = 7, .statistics = 3};

/// What the columns that hold most of the importance need, with these knots. `inputs` has the
/// most important first.
TablePart essential_table(std::span<const ColumnProfile> columns,
                          std::span<const std::size_t> inputs, const Knots& knots = coarse_knots);

/// The uses with the greatest expected worth within `budget` weights, by the greedy rule for a
/// knapsack. Columns that are not among `inputs` are unused.
std::vector<ColumnUse> uses_within_budget(std::span<const ColumnProfile> columns,
                                          std::span<const std::size_t> inputs, const Knots& knots,
                                          std::size_t width, std::size_t budget);

}  // namespace lasius::detail
