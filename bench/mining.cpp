// Apriori on one thread, beside that of R's arules. Neither side's reading is timed.
#include "lasius/mining.hpp"

#include <fmt/core.h>

#include <sstream>

#include "core/stop_rule.hpp"
#include "support/command.hpp"
#include "support/machine.hpp"
#include "support/report.hpp"

namespace lasius::bench {

void measure(Sheet& sheet) {
  const Dataset cases = read_dataset(sheet.data("fimi/counts.csv"), {.task = Task::regression});
  std::vector<Row> rows;
  std::string version;
  for (std::size_t row = 0; row < cases.rows(); ++row) {
    const auto cell = [&](const char* column) {
      return static_cast<std::size_t>(cases.column(column).values[row]);
    };
    const std::string name = cases.column("name").labels[cell("name")];
    const std::string path = sheet.data("fimi/" + name + ".dat");
    reset_peak_memory();
    const Baskets baskets = read_baskets(path);
    std::size_t found = 0;
    const Samples own = interleave(
        3, {[&] {
          const detail::Stopwatch watch;
          found =
              mine(baskets, {.min_count = cell("min_support_count"), .threads = 1}).itemsets.size();
          return watch.elapsed().count();
        }})[0];
    double peer = 0;
    std::size_t peer_found = 0;
    std::istringstream(output_of(
        fmt::format("'{}/../arules/bin/Rscript' '{}/peers/arules.R' '{}' {}", LASIUS_BENCH_BUILD,
                    LASIUS_BENCH_SOURCE, path, cell("min_support_count")))) >>
        peer >> peer_found >> version;
    if (found != cell("frequent_itemsets") || peer_found != found)
      throw Error("the counts differ on " + name);
    rows.push_back({fmt::format("{}, {}", name, cell("min_support_count")),
                    static_cast<double>(found), own * 1e3, peer * 1e3, peer / own.median(),
                    peak_megabytes()});
  }
  sheet.version("arules", version);
  sheet.table("Frequent itemsets: median milliseconds of 3",
              {"data, support", "itemsets", "lasius", "arules", "ratio", "peak MB"}, rows);
}

}  // namespace lasius::bench
