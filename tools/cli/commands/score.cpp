#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "commands/commands.hpp"
#include "options/costs_flag.hpp"
#include "options/flags.hpp"
#include "output/target_results.hpp"
#include "pages/report_files.hpp"
#include "report/pages.hpp"
#include "report/scores.hpp"

namespace lasius::cli {
namespace {

class ScoreCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"score",
            "Measure a saved model on rows with a target",
            {"lasius score iris.model.json iris.arff",
             "lasius score iris.model.json iris.arff --positive Iris-virginica --threshold 0.2"}};
  }

  void declare(Arguments& arguments) override {
    declare_threads(arguments, options_.threads);
    rows_.declare(arguments);
    declare_cut(arguments, options_.positive, options_.threshold);
    Option costs{"costs",
                 "Classes",
                 "MATRIX",
                 "Add the mean of misclassification costs, a row for each actual class",
                 {}};
    costs_.take_over(costs);
    arguments.add({costs});
    reports_.declare_report_alone(arguments);
  }

  Exit run(Console& console) override {
    reports_.check({rows_.model_path, rows_.path, costs_.file()});
    TargetResults results;
    std::optional<Page> page;
    for (const Model& model : rows_.chosen_models()) {
      const MethodScores scored = scores_of(model, console);
      const std::string summary = summary_of(scored);
      if (page) page->append(score_page(scored, summary));
      if (!page) page = score_page(scored, summary);
      Json json = to_json(scored);
      json["recipe"] = nullptr;  // a model does not keep it
      json["rows"] = scored.table.rows();
      results.add(json,
                  printable(summary) + "\n\n" + align(model_rows(scored), 1) + class_text(scored));
    }
    reports_.write(console, 0, [&] { return *page; });
    console.result(results.json(), results.text());
    return Exit::done;
  }

 private:
  MethodScores scores_of(const Model& model, Console& console) {
    const Dataset data = model.read_labelled(rows_.path, rows_.roles, rows_.dialect);
    console.notify(data.notices());
    options_.costs = costs_.for_classes(data.target().labels);
    MethodScores scored{
        .dataset = stem_of(rows_.path),
        .method = rows_.model_path,
        .table = data,
        .scoring = Scoring(
            data, {.loss = model.loss(), .costs = options_.costs, .quantiles = model.quantiles()}),
        .report = {score(model, data, options_)}};
    scored.scoring.with_costs = !std::isnan(scored.report.cost.mean);
    console.notify(scored.report.notices);
    return scored;
  }

  [[nodiscard]] std::string summary_of(const MethodScores& scored) const {
    std::string text = fmt::format("{} on {} rows; the target is {}.", scored.method,
                                   scored.table.rows(), describe_target(scored.table));
    if (!options_.threshold) return text;
    return fmt::format("{} '{}' is predicted from a probability of {:g}.", text,
                       scored.report.classes[*scored.report.positive], *options_.threshold);
  }

  LabelledRowFlags rows_;
  ScoreOptions options_{.most_probabilities = probabilities_of_a_report};
  CostsFlag costs_;
  ReportFiles reports_;
};

}  // namespace

std::unique_ptr<Command> score_command() { return std::make_unique<ScoreCommand>(); }

}  // namespace lasius::cli
