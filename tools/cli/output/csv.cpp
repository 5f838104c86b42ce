#include "output/csv.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace lasius::cli {
namespace {

/// The signs that start a formula, each with what it stands for. Spreadsheets for East Asian
/// languages take the full-width ones too.
constexpr std::array<std::pair<std::string_view, char>, 8> formula_signs{{{"=", '='},
                                                                          {"@", '@'},
                                                                          {"+", '+'},
                                                                          {"-", '-'},
                                                                          {"\uff1d", '='},
                                                                          {"\uff20", '@'},
                                                                          {"\uff0b", '+'},
                                                                          {"\uff0d", '-'}}};

/// Whether a plus or a minus before this text is harmless: it is a number, or nothing.
bool may_follow_sign(std::string_view rest) {
  if (rest == "inf") return true;
  if (rest.starts_with('e') || rest.starts_with('E')) return false;
  if (rest.find_first_not_of("0123456789.,eE+-% ") != std::string_view::npos) return false;
  const std::size_t sign = rest.find_first_of("+-");
  if (sign == std::string_view::npos || sign == 0) return true;
  return rest[sign - 1] == 'e' || rest[sign - 1] == 'E';  // as in -1e-5, and not in -2+3
}

bool is_formula(std::string_view part) {
  part.remove_prefix(std::min(part.find_first_not_of(" \""), part.size()));
  for (const auto& [spelling, sign] : formula_signs) {
    if (!part.starts_with(spelling)) continue;
    return sign == '=' || sign == '@' || !may_follow_sign(part.substr(spelling.size()));
  }
  return false;
}

}  // namespace

std::string without_formulas(std::string_view cell) {
  const bool starts_with_control = cell.starts_with('\t') || cell.starts_with('\r');
  std::string text = starts_with_control ? "'" : "";
  while (!cell.empty()) {
    const std::string_view part = cell.substr(0, cell.find_first_of(";\t\r\n"));
    const std::string_view with_ending = cell.substr(0, part.size() + 1);
    if (is_formula(part)) text += '\'';
    text += with_ending;
    cell.remove_prefix(with_ending.size());
  }
  return text;
}

std::string quoted_cell(std::string_view text) {
  std::string cell(text);
  const bool is_padded = cell.starts_with(' ') || cell.ends_with(' ');
  if (cell.find_first_of(",\"\r\n") == std::string::npos && !is_padded) return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string csv_cell(std::string_view text) { return quoted_cell(without_formulas(text)); }

std::string csv_line(std::span<const std::string> cells, std::string (*spell)(std::string_view)) {
  std::string line;
  for (const std::string& cell : cells) line += (&cell == cells.data() ? "" : ",") + spell(cell);
  return (line.empty() ? "\"\"" : line) + '\n';
}

}  // namespace lasius::cli
