#include "python/binding/pages.hpp"

#include "report/explanation_sections.hpp"
#include "report/pages.hpp"
#include "report/reason_sections.hpp"

namespace lasius::python {

std::string page_of_training(const Dataset& table, const TrainOptions& options,
                             const Trained& trained, const std::string& recipe) {
  const auto for_own_target = [&](const Dataset& whole) {
    return whole.roles().targets.empty() ? whole : whole.for_target(trained.model.target().name);
  };
  const Dataset data = for_own_target(table);
  const Scoring scoring(
      data, {.loss = trained.model.loss(), .metric = options.metric, .costs = options.costs});
  return training_page("X", data, for_own_target(options.validate_on.value_or(data)), trained,
                       scoring, "")
      .finish(recipe, options.solver.run.seed);
}

Html page_of_rows(const Model& model, const Dataset& data, const RunOptions& run,
                  const std::string& recipe) {
  const std::size_t threads = run.threads.value_or(0);
  Page page("Predictions for X", "");
  std::vector<Notice> notices;
  if (!data.roles().target.empty()) {
    const MethodScores scored{
        .dataset = "X",
        .method = recipe,
        .table = data,
        .scoring = Scoring(data, {.loss = model.loss(), .quantiles = model.quantiles()}),
        .report = {score(model, data,
                         {.threads = threads, .most_probabilities = probabilities_of_a_report})}};
    notices = scored.report.notices;
    page = score_page(scored, "The target is " + describe_target(data) + '.');
    const Explanation explanation =
        explain(model, data, {.seed = run.seed, .threads = threads, .cancel = run.cancel});
    if (run.cancel.stop_requested()) return {};
    add_explanation_sections(model, explanation, "rows", page);
  }
  add_reason_sections(model, data, 0, {.threads = threads}, page);
  return {page.finish(recipe, run.seed), notices};
}

}  // namespace lasius::python
