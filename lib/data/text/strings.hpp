#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

// What a piece of text means. Nothing here depends on the locale.
namespace lasius::detail {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }

constexpr bool is_digits(std::string_view text) {
  return text.find_first_not_of("0123456789") == std::string_view::npos;
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// Also without no-break and zero-width spaces at its ends.
std::string_view trim_wide(std::string_view text);

/// The same, but quick for the usual cell, which ends in visible ASCII on both sides.
inline std::string_view trim_cell(std::string_view text) {
  const auto visible = [](char c) { return static_cast<signed char>(c) > ' '; };
  return !text.empty() && visible(text.front()) && visible(text.back()) ? text : trim_wide(text);
}

/// With accents composed (NFC): the form in which labels are compared.
std::string composed(std::string_view text);

/// Trimmed, in lower case and with look-alike characters unified (NFKC): the form in which names
/// are compared.
std::string folded(std::string_view text);

/// The finite number that is all of `text`, written with this decimal sign and no plus sign; or
/// NaN. It is the quick way to read the usual cell.
double parse_decimal(std::string_view text, char decimal);

/// The finite number that is all of `text`, if there is one.
std::optional<double> parse_number(std::string_view text);

/// Whether this is a usual spelling of a missing value, such as an empty cell, ? or NA.
bool spells_gap(std::string_view text);

bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);

/// The text in quotes for a message, cut short if it is long.
std::string in_quotes(std::string_view text);

/// The first few of them in quotes, with commas between.
std::string quoted_list(std::span<const std::string> texts);

}  // namespace lasius::detail
