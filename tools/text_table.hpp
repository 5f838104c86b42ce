#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "printable.hpp"

namespace lasius::cli {

using TextRow = std::vector<std::string>;

/// Lines up rows of cells: the first `text_columns` to the left, and the others to the right.
inline std::string align(std::vector<TextRow> rows, std::size_t text_columns) {
  for (TextRow& row : rows) std::ranges::transform(row, row.begin(), printable);
  const auto characters = [](const std::string& utf8) {
    return static_cast<std::size_t>(std::ranges::count_if(
        utf8, [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U; }));
  };
  std::vector<std::size_t> widths;
  for (const TextRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t c = 0; c < row.size(); ++c)
      widths[c] = std::max(widths[c], characters(row[c]));
  }
  std::string text;
  for (const TextRow& row : rows) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      const std::string padding(widths[c] - characters(row[c]), ' ');
      text += (c < text_columns ? row[c] + padding : padding + row[c]) + "  ";
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace lasius::cli
