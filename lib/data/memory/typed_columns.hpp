#pragma once

#include <cstddef>
#include <vector>

#include "lasius/dataset.hpp"

// Columns from memory, made what the readers would make of the same cells in a file.
namespace lasius::detail {

/// In the order of a file's labels.
Column with_sorted_labels(Column column);

/// Takes the listed words and numbers as gaps, here and in the rows that a model gets later.
Column with_listed_gaps(Column column, const std::optional<std::vector<std::string>>& missing);

/// Throws Error for a cell that cannot have the type.
Column with_given_type(Column column, ColumnType type, const Dialect& dialect,
                       std::vector<Notice>& notices);

/// Takes text that spells numbers, times or durations as those. `sampled_rows` are looked at for
/// that. Throws Error for a cell that does not fit.
Column with_guessed_type(Column column, std::size_t sampled_rows, const Dialect& dialect,
                         std::vector<Notice>& notices);

/// Ignores a column of text or of whole numbers that looks like an id, and marks free text.
Column with_guessed_use(Column column, bool is_first, std::size_t sampled_rows,
                        std::vector<Notice>& notices);

/// How many rows the guesses look at, in a table of this many columns.
std::size_t sampled_rows_for(std::size_t columns);

/// With the name and the type of a model's input. Throws Error for a cell that cannot have it.
Column as_input(Column column, const Column& input, const Dialect& dialect,
                std::vector<Notice>& notices);

}  // namespace lasius::detail
