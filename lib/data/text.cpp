#include "data/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <memory>

namespace lasius::detail {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80; }

bool is_ascii(std::string_view text) {
  unsigned char all_bits = 0;
  for (const char byte : text) all_bits |= static_cast<unsigned char>(byte);
  return all_bits < 0x80;
}

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Text that is not UTF-8, or too long to be a name, stays as it is.
std::string normalised(std::string_view text, int options) {
  if (is_ascii(text) || text.size() > 1'000) return std::string(text);
  utf8proc_uint8_t* mapped = nullptr;
  const auto length = utf8proc_map(bytes_of(text), std::ssize(text), &mapped,
                                   static_cast<utf8proc_option_t>(options | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, decltype(&std::free)> owner(mapped, &std::free);
  return length < 0 ? std::string(text) : std::string(mapped, mapped + length);
}

}  // namespace

std::string_view trim_wide(std::string_view text) {
  text = trim(text);
  while (!text.empty() && ((text.front() | text.back()) & 0x80) != 0) {
    const std::size_t size = text.size();
    for (const std::string_view space : {"\u00a0", "\u200b", "\u202f", "\u3000", "\ufeff"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
    text = trim(text);
    if (text.size() == size) break;
  }
  return text;
}

std::string composed(std::string_view text) { return normalised(text, 0); }

std::string folded(std::string_view text) {
  std::string result(trim(normalised(text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE)));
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
  static constexpr std::array<std::string_view, 24> spellings{
      "",     "?",       "NA",      "N/A",   "n/a",   "N.A.",   "NaN",    "nan",
      "NAN",  "NaT",     "<NA>",    "null",  "Null",  "NULL",   "(null)", "\\N",
      "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#NV"};
  const bool numeral = !text.empty() && text.front() >= '-' && text.front() <= '9';
  return !numeral && text.size() <= 7 && std::ranges::find(spellings, text) != spellings.end();
}

bool is_utf8(std::string_view text) {
  if (is_ascii(text)) return true;
  for (utf8proc_int32_t code = 0; !text.empty();) {
    const auto length = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
    if (length <= 0) return false;
    text.remove_prefix(static_cast<std::size_t>(length));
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
