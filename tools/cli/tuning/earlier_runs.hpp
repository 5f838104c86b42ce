#pragma once

#include <string>
#include <vector>

#include "lasius/continuous.hpp"
#include "output/console.hpp"
#include "tuning/run_output.hpp"

namespace lasius::cli {

struct EarlierRun {
  std::vector<double> point;
  std::vector<double> numbers;  ///< As the log keeps them.
};

/// The rows of the --history files that have a value and a legal point of the colony. Columns are
/// found by name, and a notice counts the rows that are left out. Throws Error if a column is
/// absent or, unless the files are `trusted`, if they show that their runs are of another problem.
std::vector<EarlierRun> read_earlier_runs(const std::vector<std::string>& paths,
                                          const Colony& colony, const RunOutput& output,
                                          bool trusted, Console& console);

}  // namespace lasius::cli
