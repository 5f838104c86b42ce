#pragma once

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "report/printable.hpp"

namespace lasius {

using TextRow = std::vector<std::string>;

/// The cells of a terminal that a character takes, by Unicode's East Asian Width (UAX #11).
inline std::size_t character_width(UChar32 character) {
  constexpr UChar32 soft_hyphen = 0xad;  // the one format character that terminals show
  if (character == soft_hyphen) return 1;
  const auto category = static_cast<UCharCategory>(u_charType(character));
  if (category == U_NON_SPACING_MARK || category == U_ENCLOSING_MARK || category == U_FORMAT_CHAR)
    return 0;
  const std::int32_t jamo = u_getIntPropertyValue(character, UCHAR_HANGUL_SYLLABLE_TYPE);
  if (jamo == U_HST_VOWEL_JAMO || jamo == U_HST_TRAILING_JAMO) return 0;
  const std::int32_t width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

inline std::size_t display_width(const std::string& utf8) {
  const icu::UnicodeString text = icu::UnicodeString::fromUTF8(utf8);
  std::size_t width = 0;
  for (std::int32_t at = 0; at < text.length(); at = text.moveIndex32(at, 1))
    width += character_width(text.char32At(at));
  return width;
}

/// A text that is wider than this loses its middle, since long names often share their start.
inline std::string shortened(const std::string& utf8, std::size_t width) {
  if (display_width(utf8) <= width) return utf8;
  const icu::UnicodeString text = icu::UnicodeString::fromUTF8(utf8);
  std::int32_t head_end = 0;
  for (std::size_t used = 0; (used += character_width(text.char32At(head_end))) <= width / 2;)
    head_end = text.moveIndex32(head_end, 1);
  std::int32_t tail_begin = text.length();
  for (std::size_t used = 0;
       (used += character_width(text.char32At(tail_begin - 1))) <= (width - 1) / 2;)
    tail_begin = text.moveIndex32(tail_begin, -1);
  std::string result;
  text.tempSubString(0, head_end).toUTF8String(result) += "\u2026";
  return text.tempSubString(tail_begin).toUTF8String(result);
}

/// To this many digits, but a larger number in full if it has at most nine.
inline std::string number_text(double value, int digits = 4) {
  constexpr double largest_in_full = 1e9;
  const bool is_in_full =
      std::abs(value) >= std::pow(10, digits) - 1 && std::abs(value) < largest_in_full;
  return is_in_full ? fmt::format("{:.0f}", value) : fmt::format("{:.{}g}", value, digits);
}

/// Lines up rows of cells: the first `text_columns` to the left, and the others to the right.
inline std::string align(std::vector<TextRow> rows, std::size_t text_columns) {
  for (TextRow& row : rows) std::ranges::transform(row, row.begin(), printable);
  std::vector<std::size_t> widths;
  for (const TextRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t c = 0; c < row.size(); ++c)
      widths[c] = std::max(widths[c], display_width(row[c]));
  }
  std::string text;
  for (const TextRow& row : rows) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      const std::string padding(widths[c] - display_width(row[c]), ' ');
      text += (c < text_columns ? row[c] + padding : padding + row[c]) + "  ";
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace lasius
