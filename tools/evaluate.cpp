#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "flags.hpp"
#include "methods.hpp"
#include "scores.hpp"
#include "watcher.hpp"

namespace lasius::cli {
namespace {

class Evaluate final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"evaluate",
            "Measure how well training does on rows that it has not seen",
            {"lasius evaluate iris.arff --method aco-r,aco-rg",
             "lasius evaluate a.csv b.csv --folds 5 --repeats 3 --json"}};
  }

  void declare(Arguments& arguments) override {
    arguments.positional("DATA", paths_, "CSV or ARFF files");
    arguments.option("--method", "METHODS", method_help + std::string("; commas compare several"),
                     [&](const Value& value) {
                       for (const Value& item : value.split(','))
                         methods_.push_back(read_method(item));
                     });
    arguments.option("--folds", "K", plan_.folds, "Cross-validate on K folds (default 10)");
    arguments.option("--repeats", "N", plan_.repeats, "Do so N times, shuffling anew");
    declare_table(arguments, table_);
    declare_training(arguments, training_);
  }

  Exit run(Console& console) override {
    if (methods_.empty()) methods_.emplace_back();
    std::vector<Dataset> tables;
    for (const std::string& path : paths_) {
      print_notices(tables.emplace_back(read_dataset(path, table_)).notices(), subject(path));
    }
    Watcher watcher(console);
    const std::vector<Scored> results = score_all(tables, watcher);
    Json json{{"results", Json::array()}};
    for (const Scored& scored : results) json["results"].push_back(to_json(scored));
    console.result(json, to_text(results));
    return watcher.exit();
  }

 private:
  [[nodiscard]] std::string subject(const std::string& path) const {
    return paths_.size() > 1 ? path : "";
  }

  /// Ends early on Ctrl-C. The time limit is shared out among the runs.
  std::vector<Scored> score_all(const std::vector<Dataset>& tables, Watcher& watcher) const {
    std::vector<Scored> results;
    const std::size_t runs = tables.size() * methods_.size();
    Seconds spent{};
    for (std::size_t run = 0; run < runs && (run == 0 || watcher.exit() == Exit::done); ++run) {
      const std::size_t table = run / methods_.size();
      const NamedMethod& method = methods_[run % methods_.size()];
      const std::string name = std::filesystem::path(paths_[table]).stem().string();
      TrainOptions training = training_;
      training.solver.method = method.method;
      if (auto& limit = training.solver.run.time_limit) {
        limit = std::max(*limit - spent, Seconds(0)) / static_cast<double>(runs - run);
      }
      watcher.attach(training.solver.run, fmt::format("{}, {}", name, method.name));
      results.push_back({name, method.name, tables[table].target().labels,
                         cross_validate(tables[table], training, plan_)});
      spent += results.back().report.elapsed;
      watcher.clear_line();
      if (run % methods_.size() == 0) {
        print_notices(results.back().report.notices, subject(paths_[table]));
      }
    }
    return results;
  }

  std::vector<std::string> paths_;
  std::vector<NamedMethod> methods_;
  CrossValidation plan_;
  ReadOptions table_;
  TrainOptions training_;
};

}  // namespace

std::unique_ptr<Command> evaluate_command() { return std::make_unique<Evaluate>(); }

}  // namespace lasius::cli
