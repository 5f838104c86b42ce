#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "commands/commands.hpp"
#include "experiment/experiment.hpp"
#include "experiment/remote_training.hpp"
#include "lasius/system.hpp"
#include "options/flags.hpp"
#include "output/method_comparison.hpp"
#include "output/prediction_csv.hpp"
#include "output/progress_monitor.hpp"
#include "output/table_file.hpp"
#include "pages/report_files.hpp"
#include "report/pages.hpp"

namespace lasius::cli {
namespace {

/// Prints an experiment's notices, each under the name of its table if there are several.
class TableNotices {
 public:
  TableNotices(const Experiment& experiment, Console& console)
      : experiment_(experiment), console_(console) {}

  void print_for_setup() const {
    for (const auto& [path, notices] : experiment_.notices())
      console_.notify(notices, path == experiment_.flags().splits.test_path ? path : subject(path));
    console_.notify(experiment_.recipe_notices());
  }

  /// The methods of one table mostly have the same notices, so each is printed once.
  void print_for_run(std::size_t run, std::span<const Notice> notices) {
    const std::string& path = experiment_.table_of(run).path;
    for (const Notice& notice : notices) {
      const bool is_new = printed_.emplace(path, notice.text).second;
      if (is_new) console_.notify({&notice, 1}, subject(path));
    }
  }

 private:
  [[nodiscard]] std::string subject(const std::string& path) const {
    return experiment_.tables().size() > 1 ? path : "";
  }

  const Experiment& experiment_;
  Console& console_;
  std::set<std::pair<std::string, std::string>> printed_;
};

/// Scores a run from trainings that other ranks have done.
BootstrapReport score_outcomes(const Experiment& experiment, std::size_t run, TrainOptions training,
                               const TrainingOutcomes& outcomes) {
  training.dispatch = [&](const NextJob& next, const OnAnswer& done) {
    for (std::size_t job = 0; next(); ++job) done(job, outcomes[job]);
  };
  BootstrapReport report = experiment.score(run, training);
  for (const Fold& fold : report.folds) report.elapsed += fold.training_time;
  return report;
}

/// Ends early on Ctrl-C. Each run gets an equal share of the time that is left.
std::vector<MethodScores> score_runs(const Experiment& experiment, const WorkerRanks& workers,
                                     ProgressMonitor& monitor, TableNotices& notices) {
  const bool is_remote = workers.count > 0 && !experiment.flags().splits.test_path;
  std::vector<TrainingOutcomes> outcomes;
  if (is_remote) outcomes = train_remotely(experiment, workers);

  std::vector<MethodScores> results;
  Seconds spent{};
  for (std::size_t run = 0; run < experiment.runs(); ++run) {
    const std::string& dataset = experiment.table_of(run).name;
    const std::string& method = experiment.method_of(run).name;
    const Dataset& data = experiment.table_of(run).data;

    TrainOptions training = experiment.options_of(run);
    if (auto& limit = training.solver.run.time_limit) {
      const Seconds left = std::max(*limit - spent, Seconds(0));
      limit = left / static_cast<double>(experiment.runs() - run);
    }
    monitor.attach(training.solver.run, fmt::format("{}, {}", dataset, method));

    BootstrapReport report = is_remote ? score_outcomes(experiment, run, training, outcomes[run])
                                       : experiment.score(run, training);
    if (report.folds.empty()) break;
    spent += report.elapsed;
    monitor.clear_line();
    notices.print_for_run(run, report.notices);
    results.push_back({.dataset = dataset,
                       .method = method,
                       .table = experiment.table_of(run).test.value_or(data),
                       .scoring = Scoring(data, training),
                       .report = std::move(report),
                       .bootstrapped = experiment.flags().splits.samples().has_value(),
                       .recipe = experiment.shared_recipe()});
    // After Ctrl-C, later runs may still have trainings that other ranks finished.
    if (!is_remote && monitor.exit() != Exit::done) break;
  }
  return results;
}

/// A line for each row of the file, so that the two line up.
void write_predictions(const std::string& path, const MethodScores& scored, Console& console) {
  const Predictions predictions = held_out_predictions(scored.report, scored.table.rows());
  const PredictionCsv csv{
      .targets = {{.classes = scored.report.classes, .with_probabilities = true}},
      .for_converter = !binary_format_of(path).empty()};
  const std::vector<std::size_t>& left_out = scored.table.reading().rows_without_target;
  std::string text = csv.header(predictions);
  std::size_t row = 0;
  for (std::size_t place = 0; place < scored.table.rows() + left_out.size(); ++place) {
    text += std::ranges::binary_search(left_out, place) ? csv.empty_line(predictions)
                                                        : csv.line(predictions, row++);
  }
  const auto untested =
      std::ranges::count_if(predictions.values, [](double value) { return std::isnan(value); });
  if (const auto empty = static_cast<std::size_t>(untested) + left_out.size(); empty > 0) {
    console.notify(std::vector<Notice>{
        {.code = "untested-rows",
         .text = fmt::format("left {} of the predictions empty, since no fold tested their rows",
                             empty),
         .count = empty}});
  }
  replace_table(path, "", [&](const auto& write) {
    write(text);
    return csv.types(predictions);
  });
}

class Evaluate final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"evaluate",
            "Measure how well training does on rows that it has not seen",
            {"lasius evaluate iris.arff --method aco-r,aco-rg",
             "lasius evaluate iris.arff diabetes.arff --folds 5 --method hybrid,hybrid:local=scg",
             "lasius evaluate diabetes.arff --holdout 0.3 --metric f1 --json"}};
  }

  void declare(Arguments& arguments) override {
    arguments.positional("DATA", flags_.paths, "Tables");
    arguments.option("--method", "METHODS", method_help() + ";\ncommas compare several",
                     [&](const Value& value) {
                       for (const Value& item : value.split(','))
                         flags_.methods.push_back(read_method(item));
                     });
    flags_.splits.declare(arguments);
    arguments.add(options_of(flags_.table));
    flags_.training.declare(arguments);
    declare_mpi(arguments);
    reports_.declare(arguments);
    arguments.option("--predictions", "FILE.csv", predictions_path_,
                     "Write each row's prediction by a model that had not seen it");
  }

  Exit run(Console& console) override {
    flags_.splits.check(flags_.paths.size());
    check_files();

    const Experiment& experiment = experiment_.emplace(flags_);
    if (predictions_path_ && experiment.runs() > 1)
      throw OptionError("--predictions goes with one target");
    TableNotices notices(experiment, console);
    notices.print_for_setup();

    ProgressMonitor monitor(console, reports_.history());
    const std::vector<MethodScores> results = score_runs(experiment, workers, monitor, notices);
    if (results.empty()) {
      print_error("interrupted before any training had finished");
      return monitor.exit();
    }

    if (predictions_path_) write_predictions(*predictions_path_, results.front(), console);
    const std::size_t methods = experiment.methods();
    reports_.write(console, flags_.training.seed(),
                   [&] { return evaluation_page(results, methods); });
    Json json{{"results", Json::array()}};
    for (const MethodScores& scored : results) json["results"].push_back(to_json(scored));
    const std::string comparisons = add_comparisons(results, methods, json);
    console.result(json, to_text(results, methods) + comparisons);
    return monitor.exit();
  }

  std::string answer(const std::string& job) override {
    if (!experiment_) experiment_.emplace(flags_);
    return answer_training_job(*experiment_, job);
  }

 private:
  void check_files() const {
    std::vector<std::string> others = flags_.paths;
    others.push_back(flags_.training.design_source());
    others.push_back(flags_.training.costs_file());
    others.push_back(flags_.splits.test_path.value_or(""));
    if (predictions_path_) {
      if (flags_.paths.size() > 1 || flags_.methods.size() > 1) {
        throw OptionError("--predictions goes with one table and one method");
      }
      check_output(*predictions_path_, others);
      others.push_back(*predictions_path_);
    }
    reports_.check(others);
  }

  Experiment::Flags flags_;
  std::optional<std::string> predictions_path_;
  std::optional<Experiment> experiment_;
  ReportFiles reports_;
};

}  // namespace

std::unique_ptr<Command> evaluate_command() { return std::make_unique<Evaluate>(); }

}  // namespace lasius::cli
