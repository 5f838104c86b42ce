// Reading numeric CSV on one thread, beside pandas.
#include <fmt/os.h>

#include <sstream>

#include "core/random.hpp"
#include "core/stop_rule.hpp"
#include "lasius/dataset.hpp"
#include "support/command.hpp"
#include "support/machine.hpp"
#include "support/report.hpp"

namespace lasius::bench {
namespace {

constexpr std::size_t columns = 20;

void write_table(const std::string& path, std::size_t rows) {
  auto file = fmt::output_file(path);
  detail::Random random(1);
  for (std::size_t c = 1; c < columns; ++c) file.print("x{},", c);
  file.print("y\n");
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t c = 1; c < columns; ++c) file.print("{:.6g},", random.normal());
    file.print("{}\n", random.below(3));
  }
}

}  // namespace

void measure(Sheet& sheet) {
  const std::string path = LASIUS_BENCH_BUILD "/numbers.csv";
  std::vector<Row> table;
  for (const std::size_t rows : {100'000U, 1'000'000U}) {
    write_table(path, rows);
    const double megabytes = static_cast<double>(std::filesystem::file_size(path)) / 1e6;
    double own_peak = 0;
    double pandas_peak = 0;
    std::string version;
    const auto own = [&] {
      reset_peak_memory();
      const detail::Stopwatch watch;
      read_dataset(path);
      own_peak = peak_megabytes();
      return megabytes / watch.elapsed().count();
    };
    const auto pandas = [&] {
      double seconds = 0;
      std::istringstream(output_of(
          "/usr/bin/python3 '" LASIUS_BENCH_SOURCE "/peers/pandas_reader.py' '" + path + "'")) >>
          seconds >> pandas_peak >> version;
      return megabytes / seconds;
    };
    const auto rates = interleave(5, {own, pandas});
    if (table.empty()) sheet.version("pandas", version);
    table.push_back({static_cast<double>(rows), megabytes, rates[0], rates[1], rates[0] / rates[1],
                     own_peak, pandas_peak, 30 + 12e-6 * static_cast<double>(rows * columns)});
  }
  std::filesystem::remove(path);
  sheet.table(
      "20 columns; the bound is 12 bytes a cell and 30 MB",
      {"rows", "MB", "MB/s", "pandas MB/s", "ratio", "peak MB", "pandas peak MB", "bound MB"},
      table);
}

}  // namespace lasius::bench
