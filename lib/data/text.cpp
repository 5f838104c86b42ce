#include "data/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace lasius::detail {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80; }

/// The bytes in the multi-byte character that starts `text`, or 0 if it is malformed.
std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const std::size_t length = 2U + (lead >= 0xe0 ? 1U : 0U) + (lead >= 0xf0 ? 1U : 0U);
  if (text.size() < length) return 0;
  std::uint32_t code = lead & (0x7fU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!continues_character(byte)) return 0;
    code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3fU);
  }
  constexpr std::array<std::uint32_t, 3> least{0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return code >= least.at(length - 2) && code <= 0x10ffff && !surrogate ? length : 0;
}

}  // namespace

std::string folded(std::string_view text) {
  std::string result(trim(text));
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

bool spells_gap(std::string_view text) {
  constexpr std::array<std::string_view, 13> spellings{
      "", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NAN", "<NA>", "null", "NULL", "\\N"};
  return text.size() <= 4 && std::ranges::find(spellings, text) != spellings.end();
}

bool is_utf8(std::string_view text) {
  unsigned char all_bits = 0;
  for (const char byte : text) all_bits |= static_cast<unsigned char>(byte);
  if (all_bits < 0x80) return true;
  while (!text.empty()) {
    const bool ascii = static_cast<unsigned char>(text.front()) < 0x80;
    const std::size_t length = ascii ? 1 : character_length(text);
    if (length == 0) return false;
    text.remove_prefix(length);
  }
  return true;
}

std::string in_quotes(std::string_view text) {
  std::size_t shown = 60;
  if (text.size() <= shown) return "'" + std::string(text) + "'";
  while (shown > 0 && continues_character(text[shown])) --shown;
  return "'" + std::string(text.substr(0, shown)) + "...'";
}

}  // namespace lasius::detail
