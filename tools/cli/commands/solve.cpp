#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "commands/commands.hpp"
#include "lasius/internal/solve_methods.hpp"
#include "lasius/system.hpp"
#include "options/flags.hpp"
#include "output/compressed_file.hpp"
#include "output/progress_monitor.hpp"
#include "output/solutions.hpp"
#include "pages/report_files.hpp"
#include "pages/solution_page.hpp"

namespace lasius::cli {
namespace {

/// By its name, else by its number from 1.
int city_in(const Tsp& problem, const Value& city) {
  const auto named = std::ranges::find(problem.names, city.text);
  if (std::ranges::count(problem.names, city.text) > 1)
    city.reject("a number from 1, as several cities have that name");
  if (named != problem.names.end()) return static_cast<int>(named - problem.names.begin());
  const auto count = problem.cities();
  constexpr std::size_t most_digits = 9;  // so that the number fits an int
  const bool digits = !city.text.empty() && city.text.size() <= most_digits &&
                      city.text.find_first_not_of("0123456789") == std::string::npos;
  const std::size_t number = digits ? std::stoul(city.text) : 0;
  if (number < 1 || number > count)
    city.reject(
        fmt::format("a city's name, spelt as in the file, or a number from 1 to {}", count));
  return static_cast<int>(number) - 1;
}

class Solve final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"solve",
            "Find a short tour or path, or a cheap assignment",
            {"lasius solve capitals.csv",
             "lasius solve capitals.csv --first Lisbon --last Helsinki -o route.csv",
             "lasius solve capitals.csv --method focused,max-min:local=none --runs 3 --time-limit "
             "0.1"}};
  }

  void declare(Arguments& arguments) override {
    using F = InstanceFormat;
    arguments.positional("INSTANCE", path_, "TSPLIB, QAPLIB, or a table of points or of costs");
    arguments.option("-o,--output", "OUT", output_,
                     "The solution: CSV by its ending, else TSPLIB's or QAPLIB's format");
    arguments.choice<F>("--format", format_,
                        {{"tsplib", F::tsplib},
                         {"qaplib", F::qaplib},
                         {"points", F::points},
                         {"degrees", F::degrees},
                         {"matrix", F::matrix},
                         {"triangle", F::triangle}},
                        "Default: by the content");
    arguments.option("--method", "METHODS", solve_method_help, [&](const Value& value) {
      for (const Value& item : value.split(',')) methods_.push_back(read_solve_method(item));
    });
    arguments.choice("--local-search", local_search_, tour_searches(),
                     "For all methods (default: deep)");
    arguments.option("--runs", "N", runs_,
                     "Run each method N times, with the next seeds and the same limits");
    arguments.section("Tours");
    arguments.flag("--distance-only", reading_.distance_only,
                   "Ignore the file's demands, capacities, time windows and the like");
    arguments.flag("--open", open_, "A path, which does not return");
    arguments.option("--first", "CITY", "Start here: a name, or a number from 1",
                     [&](const Value& city) { first_ = city; });
    arguments.option("--last", "CITY", "End here, which makes it a path",
                     [&](const Value& city) { last_ = city; });
    arguments.add(options_of(run_));
    arguments.option("--stop-at", "COST", run_.stop_at, "Stop at a cost this low");
    arguments.add(options_of(dialect_));
    reports_.declare(arguments);
  }

  Exit run(Console& console) override {
    if (runs_ == 0) Value{"--runs", "0"}.reject("at least 1");
    if (methods_.empty()) methods_.emplace_back();
    if (output_) check_output(*output_, {path_});
    reports_.check({path_, output_.value_or("")});
    const Instance instance = read(console);
    ProgressMonitor monitor(console, reports_.history());
    const std::vector<MethodRuns> all = solve_all(instance, monitor);
    monitor.clear_line();
    const auto& best = best_of(all).best();
    if (output_ && best.feasible)
      replace_text(*output_, solution_file(instance, best, uncompressed_name(*output_)));
    reports_.write(console, run_.seed, [&] {
      return solution_page(stem_of(path_), instance, all, reports_.progress_chart("best cost"));
    });
    console.result(to_json(instance, all), to_text(instance, all));
    if (best.feasible) return monitor.exit();
    print_error("no tour was found that avoids the missing edges");
    return monitor.exit_after_failure();
  }

 private:
  [[nodiscard]] Instance read(Console& console) const {
    Instance instance = read_instance(path_, format_, dialect_, reading_);
    std::visit([&](const auto& problem) { console.notify(problem.notices); }, instance);
    for (const SolveMethod& method : methods_) console.notify(method.notices());
    if (auto* tsp = std::get_if<Tsp>(&instance)) {
      tsp->open = open_;
      if (first_) tsp->first = city_in(*tsp, *first_);
      if (last_) tsp->last = city_in(*tsp, *last_);
    } else if (open_ || first_ || last_) {
      throw OptionError(
          "--open, --first and --last are for tours, and this is an assignment problem");
    }
    return instance;
  }

  /// Ends early on Ctrl-C.
  std::vector<MethodRuns> solve_all(const Instance& instance, ProgressMonitor& monitor) const {
    std::vector<MethodRuns> all;
    for (SolveMethod method : methods_) {
      if (!method.local_search) method.local_search = local_search_;
      MethodRuns& method_runs = all.emplace_back(MethodRuns{method.name});
      for (RunOptions run = run_; method_runs.runs.size() < runs_; ++run.seed) {
        monitor.attach(
            run, runs_ == 1 ? method.name : fmt::format("{}, seed {}", method.name, run.seed));
        const auto* tsp = std::get_if<Tsp>(&instance);
        method_runs.runs.push_back(
            tsp != nullptr ? minimize(*tsp, method.for_tours(run))
                           : minimize(std::get<Qap>(instance), method.for_assignments(run)));
        if (monitor.exit() != Exit::done) return all;
      }
    }
    return all;
  }

  std::string path_;
  std::optional<std::string> output_;
  std::optional<InstanceFormat> format_;
  std::vector<SolveMethod> methods_;
  std::optional<TourSearch> local_search_;
  std::size_t runs_ = 1;
  bool open_ = false;
  std::optional<Value> first_;
  std::optional<Value> last_;
  RunOptions run_;
  Dialect dialect_;
  InstanceOptions reading_;
  ReportFiles reports_;
};

}  // namespace

std::unique_ptr<Command> solve_command() { return std::make_unique<Solve>(); }

}  // namespace lasius::cli
