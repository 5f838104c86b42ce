#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <variant>

#include "commands.hpp"
#include "console.hpp"
#include "flags.hpp"
#include "methods.hpp"
#include "standings.hpp"
#include "training_flags.hpp"
#include "watcher.hpp"

namespace lasius::cli {
namespace {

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
    arguments.positional("DATA", paths_, "Tables");
    arguments.option("--method", "METHODS", method_help + std::string(";\ncommas compare several"),
                     [&](const Value& value) {
                       for (const Value& item : value.split(','))
                         methods_.push_back(read_method(item));
                     });
    arguments.section("Splits");
    arguments.option("--folds", "K", folds_, "Cross-validate on K folds (the default, with 10)");
    arguments.option("--holdout", "SHARE", holdout_, "Test on this share of the rows, as in 0.2");
    arguments.option("--repeats", "N", repeats_, "Do either N times, shuffling anew");
    arguments.option("--test", "FILE", test_path_, "Test on the rows of this file");
    arguments.option("--bootstrap", "N", bootstrap_,
                     "Draw N samples: out-of-bag and .632 estimates");
    arguments.option("--bias-variance", "N", bias_variance_,
                     "The same, for the error's bias and variance");
    declare_table(arguments, table_);
    training_.declare(arguments);
  }

  Exit run(Console& console) override {
    check_splits();
    if (methods_.empty()) methods_.emplace_back();
    for (const std::string& path : paths_) {
      print_notices(tables_.emplace_back(read_dataset(path, table_)).notices(), subject(path));
    }
    if (test_path_) {
      test_ = read_dataset_like(*test_path_, tables_.front(), table_.dialect);
      print_notices(test_->notices(), *test_path_);
    }
    Watcher watcher(console);
    const std::vector<Scored> results = score_all(watcher);
    Json json{{"results", Json::array()}};
    for (const Scored& scored : results) json["results"].push_back(to_json(scored));
    const std::string standings = add_standings(results, methods_.size(), json);
    console.result(json, to_text(results, methods_.size()) + standings);
    return watcher.exit();
  }

 private:
  void check_splits() const {
    const std::array given{folds_.has_value(), holdout_.has_value(), test_path_.has_value(),
                           bootstrap_ || bias_variance_};
    if (std::ranges::count(given, true) > 1 || (bootstrap_ && bias_variance_)) {
      throw OptionError(
          "give only one of --folds, --holdout, --test, --bootstrap and --bias-variance");
    }
    if (repeats_ && (given[2] || given[3]))
      throw OptionError("--repeats goes with --folds or --holdout");
    if (test_path_ && paths_.size() > 1)
      throw OptionError("--test goes with one table to train on");
  }

  [[nodiscard]] std::string subject(const std::string& path) const {
    return paths_.size() > 1 ? path : "";
  }

  [[nodiscard]] BootstrapReport score(const Dataset& data, const TrainOptions& training) const {
    if (bootstrap_ || bias_variance_)
      return bootstrap(data, training, {bootstrap_ ? *bootstrap_ : *bias_variance_});
    if (test_) return {train_and_test(data, *test_, training)};
    if (holdout_) return {holdout(data, training, {*holdout_, repeats_.value_or(1)})};
    return {cross_validate(data, training, {folds_.value_or(10), repeats_.value_or(1)})};
  }

  /// Ends early on Ctrl-C. The time limit is shared out among the runs.
  std::vector<Scored> score_all(Watcher& watcher) const {
    const bool tuned = std::ranges::any_of(methods_, [](const NamedMethod& named) {
      return std::holds_alternative<Hybrid>(named.method);
    });
    std::vector<Scored> results;
    const std::size_t runs = tables_.size() * methods_.size();
    Seconds spent{};
    for (std::size_t run = 0; run < runs && (run == 0 || watcher.exit() == Exit::done); ++run) {
      const std::string& path = paths_[run / methods_.size()];
      const Dataset& data = tables_[run / methods_.size()];
      const NamedMethod& method = methods_[run % methods_.size()];
      TrainOptions training = training_.for_table(data);
      method.apply(training.solver);
      if (!training.recipe) training.recipe = tuned ? Recipe::tuned : Recipe::paper;
      if (auto& limit = training.solver.run.time_limit) {
        limit = std::max(*limit - spent, Seconds(0)) / static_cast<double>(runs - run);
      }
      watcher.attach(training.solver.run, fmt::format("{}, {}", stem_of(path), method.name));
      results.push_back({stem_of(path), method.name, test_.value_or(data), Goal(data, training),
                         score(data, training), bootstrap_ || bias_variance_});
      spent += results.back().report.elapsed;
      watcher.clear_line();
      if (run % methods_.size() == 0) print_notices(results.back().report.notices, subject(path));
    }
    return results;
  }

  std::vector<std::string> paths_;
  std::vector<NamedMethod> methods_;
  std::optional<std::size_t> folds_;
  std::optional<double> holdout_;
  std::optional<std::size_t> repeats_;
  std::optional<std::string> test_path_;
  std::optional<std::size_t> bootstrap_;
  std::optional<std::size_t> bias_variance_;
  ReadOptions table_;
  TrainingFlags training_;
  std::vector<Dataset> tables_;
  std::optional<Dataset> test_;
};

}  // namespace

std::unique_ptr<Command> evaluate_command() { return std::make_unique<Evaluate>(); }

}  // namespace lasius::cli
