#pragma once

#include <string>
#include <vector>

#include "lasius/space.hpp"
#include "output/console.hpp"
#include "tuning/run_output.hpp"

namespace lasius::cli {

/// A file of --history, as text.
struct HistoryTable {
  std::vector<std::string> names{};
  /// A cell for each variable and then for each of RunOutput::columns, whatever the file's order.
  std::vector<std::vector<std::string>> rows{};
};

/// Reads a log, without a last row that was cut short, or any other table that has the variables
/// and the objectives among its columns. Throws Error if one is absent.
HistoryTable read_history_table(const std::string& path, const Space& space,
                                const RunOutput& output, Console& console);

}  // namespace lasius::cli
