#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "commands/commands.hpp"
#include "lasius/system.hpp"
#include "options/flags.hpp"
#include "output/progress_monitor.hpp"
#include "pages/report_files.hpp"
#include "pages/tuning_page.hpp"
#include "tuning/earlier_runs.hpp"
#include "tuning/placeholders.hpp"
#include "tuning/resume.hpp"
#include "tuning/search_files.hpp"
#include "tuning/search_flags.hpp"
#include "tuning/tuner.hpp"
#include "tuning/tuning_result.hpp"

namespace lasius::cli {
namespace {

/// The budget if no limit is given. It is small, since each evaluation runs a program.
constexpr std::size_t default_runs_per_variable = 200;

void note_doubts(const Colony& colony, const std::vector<EarlierRun>& history, Console& console) {
  const SolverOptions& options = colony.options();
  const Result<std::vector<double>> result = colony.result();
  if (result.failed_evaluations > 0) {
    console.notify(
        fmt::format("{} of {} evaluations failed", result.failed_evaluations, result.evaluations));
  }
  const bool is_single_result = !options.noisy && options.objectives == 1;
  if (is_single_result && std::ranges::count(history, result.best, &EarlierRun::point) > 0) {
    console.notify("no run beat the best of --history");
  }
  if (options.noisy && std::isnan(result.standard_error)) {
    console.notify(
        "the search ended before it could repeat a point, so its value is one run's, and may be "
        "luck");
  }
}

class Minimize final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {
        "minimize",
        "Tune the program after --, by the number on its last line of output",
        {"lasius minimize --var x=-5:5 --var n=1:9:int -- awk 'BEGIN { print ({x} - 1)^2 + {n} }'",
         "lasius minimize --var rate=1e-5:1:log --var kind=a,b --timeout 60 --threads 4 "
         "--checkpoint run.json --resume -- echo {rate}"},
        "In the program's arguments, {NAME} becomes a variable's value and {id} the run's number.\n"
        "Write {literal:NAME} to pass {NAME} itself.\n"
        "Numbers after the objective are constraints, which are met when they are at most 0."};
  }

  void declare(Arguments& arguments) override {
    arguments.option("--var", "SPEC", variable_help,
                     [&](const Value& spec) { add_variable(spec); });
    arguments.option("--when", "CONDITION",
                     "As in depth:kind=tree,forest: depth applies only under those",
                     [&](const Value& spec) { conditions_.push_back(spec); });
    arguments.option("--linear", "RELATION", "As in 'x + 2*y <= 10': it holds in every run",
                     [&](const Value& spec) { flags_.linear.push_back(spec); });
    arguments.option("--start", "POINT", "Try this first, as in x=1,kind=a",
                     [&](const Value& point) { flags_.starts.push_back(point); });
    arguments.option("--history", "FILE.csv", "Begin with the results in an earlier --log",
                     [&](const Value& path) { histories_.push_back(path.text); });
    arguments.flag("--noisy", flags_.options.noisy,
                   "Values vary by chance: repeat points, and report a mean with its error");
    arguments.option("--objectives", "K", flags_.options.objectives,
                     "The first K numbers are objectives; seek their Pareto front");
    arguments.flag("--residuals", flags_.residuals,
                   "The numbers are residuals; minimise the sum of their squares");
    arguments.flag("--maximize", flags_.options.maximize, "Seek the greatest value");
    arguments.option("--equalities", "K", flags_.equalities, "The last K constraints must be 0");
    arguments.option("--equality-tolerance", "T", flags_.equality_tolerance,
                     "How near to 0 they must be (default 1e-4)");
    arguments.option("--method", "METHOD", method_help(),
                     [&](const Value& value) { flags_.method = read_method(value); });
    arguments.section("Runs");
    arguments.flag("--async", flags_.options.asynchronous,
                   "Start a run whenever another ends; the result then depends on timing");
    arguments.option("--timeout", "SECONDS", job_.policy.timeout,
                     "A run that takes longer is killed, and fails");
    arguments.option("--max-failures", "N", job_.max_failures,
                     "Give up if the first N runs all fail (default 10); 0: never");
    arguments.option("--log", "FILE.csv", files_.log,
                     "Add a row for each run (default: the checkpoint + .csv)");
    arguments.option("--checkpoint", "FILE", files_.checkpoint, "Keep the search's state here");
    arguments.optional_value("--resume", "[FILE]", files_.resume,
                             "Go on from the checkpoint and the log");
    arguments.flag("--trust-old-values", flags_.trusts_old_values,
                   "Use the checkpoint or --history, though the program has changed");
    Options limits = options_of(flags_.options.run);
    option_named(limits, "threads").help = "Run N commands at a time (default 1)";
    arguments.add(limits);
    arguments.option("--stop-at", "VALUE", flags_.options.run.stop_at, "Stop at a value this good");
    declare_mpi(arguments);
    reports_.declare(arguments);
  }

  bool take_rest(const std::vector<std::string>& words) override {
    job_.command = words;
    return true;
  }

  Exit run(Console& console) override {
    if (job_.command.empty())
      throw OptionError("give the program to run after --; see lasius minimize --help");
    for (const Value& condition : conditions_) read_condition(condition, flags_.space);
    check_residuals();
    const bool resuming = files_.prepare(console);
    files_.place_log();
    reports_.check({files_.checkpoint.value_or(""), files_.log.value_or("")});
    for (const std::string& history : histories_) {
      reports_.check({history});
      if (files_.checkpoint) check_output(*files_.checkpoint, {history});
    }
    ProgressMonitor monitor(console, reports_.history());
    monitor.attach(flags_.options.run, "searching");
    complete_job();

    Colony colony = resuming ? resume_colony(*files_.resume, flags_, console) : start_colony();
    std::optional<EvaluationLog::Resumed> earlier;
    if (resuming)
      earlier = {colony.result().evaluations, resume_job(*files_.resume, flags_, job_, console)};
    for (const std::string& placeholder : unused_placeholders(job_.command, colony.space()))
      console.notify(placeholder + " appears nowhere in the command");
    job_.output.objectives = colony.options().objectives;
    // The history may be the log itself, whose lock would not outlast a second reading.
    const std::vector<EarlierRun> history =
        read_earlier_runs(histories_, colony, job_.output, flags_.trusts_old_values, console);
    EvaluationLog log(colony, job_.output, files_.log, earlier);
    for (const std::string& notice : log.notices()) console.notify(notice);
    seed_with(history, resuming ? nullptr : &colony, log);

    Tuner tuner(colony, log, job_, [&](const std::string& notice) {
      monitor.clear_line();
      console.notify(notice);
    });
    const auto result = tuner.run();
    monitor.clear_line();
    if (std::isnan(result.value) || tuner.gave_up()) {
      print_error(why_no_result(result, tuner));
      return monitor.exit_after_failure();
    }
    note_doubts(colony, history, console);
    reports_.write(console, colony.options().run.seed,
                   [&] { return tuning_page(colony, log, reports_.progress_chart("best value")); });
    print_tuning_result(colony, console);
    return monitor.exit();
  }

  std::string answer(const std::string& job) override {
    return remote_runner_.answer(job, job_.policy.timeout);
  }

 private:
  [[nodiscard]] std::string why_no_result(const Result<std::vector<double>>& result,
                                          const Tuner& tuner) const {
    std::string message = fmt::format("nothing could be evaluated, in {} runs", result.evaluations);
    if (tuner.gave_up()) {
      message = fmt::format(
          "the first {} runs all failed, so the search was given up (--max-failures allows more)",
          job_.max_failures);
    } else if (result.reason == StopReason::time_limit) {
      message = "no run gave a value within --time-limit";
    }
    if (!tuner.last_failure().empty()) message += "; the last one failed " + tuner.last_failure();
    return message;
  }

  void add_variable(const Value& spec) {
    flags_.space.push_back(read_variable(spec));
    if (std::ranges::count(flags_.space, flags_.space.back().name(), &Variable::name) > 1) {
      spec.reject("a variable with a name of its own");
    }
  }

  void check_residuals() const {
    const SolverOptions& options = flags_.options;
    const bool clashes = options.maximize || options.objectives > 1 || flags_.equalities > 0U;
    if (flags_.residuals && clashes) {
      throw OptionError("--residuals cannot be used with --maximize, --objectives or --equalities");
    }
  }

  /// Gives the log and the colony the earlier runs. `colony` is null on resuming: it has them.
  void seed_with(const std::vector<EarlierRun>& history, Colony* colony, EvaluationLog& log) {
    for (const EarlierRun& run : history) {
      Evaluation evaluation = job_.output.evaluation_of(run.numbers);
      evaluation.remembered = true;
      if (colony != nullptr) colony->tell_one(run.point, evaluation);
      log.remember(run.point, run.numbers);
      job_.earlier_counts.insert(run.numbers.size());
    }
  }

  void complete_job() {
    // Here --threads counts the programs that run at a time. The colony itself needs one thread.
    std::optional<std::size_t>& threads = flags_.options.run.threads;
    job_.policy.at_a_time = threads == 0U ? default_threads() : threads.value_or(1);
    threads = 1;
    job_.workers = workers;
    job_.output = {.equalities = flags_.equalities.value_or(0), .residuals = flags_.residuals};
    job_.checkpoint = files_.checkpoint;
    if (job_.checkpoint) job_.program_files = program_files_of(job_.command);
  }

  [[nodiscard]] Colony start_colony() const {
    if (flags_.space.empty())
      throw OptionError("give a --var for each variable; see lasius minimize --help");
    SolverOptions options = flags_.options_for(flags_.space);
    if (flags_.method && flags_.method->needs_gradient()) {
      Value{"--method", flags_.method->name}.reject("one that needs no gradient");
    }
    const bool needs_residuals =
        options.local_search && std::holds_alternative<LevenbergMarquardt>(*options.local_search);
    if (needs_residuals && !flags_.residuals)
      throw OptionError("the local search lm needs --residuals");
    options.costly = true;
    RunOptions& run = options.run;
    const bool has_budget = run.max_evaluations || run.max_generations || run.time_limit;
    if (!has_budget) run.max_evaluations = default_runs_per_variable * flags_.space.size();
    return Colony(flags_.space, options);
  }

  SearchFlags flags_;
  std::vector<Value> conditions_;
  std::vector<std::string> histories_;
  SearchFiles files_;
  Tuner::Job job_;
  ReportFiles reports_;
  RemoteRunner remote_runner_;
};

}  // namespace

std::unique_ptr<Command> minimize_command() { return std::make_unique<Minimize>(); }

}  // namespace lasius::cli
