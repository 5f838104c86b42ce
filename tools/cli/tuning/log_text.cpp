#include "tuning/log_text.hpp"

#include <fmt/format.h>

#include "lasius/internal/value.hpp"

namespace lasius::cli {
namespace {

/// A spreadsheet may have put a byte-order mark before it.
std::string_view header_line(std::string_view text) {
  constexpr std::string_view mark = "\ufeff";
  if (text.starts_with(mark)) text.remove_prefix(mark.size());
  return text.substr(0, text.find_first_of("\r\n"));
}

std::vector<std::string> cells_in(std::string_view line) {
  std::vector<std::string> cells;
  Value{"", std::string(line)}.read(cells);
  return cells;
}

/// A note below the rows is no such row. A crash may leave zeros for what was not yet written.
bool is_cut_short(const LogText::Row& row, std::size_t width) {
  const std::string& id = row.cells.front();
  const std::size_t end_of_digits = id.find_first_not_of("0123456789");
  const bool starts_with_id = end_of_digits == std::string::npos || id[end_of_digits] == '\0';
  return starts_with_id && row.cells.size() < width;
}

}  // namespace

bool starts_as_log(std::string_view text) {
  const std::string_view line = header_line(text);
  return line.starts_with("id,") && line.ends_with(",status,seconds");
}

LogText split_log(std::string_view text) {
  LogText log{.names = cells_in(header_line(text)), .whole_bytes = text.size()};
  std::size_t last_row_start = 0;
  std::size_t end = text.find_first_of("\r\n");
  for (std::size_t number = 2; end != std::string_view::npos; ++number) {
    const std::size_t start = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
    end = text.find_first_of("\r\n", start);
    const std::string_view line = text.substr(start, end - start);
    if (line.find_first_not_of(", \t") == std::string_view::npos) continue;
    log.rows.push_back({number, cells_in(line)});
    last_row_start = start;
  }
  if (!log.rows.empty() && is_cut_short(log.rows.back(), log.names.size())) {
    log.cut_row = log.rows.back();
    log.rows.pop_back();
    log.whole_bytes = last_row_start;
  }
  return log;
}

std::string describe_cut_row(const LogText::Row& row) {
  const std::string text = fmt::format("{}", fmt::join(row.cells, ","));
  return fmt::format("line {}: the unfinished row '{:.200}'", row.line, text);
}

}  // namespace lasius::cli
