#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "boosting/split.hpp"
#include "support/report.hpp"

// The folder `tables` of the real data. Its tables.csv has the columns name, task, rows and
// columns. Each NAME.csv.gz has a header, a row to a line, and the target last.
namespace lasius::bench {

struct RealTable {
  std::string name;
  std::filesystem::path path;
  Task task = Task::classification;
  std::size_t rows = 0;
  std::size_t columns = 0;
};

/// Those that LASIUS_BENCH_TABLES names, or else all. Without the folder there are none, and the
/// sheet says so.
std::vector<RealTable> real_tables(Sheet& sheet);

/// Counting from 0, the rows whose number is 4 modulo 5 become the test rows.
void write_split(const RealTable& table, const Split& split);

}  // namespace lasius::bench
