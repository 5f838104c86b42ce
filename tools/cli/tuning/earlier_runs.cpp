#include "tuning/earlier_runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "tuning/history_table.hpp"
#include "tuning/point_cells.hpp"

namespace lasius::cli {
namespace {

/// A log has its variables between the id and the results. Other columns may be notes.
void check_other_columns(const std::string& path, const std::vector<std::string>& names,
                         const Space& space, const std::vector<std::string>& results, bool trusted,
                         Console& console) {
  const auto id = std::ranges::find(names, "id");
  const auto first_result = std::ranges::find(names, results.front());
  for (auto name = names.begin(); name != names.end(); ++name) {
    const auto is_named = [&](const Variable& variable) { return spells(*name, variable.name()); };
    const bool is_known = *name == "id" || *name == "status" || *name == "seconds" ||
                          std::ranges::count(results, *name) > 0 ||
                          std::ranges::any_of(space, is_named);
    if (is_known) continue;
    const std::string finding =
        fmt::format("{}: the column '{}' is no variable or result of this search", path, *name);
    if (id < name && name < first_result && !trusted) {
      throw Error(finding +
                  ", so its runs are of another problem; give it a --var, or give "
                  "--trust-old-values if they still hold");
    }
    console.notify(finding + ", and is not used");
  }
}

std::vector<EarlierRun> runs_in(const HistoryTable& table, const std::string& path,
                                const Space& space, const RunOutput& output, Console& console) {
  std::vector<EarlierRun> runs;
  std::size_t failed = 0;
  for (const std::vector<std::string>& cells : table.rows) {
    const auto results = std::span(cells).subspan(space.size());
    std::vector<double> numbers = read_numbers(fmt::format("{}", fmt::join(results, " ")));
    const bool lacks_value = std::ranges::count(results.first(output.objectives), "") > 0;
    if (lacks_value || std::isnan(output.evaluation_of(numbers).value)) {
      ++failed;
    } else if (auto point = point_of(space, cells)) {
      runs.push_back({std::move(*point), std::move(numbers)});
    }
  }
  const std::size_t rows = table.rows.size();
  const auto note_unused = [&](std::size_t count, std::string_view reason) {
    if (count == 0) return;
    console.notify(fmt::format("{} of {} rows {}, and are not used", count, rows, reason), path);
  };
  note_unused(failed, "have no result");
  note_unused(rows - failed - runs.size(), "lie outside the values of --var");
  return runs;
}

/// Searches with one seed begin at the same points, so a log that two programs have shared shows
/// it.
void check_agreement(const std::vector<EarlierRun>& runs, const Space& space) {
  std::map<std::vector<double>, const EarlierRun*> first_at;
  for (const EarlierRun& run : runs) {
    const EarlierRun& first = *first_at.emplace(run.point, &run).first->second;
    if (first.numbers == run.numbers) continue;
    throw Error(fmt::format(
        "--history has both {} and {} for the point {}, as if from two programs; remove the rows "
        "of the other, or give --noisy or --trust-old-values if values vary by chance",
        fmt::join(first.numbers, " "), fmt::join(run.numbers, " "),
        fmt::join(cells_of(space, run.point), ",")));
  }
}

}  // namespace

std::vector<EarlierRun> read_earlier_runs(const std::vector<std::string>& paths,
                                          const Colony& colony, const RunOutput& output,
                                          bool trusted, Console& console) {
  const Space& space = colony.space();
  std::vector<EarlierRun> all;
  for (const std::string& path : paths) {
    const HistoryTable table = read_history_table(path, space, output, console);
    check_other_columns(path, table.names, space, output.columns(), trusted, console);
    std::ranges::move(runs_in(table, path, space, output, console), std::back_inserter(all));
  }
  if (!trusted && !colony.options().noisy) check_agreement(all, space);
  return all;
}

}  // namespace lasius::cli
