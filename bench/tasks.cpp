// How much of a generation could use more cores. This program brings its own back end for the
// library's loops, which runs the tasks in turn and times them.
#include <fmt/core.h>

#include "core/parallel.hpp"
#include "core/stop_rule.hpp"
#include "support/report.hpp"
#include "support/training.hpp"

namespace lasius {
namespace {

struct Tally {
  double tasks = 0;
  double loops = 0;
  Seconds in_tasks{};
} tally;

}  // namespace

std::size_t default_threads() { return 1; }

namespace detail {

struct Workers::Pool {};
Workers::Workers(std::optional<std::size_t> /*threads*/) {}
Workers::~Workers() = default;
// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the library declares it
void Workers::run(FunctionRef<void()> work) { work(); }
std::size_t worker_count() { return 64; }
std::size_t worker_index() { return 0; }

void run_tasks(std::size_t count, LoopBody body) {
  const Tally before = tally;
  const Stopwatch watch;
  for (std::size_t i = 0; i < count; ++i) body(i);
  tally = {tally.tasks + static_cast<double>(count), tally.loops + 1,
           before.in_tasks + watch.elapsed()};
}

}  // namespace detail

void bench::measure(Sheet& sheet) {
  constexpr std::size_t generations = 300;
  std::vector<Row> rows;
  for (const char* name : {"more/letter.csv", "uci/cylinder.arff"}) {
    Seconds start{};
    const auto skip_start = [&](const Progress& progress) {
      if (progress.generation == 0) {
        tally = {};
        start = progress.elapsed;
      }
      return Next::proceed;
    };
    const RunOptions run{.max_generations = generations, .stall = 0, .on_generation = skip_start};
    const Trained trained = train(nine_tenths(read_dataset(sheet.data(name))),
                                  {.solver = {.method = AcoRg{}, .run = run}});
    const double serial = 1 - tally.in_tasks / (trained.elapsed - start);
    const auto amdahl = [&](double cores) { return 1 / (serial + (1 - serial) / cores); };
    rows.push_back({name, 100 * serial, tally.tasks / generations, tally.loops / generations,
                    amdahl(16), amdahl(64)});
  }
  sheet.table("A generation of ACO_Rg, and the speed-ups that Amdahl's law projects from it",
              {"table", "serial %", "tasks", "loops", "16 cores", "64 cores"}, rows);
}

}  // namespace lasius
