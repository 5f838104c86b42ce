#include "program/c/c_literals.hpp"

#include <algorithm>
#include <limits>

#include "core/checks.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {
namespace {

template <class Real>
std::string with_decimal_point(Real value) {
  constexpr Real largest = std::numeric_limits<Real>::max();
  const std::string text = fmt::format("{}", std::clamp(value, -largest, largest));
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace

std::string c_float(float value) { return with_decimal_point(value) + 'f'; }

std::string c_double(double value) { return with_decimal_point(value); }

std::string c_string(std::string_view text) {
  constexpr std::size_t longest_literal = 4'095;
  if (text.size() > longest_literal || text.find('\0') != std::string_view::npos) {
    fail("{} is no string of C99, which has at most 4,095 bytes and none that is 0",
         in_quotes(text));
  }
  // A question mark could begin a trigraph.
  constexpr std::string_view unsafe = "\"\\?$@`";
  std::string literal = "\"";
  for (const char c : text) {
    const bool is_plain = c >= ' ' && c <= '~' && unsafe.find(c) == std::string_view::npos;
    literal +=
        is_plain ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return literal + '"';
}

std::string c_array(std::string_view declaration, std::span<const std::string> items) {
  constexpr std::size_t line_length = 98;
  std::string text = fmt::format("static const {}[] = {{", declaration);
  std::size_t used = line_length;
  for (const std::string& item : items) {
    if (used + item.size() >= line_length) {
      text += "\n ";
      used = 1;
    }
    text += ' ' + item + ',';
    used += item.size() + 2;
  }
  return text + "\n};\n";
}

}  // namespace lasius::detail
