// Tours, assignments and the example programs, against their best known costs.
#include <fmt/core.h>

#include <map>
#include <optional>

#include "core/random.hpp"
#include "core/stop_rule.hpp"
#include "lasius/instance.hpp"
#include "peers/textbook_tours.hpp"
#include "support/command.hpp"
#include "support/machine.hpp"
#include "support/report.hpp"

namespace lasius::bench {
namespace {

using Best = std::map<std::string, double>;
using Order = std::vector<int>;

constexpr std::uint64_t seeds = 5;

Best known(const std::filesystem::path& path, const std::string& column) {
  const Dataset table = read_dataset(path, {.target = column, .task = Task::regression});
  Best best;
  const Column& names = table.column("name");
  for (std::size_t row = 0; row < table.rows(); ++row)
    best[names.labels[static_cast<std::size_t>(names.values[row])]] = table.target().values[row];
  return best;
}

/// City i of the result is city old[i] of the problem.
Tsp shuffled(const Tsp& problem, Order& old, std::uint64_t seed) {
  const std::size_t n = problem.cities();
  old.resize(n);
  std::iota(old.begin(), old.end(), 0);
  detail::Random(seed).shuffle(old);
  Tsp mixed = problem;
  for (std::size_t i = 0; i < problem.points.size(); ++i) mixed.points[i] = problem.points[old[i]];
  for (std::size_t i = 0; i < problem.costs.size(); ++i)
    mixed.costs[i] = problem.costs[old[i / n] * n + old[i % n]];
  return mixed;
}

/// Reading counts against the time. The cost comes from the file as it was, by `cost_of`, which the
/// tests hold to the published check values. A run ends early only at the best known cost. With no
/// seconds it has the default budget.
double run_once(const std::filesystem::path& path, std::optional<double> seconds, double best,
                std::uint64_t seed) {
  const detail::Stopwatch watch;
  const auto instance = read_instance(path);
  const auto limits = [&] {
    RunOptions run{.seed = seed, .threads = 1, .stop_at = best};
    if (seconds) run.time_limit = Seconds(*seconds) - watch.elapsed();
    return run;
  };
  if (const auto* qap = std::get_if<Qap>(&instance))
    return cost_of(*qap, minimize(*qap, {.run = limits()}).best);
  Order old;
  const Tsp mixed = shuffled(std::get<Tsp>(instance), old, seed);
  Order tour = minimize(mixed, {.run = limits()}).best;
  for (int& city : tour) city = old[city];
  return cost_of(std::get<Tsp>(instance), tour);
}

void measure_gaps(Sheet& sheet, const std::string& folder, const std::string& ending,
                  const Best& best, std::optional<double> seconds,
                  const std::vector<std::string>& names) {
  std::vector<Row> rows;
  for (const std::string& name : names) {
    reset_peak_memory();
    Samples gaps;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
      gaps.values.push_back(
          100 * (run_once(sheet.data(folder) / (name + ending), seconds, best.at(name), seed) /
                     best.at(name) -
                 1));
    }
    rows.push_back({name, gaps.mean(), gaps.quantile(1), peak_megabytes()});
  }
  const std::string budget = seconds ? fmt::format("{} s", *seconds) : "the default budget";
  sheet.table(fmt::format("{} in {}: % above the best known, {} seeds", ending, budget, seeds),
              {"instance", "mean", "worst", "peak MB"}, rows);
}

void measure_rates(Sheet& sheet) {
  std::vector<Row> rows;
  for (const std::string name : {"pr1002", "pr2392", "fnl4461"}) {
    Order old;
    const Tsp problem = shuffled(read_tsplib(sheet.data("tsplib/" + name + ".tsp")), old, 0);
    const auto rate = [&](TspOptions options, double seconds = 1) {
      options.run = {.threads = 1, .time_limit = Seconds(seconds)};
      return [&problem, options] {
        const auto result = minimize(problem, options);
        return static_cast<double>(result.evaluations) / result.elapsed.count();
      };
    };
    const TspOptions max_min{GraphMethod::max_min(), TourSearch::none};
    const auto rates = interleave(
        3,
        {rate(max_min), [&] { return textbook_tours_a_second(problem, Seconds(0.5)); }, rate({})});
    rows.push_back({name, rates[0], rate(max_min, 10)(), rates[0] / rates[1], rates[2]});
  }
  sheet.table("Solutions a second on one thread; the baseline is our own MAX-MIN on full matrices",
              {"instance", "MAX-MIN", "over 10 s", "x baseline", "focused"}, rows);
}

void measure_examples(Sheet& sheet) {
  std::vector<Row> rows;
  const auto add = [&](const std::string& name, const char* program, const std::string& file,
                       const char* index, double best) {
    const std::string command =
        fmt::format("taskset -c 0 '{}/../docs/examples/{}' '{}' 10 {}", LASIUS_BENCH_BUILD, program,
                    sheet.data(file).string(), index);
    Samples gaps;
    // A search cools by the clock, so its runs part ways within a few generations.
    for (std::uint64_t run = 0; run < seeds; ++run)
      gaps.values.push_back(100 * std::abs(std::stod(output_of(command)) / best - 1));
    rows.push_back({name, {best, 6}, gaps.mean(), gaps.quantile(1)});
  };
  const Best profits = known(sheet.data("orlib/mknap_best.csv"), "chu_beasley_best");
  for (const char* index : {"03", "13", "23"}) {
    add(std::string("mknapcb1, ") + index, "knapsack", "orlib/mknapcb1.txt", index,
        profits.at(std::string("5.100-") + index));
  }
  for (const std::string name : {"scp41", "scp51"})
    add(name, "set_cover", "orlib/" + name + ".txt", "",
        known(sheet.data("orlib/scp_optima.csv"), "optimum").at(name));
  for (const std::string name : {"X-n101-k25", "X-n303-k21", "X-n1001-k43"})
    add(name, "vehicles", "cvrplib/" + name + ".vrp", "",
        known(sheet.data("cvrplib/optima.csv"), "4").at(name));
  for (const auto& [name, best] : Best{{"C101", 827.3},
                                       {"R108", 932.1},
                                       {"R201", 1'143.2},
                                       {"RC105", 1'513.7},
                                       {"RC208", 776.1}})
    add(name, "vehicles", "vrptw/" + name + ".txt", "", best);
  sheet.table("The example programs: % off the best known, in 5 runs of 10 s on one core",
              {"instance", "best known", "mean", "worst"}, rows);
}

}  // namespace

void measure(Sheet& sheet) {
  const Best tours = known(sheet.data("tsplib/optima.csv"), "optimum");
  const auto having = [&](const Best& all, const std::string& folder, const std::string& ending,
                          double most) {
    const Best sizes = known(sheet.data(folder + "/optima.csv"), "n");
    std::vector<std::string> names;
    for (const auto& [name, cost] : all) {
      if (sizes.at(name) <= most && std::filesystem::exists(sheet.data(folder) / (name + ending)))
        names.push_back(name);
    }
    return names;
  };
  measure_rates(sheet);
  measure_gaps(sheet, "tsplib", ".tsp", tours, 1, having(tours, "tsplib", ".tsp", 200));
  measure_gaps(sheet, "tsplib", ".atsp", tours, 5, having(tours, "tsplib", ".atsp", 200));
  measure_gaps(sheet, "tsplib", ".tsp", tours, 10,
               {"rat783", "pr1002", "pr2392", "fnl4461", "fl3795"});
  measure_gaps(sheet, "tsplib", ".tsp", tours, std::nullopt,
               {"dsj1000", "d1291", "pr2392", "fl3795"});
  measure_gaps(sheet, "tsplib", ".tsp", tours, 30, {"d18512", "pla85900"});
  const Best assignments = known(sheet.data("qaplib/optima.csv"), "best_known");
  measure_gaps(sheet, "qaplib", ".dat", assignments, 10,
               having(assignments, "qaplib", ".dat", 100));
  measure_examples(sheet);
}

}  // namespace lasius::bench
