#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace lasius {

/// Users' text with its control characters spelt out, so that it cannot command a terminal.
inline std::string printable(std::string_view utf8) {
  std::string text;
  for (std::size_t i = 0; i < utf8.size(); ++i) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(utf8[at]); };
    // The controls U+0080 to U+009F take two bytes in UTF-8.
    const bool upper_control = byte(i) == 0xc2 && i + 1 < utf8.size() && byte(i + 1) < 0xa0;
    if (upper_control) ++i;
    if (upper_control || byte(i) < 0x20 || byte(i) == 0x7f) {
      text += fmt::format("\\x{:02x}", byte(i));
    } else {
      text += utf8[i];
    }
  }
  return text;
}

}  // namespace lasius
