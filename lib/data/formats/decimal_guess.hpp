#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "data/formats/source_column.hpp"

// Which of point and comma is the decimal sign. The other one may group thousands.
namespace lasius::detail {

/// The sign that this number needs. Empty if it has none, or is a number by either, as 1,234 is.
std::optional<char> decimal_shown_by(std::string_view number);

/// The sign that is usual for such a number by either sign, in a file with this separator; empty if
/// both are.
std::optional<char> usual_decimal(std::string_view number, char separator);

/// Gives the column the sign that most of these cells need, or leaves it open.
void guess_decimal(std::span<const std::string_view> cells, SourceColumn& column);

/// A column whose sign is open takes the one that most numeric columns show.
void share_decimals(std::span<SourceColumn> columns);

/// Those that do not show their sign take that of their notation, unless the file has another
/// separator or shows other signs than the model's did.
void keep_trained_decimals(std::span<SourceColumn> columns);

}  // namespace lasius::detail
