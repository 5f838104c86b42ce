#include "tuning/history_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <optional>

#include "lasius/internal/transcript.hpp"
#include "process/file_contents.hpp"
#include "tuning/log_text.hpp"
#include "tuning/point_cells.hpp"

namespace lasius::cli {
namespace {

std::optional<LogText> log_at(const std::string& path) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent)) return std::nullopt;
  if (!starts_as_log(contents_of(path, longest_log_header))) return std::nullopt;
  return split_log(contents_of(path));
}

/// A spreadsheet may have saved the log with quotes, or with numbers in another spelling.
bool is_as_written(const LogText& log, const std::vector<std::size_t>& columns,
                   const Space& space) {
  const auto is_plain = [&](const LogText::Row& row) {
    if (row.cells.size() != log.names.size()) return false;
    for (std::size_t j = 0; j < columns.size(); ++j) {
      const std::string& cell = row.cells[columns[j]];
      const bool is_label = j < space.size() && space[j].kind() == Variable::Kind::categorical;
      if (cell.starts_with('"')) return false;
      if (!is_label && !cell.empty() && read_numbers(cell).empty()) return false;
    }
    return true;
  };
  return std::ranges::all_of(log.rows, is_plain);
}

/// Those of the variables and of the results. Unset unless the log has them all.
std::optional<std::vector<std::size_t>> columns_in_log(const LogText& log, const Space& space,
                                                       const RunOutput& output) {
  const std::vector<std::string>& names = log.names;
  std::vector<std::size_t> columns;
  for (const Variable& variable : space) {
    const auto found = std::ranges::find_if(
        names, [&](const std::string& name) { return spells(name, variable.name()); });
    if (found == names.end()) return std::nullopt;
    columns.push_back(static_cast<std::size_t>(found - names.begin()));
  }
  // A variable may have the name of a result, which then comes after it.
  for (const std::string& result : output.columns()) {
    const auto found = std::ranges::find(names.rbegin(), names.rend(), result);
    if (found == names.rend()) return std::nullopt;
    columns.push_back(static_cast<std::size_t>(names.rend() - found) - 1);
  }
  return columns;
}

HistoryTable history_in_log(const LogText& log, const std::vector<std::size_t>& columns) {
  HistoryTable history{.names = log.names};
  for (const LogText::Row& row : log.rows) {
    std::vector<std::string>& cells = history.rows.emplace_back();
    for (const std::size_t column : columns) cells.push_back(row.cells[column]);
  }
  return history;
}

/// The number that the reader found in a cell, which may have had a decimal comma; else its text.
std::string plain_cell(const Column& column, std::size_t row) {
  const double value = column.values[row];
  if (std::isnan(value)) return "";
  if (column.labels.empty()) return fmt::format("{}", value);
  return column.labels[static_cast<std::size_t>(value)];
}

HistoryTable history_in_table(const std::string& path, const Space& space,
                              const RunOutput& output) {
  std::vector<Column> wanted;
  for (const Variable& variable : space) {
    const bool has_labels = variable.kind() == Variable::Kind::categorical;
    wanted.push_back({.name = variable.name(),
                      .type = has_labels ? ColumnType::categorical : ColumnType::numeric});
  }
  const std::vector<std::string> results = output.columns();
  for (std::size_t k = 0; k < output.objectives; ++k) wanted.push_back({.name = results[k]});
  const Dialect dialect{.header = true, .missing = std::vector<std::string>{}};
  const Dataset table = read_transcript(path, wanted, {}, dialect).data;
  const auto rest = std::ranges::find(table.columns(), results.back(), &Column::name);

  HistoryTable history;
  for (const Column& column : table.columns()) {
    // The reader matches names in any case.
    const auto match = std::ranges::find(
        wanted, column.name, [&](const Column& own) { return table.column(own.name).name; });
    history.names.push_back(match == wanted.end() ? column.name : match->name);
  }
  for (std::size_t row = 0; row < table.rows(); ++row) {
    std::vector<std::string>& cells = history.rows.emplace_back();
    for (const Column& column : wanted) cells.push_back(plain_cell(table.column(column.name), row));
    cells.push_back(rest == table.columns().end() ? "" : plain_cell(*rest, row));
  }
  return history;
}

}  // namespace

HistoryTable read_history_table(const std::string& path, const Space& space,
                                const RunOutput& output, Console& console) {
  const std::optional<LogText> log = log_at(path);
  const auto columns = log ? columns_in_log(*log, space, output) : std::nullopt;
  if (!columns || !is_as_written(*log, *columns, space))
    return history_in_table(path, space, output);
  if (log->cut_row)
    console.notify(fmt::format("{}, {} is not used", path, describe_cut_row(*log->cut_row)));
  return history_in_log(*log, *columns);
}

}  // namespace lasius::cli
