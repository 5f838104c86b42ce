#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "commands/commands.hpp"
#include "lasius/internal/value.hpp"
#include "options/flags.hpp"
#include "pages/report_files.hpp"
#include "process/interruption.hpp"
#include "report/effects.hpp"
#include "report/explanation_sections.hpp"
#include "report/reason_sections.hpp"
#include "report/scores.hpp"

namespace lasius::cli {
namespace {

class Explain final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"explain",
            "Show how much each column matters to a model, and what it does",
            {"lasius explain iris.model.json iris.arff",
             "lasius explain iris.model.json iris.arff --repeats 20 --report why.html"}};
  }

  void declare(Arguments& arguments) override {
    arguments.option("--repeats", "N", options_.repeats, "Shuffle each column N times (default 5)");
    arguments.option("--rows", "N", options_.rows,
                     "Use a sample of at most N rows (default: up to 10,000)");
    arguments.option("--seed", "N", options_.seed,
                     "Fixes the result, at any thread count (default 0)");
    arguments.option("--row", "N", row_, "The row whose reasons the report draws (default 1)");
    declare_threads(arguments, options_.threads);
    rows_.declare(arguments);
    reports_.declare_report_alone(arguments);
  }

  Exit run(Console& console) override {
    reports_.check({rows_.model_path, rows_.path});
    const std::vector<Model> models = rows_.chosen_models();
    if (models.size() > 1)
      throw OptionError("the model has several targets; name one with --target");
    const Model& model = models.front();
    const Dataset data = model.read_labelled(rows_.path, rows_.roles, rows_.dialect);
    console.notify(data.notices());
    if (row_ < 1 || row_ > data.rows())
      Value{"--row", std::to_string(row_)}.reject(fmt::format("from 1 to {}", data.rows()));
    options_.cancel = interruption().get_token();
    const Explanation explanation = explain(model, data, options_);
    if (options_.cancel.stop_requested()) {
      print_error("interrupted, so nothing was written");
      return Exit::interrupted;
    }
    console.notify(explanation.notices);
    reports_.write(console, options_.seed, [&] {
      Page page("What matters in " + stem_of(rows_.path),
                fmt::format("{}; the target is {}.", rows_.model_path, describe_target(data)));
      add_explanation_sections(model, explanation, "rows", page);
      add_reason_sections(model, data, row_ - 1, {.threads = options_.threads}, page);
      return page;
    });
    console.result(to_json(model, explanation), to_text(model, explanation));
    return Exit::done;
  }

 private:
  LabelledRowFlags rows_;
  ExplainOptions options_;
  std::size_t row_ = 1;
  ReportFiles reports_;
};

}  // namespace

std::unique_ptr<Command> explain_command() { return std::make_unique<Explain>(); }

}  // namespace lasius::cli
