#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <string_view>

namespace lasius::detail {

/// The value of 4 to 8 digits, or -1 if they are not all digits. They are gathered in one word, and
/// summed in pairs, fours and then all, so that no branch depends on how many there are.
inline std::int64_t parse_digit_run(std::string_view run) {
  static_assert(std::endian::native == std::endian::little);
  const auto four_from = [&](std::size_t at) {
    std::uint32_t bytes = 0;
    std::memcpy(&bytes, &run[at], sizeof bytes);
    return std::uint64_t{bytes ^ 0x30303030U};
  };
  std::uint64_t word = four_from(0) << 8 * (8 - run.size()) | four_from(run.size() - 4) << 32U;
  if (((word | (word + 0x7676767676767676)) & 0x8080808080808080) != 0) return -1;
  word = (word * 10 + (word >> 8U)) & 0x00ff00ff00ff00ff;
  word = (word * 100 + (word >> 16U)) & 0x0000ffff0000ffff;
  return static_cast<std::int64_t>((word * 10'000 + (word >> 32U)) & 0xffffffff);
}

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
  if (const std::size_t places = text.size() - at; places >= 4 && places <= 8) {
    const std::int64_t fraction = parse_digit_run(text.substr(at));
    if (fraction < 0) return none;
    return (static_cast<double>(digits) * powers[places] + static_cast<double>(fraction)) /
           powers[places] * signs[negative];
  }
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
