// Every solver on 1 to all threads, as a table and as a page of curves. It needs no data and no
// peer.
#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <ctime>

#include "core/stop_rule.hpp"
#include "lasius/system.hpp"
#include "report/chart.hpp"
#include "report/page.hpp"
#include "support/machine.hpp"
#include "support/report.hpp"
#include "threads/jobs.hpp"

namespace lasius::bench {
namespace {

constexpr int rounds = 7;
constexpr int result_digits = 5;
constexpr std::size_t few_threads = 4;

/// All counts up to 4, then steps of about a half more, and the largest.
std::vector<std::size_t> thread_counts() {
  std::vector<std::size_t> counts;
  for (std::size_t count = 1; count < default_threads();
       count += count < few_threads ? 1 : std::bit_floor(count) / 2) {
    counts.push_back(count);
  }
  counts.push_back(default_threads());
  return counts;
}

struct Timing {
  std::vector<Samples> seconds;  ///< For each count of threads.
  Samples cpu_seconds;           ///< On the most threads.
  double result = NAN;
};

Timing timing_of(const Job& job, const std::vector<std::size_t>& counts) {
  Timing timing;
  std::vector<Contender> contenders;
  contenders.reserve(counts.size());
  for (const std::size_t count : counts) {
    contenders.emplace_back([&, count] {
      const std::clock_t start = std::clock();
      const detail::Stopwatch watch;
      const double result = job.run(count);
      const double seconds = watch.elapsed().count();
      if (count == counts.back())
        timing.cpu_seconds.values.push_back(static_cast<double>(std::clock() - start) /
                                            CLOCKS_PER_SEC);
      if (!std::isnan(timing.result) && result != timing.result)
        throw Error(fmt::format("{} gave another result on {} threads", job.name, count));
      timing.result = result;
      return seconds;
    });
  }
  timing.seconds = interleave(rounds, contenders);
  return timing;
}

std::string curve_of(const Job& job, const std::vector<std::size_t>& counts,
                     const std::vector<Samples>& seconds) {
  Series ideal{.look = Series::Look::guide};
  Series line;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const auto count = static_cast<double>(counts[i]);
    ideal.points.push_back({count, count});
    line.points.push_back({count, (seconds.front() / seconds[i]).median()});
  }
  const Series marks{.points = line.points, .look = Series::Look::marks};
  return figure(fmt::format("{}: {}", job.name, job.description),
                draw({.x = {.title = "threads", .includes = {0, few_threads}},
                      .y = {.title = "speed-up", .includes = {0}},
                      .series = {ideal, line, marks},
                      .width = half_page_width}));
}

}  // namespace

void measure(Sheet& sheet) {
  const std::vector<std::size_t> counts = thread_counts();
  std::vector<std::string> columns{"solver", "loss or cost", "seconds on 1 thread",
                                   fmt::format("CPU seconds on {}", counts.back())};
  for (const std::size_t count : std::span(counts).subspan(1))
    columns.push_back(fmt::format("speed-up on {}", count));

  std::vector<Row> rows;
  std::string curves;
  for (const Job& job : scaling_jobs()) {
    fmt::print(stderr, "Timing {}\n", job.name);
    const auto [seconds, cpu_seconds, result] = timing_of(job, counts);
    rows.push_back({job.name, Cell(result, result_digits), seconds.front(), cpu_seconds});
    for (const Samples& time : std::span(seconds).subspan(1))
      rows.back().emplace_back(seconds.front() / time);
    curves += curve_of(job, counts, seconds);
  }
  sheet.table("Speed-up with threads", columns, rows);

  Page page("How lasius scales",
            fmt::format("{}; cores: {}; threads: {}", proc_field("/proc/cpuinfo", "model name"),
                        proc_field("/proc/cpuinfo", "cpu cores"), counts.back()));
  const std::string method = fmt::format(
      "Each figure is the median of {} interleaved runs. After the ± stands half the distance "
      "between their quartiles.",
      rounds);
  page.section("Figures", paragraph(method) + html_table(texts_of(columns, rows)));
  page.section("Curves", paragraph("The dashed line is a perfect speed-up. Two threads of one "
                                   "core gain much less than two cores do.") +
                             side_by_side(curves, /*are_wide=*/true));
  const std::filesystem::path path = LASIUS_BENCH_BUILD "/scaling.html";
  replace_file(path, page.finish("bench/run scaling", 0));
  fmt::print("\nThe curves are in {}\n", path.string());
}

}  // namespace lasius::bench
