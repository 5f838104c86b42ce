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

/// The form of the cells if they are times, or so nearly all that the rest must be mistakes.
std::optional<TimeForm> guess_time_form(std::span<const std::string_view> cells);

/// Numeric if the column is all numbers, or so nearly that the rest must be mistakes.
ColumnType guess_type(std::span<const std::string_view> cells);
ColumnType guess_type(TextRows rows, std::size_t column);

/// Gives named columns their types, their decimal signs unless one is given, their fitness, and the
/// form of their times. The cells that the dialect lists as gaps must be empty in `rows`.
void guess_columns(TextRows rows, const Dialect& dialect, std::span<SourceColumn> columns);

}  // namespace lasius::detail
