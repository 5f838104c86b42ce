#pragma once

#include <span>
#include <string>

namespace lasius::cli {

/// One line of CSV, with quotes around the cells that need them (RFC 4180).
inline std::string csv_line(std::span<const std::string> cells) {
  std::string line;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) line += ',';
    const bool plain = cell.find_first_of(",\"\r\n") == std::string::npos &&
                       !cell.starts_with(' ') && !cell.ends_with(' ') &&
                       (cells.size() > 1 || !cell.empty());
    if (plain) {
      line += cell;
      continue;
    }
    line += '"';
    for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
    line += '"';
  }
  return line + '\n';
}

}  // namespace lasius::cli
