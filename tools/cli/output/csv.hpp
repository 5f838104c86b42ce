#pragma once

#include <span>
#include <string>
#include <string_view>

namespace lasius::cli {

/// With an apostrophe before each part that a spreadsheet would run as a formula. One that splits
/// at semicolons or tabs overlooks our quotes, so a part starts after those and after line breaks.
std::string without_formulas(std::string_view cell);

inline bool has_formula(std::string_view cell) { return without_formulas(cell) != cell; }

/// In quotes where it needs them (RFC 4180).
std::string quoted_cell(std::string_view text);

/// The same without formulas.
std::string csv_cell(std::string_view text);

std::string csv_line(std::span<const std::string> cells,
                     std::string (*spell)(std::string_view) = csv_cell);

}  // namespace lasius::cli
