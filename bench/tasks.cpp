// How many cores each solver could keep busy: its work over its span, which is the time that
// unlimited cores would need.
#include "core/stop_rule.hpp"
#include "support/report.hpp"
#include "support/timed_loops.hpp"
#include "support/training.hpp"
#include "threads/jobs.hpp"

namespace lasius::bench {
namespace {

/// Clears the tally of the loops, and starts a clock.
class Account {
 public:
  Account() { loop_tally() = {}; }

  [[nodiscard]] Row row(const std::string& name) const {
    const LoopTally& tally = loop_tally();
    const Seconds work = watch_.elapsed();
    return {name, 100 * (1 - tally.in_tasks / work), work / (work - tally.off_path), tally.tasks,
            tally.loops};
  }

 private:
  detail::Stopwatch watch_;
};

/// Those after the random start.
Row generations_on(const std::string& name, const Dataset& data) {
  constexpr std::size_t generations = 300;
  Account account;
  Row row;
  const auto note = [&](const Progress& progress) {
    if (progress.generation == 0) account = {};
    if (progress.generation == generations) row = account.row("generations of ACO_Rg on " + name);
    return Next::proceed;
  };
  const RunOptions run{.max_generations = generations, .stall = 0, .on_generation = note};
  train(nine_tenths(data), {.solver = {.method = AcoRg{}, .run = run}});
  return row;
}

}  // namespace

void measure(Sheet& sheet) {
  std::vector<Row> rows;
  for (const Job& job : scaling_jobs()) {
    const Account account;
    job.run(1);
    rows.push_back(account.row(job.name));
  }
  for (const char* name : {"more/letter.csv", "uci/cylinder.arff"}) {
    rows.push_back(generations_on(name, read_dataset(sheet.data(name))));
  }
  sheet.table("Measured on one core; work / span is the most that any number of cores could gain",
              {"job", "serial %", "work / span", "tasks", "loops"}, rows);
}

}  // namespace lasius::bench
