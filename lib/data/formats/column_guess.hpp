#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "data/formats/sample.hpp"
#include "data/formats/table_source.hpp"

// What the first rows of a delimited file say about its columns.
namespace lasius::detail {

/// The sample for the columns' types. A larger one meets more odd cells, and is read twice.
inline constexpr std::size_t cells_for_types = 60'000;

/// Numeric if the column is all numbers, or so nearly that the rest must be mistakes.
ColumnType guess_type(std::span<const std::string_view> cells);
ColumnType guess_type(TextRows rows, std::size_t column);

/// Gives a column its type, its decimal sign, its unit and the form of its times. `cells` are its
/// first ones, without the gaps.
void guess_column(std::span<const std::string_view> cells, SourceColumn& column);

/// The same for the named columns of a file, with their fitness and what the dialect gives. The
/// cells that it lists as gaps must be empty in `rows`.
void guess_columns(TextRows rows, const Dialect& dialect, std::span<SourceColumn> columns);

}  // namespace lasius::detail
