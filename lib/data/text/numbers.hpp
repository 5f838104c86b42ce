#pragma once

#include <optional>
#include <string_view>

#include "data/text/strings.hpp"

namespace lasius::detail {

/// A number as a spreadsheet may show it, given its decimal sign, '.' or ','. It may have digits in
/// groups of three, a currency or percent sign, or brackets for a minus.
std::optional<double> parse_formatted(std::string_view text, char decimal);

/// Read with a decimal point if that gives a number, and else with a decimal comma.
inline std::optional<double> number_by_either_sign(std::string_view text) {
  const std::optional<double> by_point = parse_formatted(text, '.');
  return by_point ? by_point : parse_formatted(text, ',');
}

inline bool is_number(std::string_view text) { return number_by_either_sign(text).has_value(); }

/// A cell such as 70.1 kg, in its two parts.
struct Quantity {
  std::string_view number;
  std::string_view unit;  ///< Empty if the cell is no number with a short word after it.
};

Quantity split_unit(std::string_view text);

/// Whether they differ by no more than the s of a plural.
bool is_same_unit(std::string_view one, std::string_view other);

/// The currency sign that `parse_formatted` passes over in this text; empty if there is none.
std::string_view currency_in(std::string_view text);

/// Such as 00501, which is no quantity.
inline bool has_leading_zero(std::string_view text) {
  return text.size() > 1 && text[0] == '0' && text[1] >= '0' && is_digits(text);
}

/// Whether this stands for a missing number, though it could be a label, as - and none could.
bool spells_missing_number(std::string_view text);

/// Set for inf, -Infinity and the like.
std::optional<double> infinity_in(std::string_view text);

/// Such as 12..5, 1e999 or inf.
bool is_broken_number(std::string_view text);

}  // namespace lasius::detail
