// What work and span leave out: the memory that each job would move between cores.
#include <fmt/core.h>

#include "core/aligned.hpp"
#include "support/report.hpp"
#include "threads/jobs.hpp"
#include "threads/simulated_cores.hpp"

namespace lasius::bench {

void measure(Sheet& sheet) {
  std::vector<Row> rows;
  for (const Job& job : scaling_jobs()) {
    take_traffic();
    job.run(1);
    const Traffic moved = take_traffic();
    rows.push_back({job.name, moved.moved_lines * detail::cache_line / 1e6, moved.shared_lines});
  }
  sheet.table(fmt::format("Between {} simulated cores", simulated_cores),
              {"job", "MB moved", "shared lines"}, rows);
}

}  // namespace lasius::bench
