#include "tuning/earlier_runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "lasius/internal/transcript.hpp"
#include "output/console.hpp"
#include "output/csv.hpp"
#include "tuning/point_cells.hpp"

namespace lasius::cli {
namespace {

/// The number that the reader found in a cell, which may have had a decimal comma; else its text.
std::string plain_cell(const Column& column, std::size_t row) {
  const double value = column.values[row];
  if (std::isnan(value)) return "";
  if (column.labels.empty()) return fmt::format("{}", value);
  const std::string& label = column.labels[static_cast<std::size_t>(value)];
  return label.starts_with('\'') && is_formula(label.substr(1)) ? label.substr(1) : label;
}

const Column* column_named(const Dataset& table, const std::string& name) {
  const auto found = std::ranges::find(table.columns(), name, &Column::name);
  return found == table.columns().end() ? nullptr : &*found;
}

void note_other_columns(const std::string& path, const Dataset& table, const Space& space,
                        const std::vector<std::string>& results) {
  for (const Column& column : table.columns()) {
    const std::string& name = column.name;
    const bool is_known =
        name == "id" || name == "status" || name == "seconds" ||
        std::ranges::count(results, name) + std::ranges::count(space, name, &Variable::name) > 0;
    if (is_known) continue;
    print_notice(
        fmt::format("{}: the column '{}' is no variable or result of this search, so its runs may "
                    "be of another problem",
                    path, name));
  }
}

}  // namespace

std::vector<EarlierRun> read_earlier_runs(const std::string& path, const Space& space,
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
  note_other_columns(path, table, space, results);
  const Column* rest = column_named(table, results.back());

  std::vector<EarlierRun> runs;
  std::size_t failed = 0;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    std::vector<std::string> cells;
    cells.reserve(wanted.size() + 1);
    for (const Column& column : wanted) cells.push_back(plain_cell(table.column(column.name), row));
    if (rest != nullptr) cells.push_back(plain_cell(*rest, row));
    const auto own_results = std::span(cells).subspan(space.size());
    std::vector<double> numbers = read_numbers(fmt::format("{}", fmt::join(own_results, " ")));
    const bool lacks_value = std::ranges::count(own_results.first(output.objectives), "") > 0;
    if (lacks_value || std::isnan(output.evaluation_of(numbers).value)) {
      ++failed;
    } else if (auto point = point_of(space, cells)) {
      runs.push_back({std::move(*point), std::move(numbers)});
    }
  }
  if (failed > 0)
    print_notice(fmt::format("{}: {} of {} rows have no result, and are not used", path, failed,
                             table.rows()));
  if (const std::size_t outside = table.rows() - failed - runs.size(); outside > 0) {
    print_notice(fmt::format("{}: {} of {} rows lie outside the values of --var, and are not used",
                             path, outside, table.rows()));
  }
  return runs;
}

}  // namespace lasius::cli
