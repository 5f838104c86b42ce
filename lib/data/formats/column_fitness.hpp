#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "data/formats/source_column.hpp"

namespace lasius::detail {

/// As a share of the cells that are distinct.
inline constexpr double two_rows_a_label = 0.5;

/// Marks the column as unfit for training if it looks like a row number, an id, free text
/// or padding. It must have its name and type. `cells` are those of `rows` rows, without the gaps.
void judge_fitness(SourceColumn& column, bool is_first, std::span<const std::string_view> cells,
                   std::size_t rows);

/// If not, a numeric column of this name and place is fit, whatever its cells are.
bool numbers_may_be_unfit(std::string_view name, bool is_first);

/// Says why an unfit column is left out.
Notice left_out_notice(const SourceColumn& column);

/// Whether a column that has been read is far enough from an id for its cells to be labels.
bool has_repeated_cells(const Column& column, double most_distinct_share);

}  // namespace lasius::detail
