#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

namespace lasius::detail {

/// Most cells are a sign, up to 15 digits and a decimal sign. Their digits and the power of ten are
/// exact as doubles, so one division rounds correctly (Clinger). Gives NaN for any other text.
inline double parse_short_decimal(std::string_view text, char decimal) {
  static constexpr std::array powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                     1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  static constexpr std::array signs{1.0, -1.0};
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  if (text.empty()) return none;
  const auto negative = static_cast<std::size_t>(text.front() == '-');
  text.remove_prefix(negative);
  if (text.size() >= powers.size()) return none;
  std::int64_t digits = 0;
  std::size_t at = 0;
  const auto take_digits = [&] {
    const std::size_t begin = at;
    for (; at < text.size() && static_cast<unsigned>(text[at] - '0') < 10; ++at)
      digits = 10 * digits + (text[at] - '0');
    return at - begin;
  };
  const std::size_t whole = take_digits();
  if (at < text.size() && text[at++] != decimal) return none;
  const std::size_t places = take_digits();
  if (at < text.size() || whole + places == 0) return none;
  return static_cast<double>(digits) / powers[places] * signs[negative];
}

/// A number as a spreadsheet may show it, given its decimal sign, '.' or ','. It may have digits in
/// groups of three, a currency or percent sign, or brackets for a minus.
std::optional<double> parse_formatted(std::string_view text, char decimal);

inline bool is_number(std::string_view text) {
  return parse_formatted(text, '.') || parse_formatted(text, ',');
}

/// Whether this stands for a missing number, though it could be a label, as - and none could.
bool spells_missing_number(std::string_view text);

/// Such as 12..5, 1e999 or inf.
bool is_broken_number(std::string_view text);

}  // namespace lasius::detail
