#include "boosting/real_tables.hpp"

#include <fmt/os.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "support/command.hpp"

namespace lasius::bench {
namespace {

std::vector<RealTable> read_list(const std::filesystem::path& list) {
  std::ifstream file(list);
  std::string line;
  std::getline(file, line);  // the header
  std::vector<RealTable> tables;
  while (std::getline(file, line)) {
    std::ranges::replace(line, ',', ' ');
    std::istringstream cells(line);
    RealTable table;
    std::string task;
    cells >> table.name >> task >> table.rows >> table.columns;
    if (!cells || (task != "classification" && task != "regression"))
      throw Error(fmt::format("{}: '{}' is no name, task, rows and columns", list.string(), line));
    table.task = task == "regression" ? Task::regression : Task::classification;
    table.path = list.parent_path() / (table.name + ".csv.gz");
    tables.push_back(table);
  }
  if (tables.empty()) throw Error(list.string() + " lists no table");
  return tables;
}

}  // namespace

std::vector<RealTable> real_tables(Sheet& sheet) {
  const std::filesystem::path list = sheet.data("tables/tables.csv");
  if (!std::filesystem::exists(list)) {
    sheet.version("real tables", "SKIPPED; there is no " + list.string());
    return {};
  }
  const std::vector<RealTable> all = read_list(list);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment
  const char* wanted = std::getenv("LASIUS_BENCH_TABLES");
  std::istringstream names(wanted != nullptr ? wanted : "");
  std::vector<RealTable> chosen;
  for (std::string name; names >> name;) {
    const auto found = std::ranges::find(all, name, &RealTable::name);
    if (found == all.end()) throw Error(fmt::format("{} does not list {}", list.string(), name));
    chosen.push_back(*found);
  }
  return chosen.empty() ? all : chosen;
}

void write_split(const RealTable& table, const Split& split) {
  constexpr std::size_t period = 5;
  std::istringstream text(output_of(fmt::format("gzip -dc '{}'", table.path.string())));
  auto train_file = fmt::output_file(split.train().string());
  auto test_file = fmt::output_file(split.test().string());
  std::string line;
  std::getline(text, line);
  train_file.print("{}\n", line);
  test_file.print("{}\n", line);
  std::size_t row = 0;
  for (; std::getline(text, line); ++row)
    (row % period == period - 1 ? test_file : train_file).print("{}\n", line);
  if (row != table.rows)
    throw Error(fmt::format("{} has {} rows, but is listed with {}", table.name, row, table.rows));
}

}  // namespace lasius::bench
