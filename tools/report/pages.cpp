#include "report/pages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/chart.hpp"
#include "report/design_sections.hpp"
#include "report/score_plots.hpp"
#include "report/trail_section.hpp"

namespace lasius {
namespace {

using Look = Series::Look;

/// A row for each method and the baseline: its folds, its mean, and one deviation either way.
std::string spread_chart(std::span<const MethodScores> results) {
  const auto measure = results.front().scoring.headline<double>();
  const double factor = measure.is_share ? 100 : 1;
  constexpr int height_with_baseline = 90;
  constexpr int height_per_method = 36;
  constexpr std::size_t baseline_colour = 4;  // the methods take turns with those before it
  Chart chart{
      .x = {measure.title},
      .height = height_with_baseline + height_per_method * static_cast<int>(results.size())};
  const auto add = [&](const std::string& name, const Metrics<Statistic>& metrics,
                       std::span<const Fold> folds, std::size_t colour) {
    const auto [mean, stddev] = metrics.*results.front().scoring.headline<Statistic>().field;
    const auto row = static_cast<double>(chart.y.labels.size());
    chart.y.labels.push_back(name);
    Series each{.look = Look::dots, .colour = colour};
    for (const Fold& fold : folds) each.points.push_back({factor * fold.*measure.field, row});
    chart.series.insert(
        chart.series.end(),
        {each,
         {{{factor * (mean - stddev), row}, {factor * (mean + stddev), row}}, Look::line, colour},
         {{{factor * mean, row}}, Look::marks, colour}});
  };
  add("baseline", results.front().report.baseline, {}, baseline_colour);
  for (std::size_t m = results.size(); m-- > 0;)
    add(results[m].method, results[m].report, results[m].report.folds, m % baseline_colour);
  return draw(chart) +
         "<p>Small dots are folds; the large one is the overall score, with one deviation either "
         "way.</p>";
}

/// The last columns of `score_rows` get a table of their own, since one would be wider than the
/// page.
std::string scores_and_costs(std::vector<TextRow> rows) {
  constexpr std::ptrdiff_t cost_columns = 3;
  std::vector<TextRow> costs;
  for (TextRow& row : rows) {
    TextRow own(row.end() - cost_columns, row.end());
    row.erase(row.end() - cost_columns, row.end());
    if (own.front().empty()) continue;
    own.insert(own.begin(), row.front());
    costs.push_back(std::move(own));
  }
  return html_table(rows) + html_table(costs);
}

void add_answers(const Dataset& data, std::span<const std::size_t> rows,
                 std::span<const double> predictions, std::vector<Point>& answers) {
  const std::vector<double>& actual = data.target().values;
  for (std::size_t i = 0; i < rows.size(); ++i)
    answers.push_back({actual[rows[i]], predictions[i]});
}

std::string prediction_plots(const MethodScores& scored) {
  const Report& report = scored.report;
  if (scored.scoring.of_classes)
    return class_plots(scored.classes()) + mistakes_of(report.classes, report.confusion);
  std::vector<Point> answers;
  for (const Fold& fold : report.folds)
    add_answers(scored.table, fold.test_indices, fold.predictions, answers);
  return number_plots(answers);
}

std::string validation_plots(const Dataset& data, const Trained& trained) {
  const Validation& validation = trained.validation;
  const Model& model = trained.model;
  if (model.task() == Task::classification) {
    return class_plots({model.target().labels, validation.class_scores, positive_class_of(model)});
  }
  std::vector<Point> answers;
  add_answers(data, validation.test_indices, validation.predictions, answers);
  return number_plots(answers);
}

}  // namespace

Page training_page(const std::string& name, const Dataset& data, const Dataset& validated,
                   const Trained& trained, const Scoring& scoring, const std::string& progress) {
  Page page("Training on " + name,
            fmt::format("{} on {} rows; the target is {}.", describe_members(trained.model),
                        data.rows(), describe_target(data)));
  const auto measure = scoring.headline<double>();
  page.figures({{measure.title, measure.format(trained.validation.metrics.*measure.field)},
                {"baseline", measure.format(trained.validation.baseline.*measure.field)},
                {"networks", std::to_string(trained.model.networks())},
                {"trees", std::to_string(trained.model.trees())},
                {"time", duration_text(trained.elapsed)}});
  page.section("Scores", html_table(validation_rows(trained, scoring)));
  page.section(trained.validation.held_out ? "Predictions for held-out rows"
                                           : "Predictions for the training rows",
               validation_plots(trained.validation.held_out ? validated : data, trained));
  page.section("Validation curve", validation_plot(trained.validation_curve));
  add_trail_section(trained, page);
  add_design_sections(trained, page);
  if (trained.model.networks() == 0) return page;
  const bool is_dense = trained.model.lookup_networks() < trained.model.networks();
  const bool shows_epochs_already = !is_dense && trained.validation.held_out;
  if (!trained.tried.empty() || shows_epochs_already) return page;
  page.section(is_dense ? "The first network, on all rows" : "The first network, epoch by epoch",
               progress);
  return page;
}

Page evaluation_page(std::span<const MethodScores> results, std::size_t methods) {
  Page page(results.size() > methods ? "Evaluation on several tables"
                                     : "Evaluation on " + results.front().dataset,
            "Scores on rows that the models had not seen.");
  for (std::size_t first = 0; first < results.size(); first += methods) {
    const auto own = results.subspan(first, std::min(methods, results.size() - first));
    std::vector<TextRow> rows = score_rows(own, methods, own.front().scoring.of_classes);
    for (TextRow& row : rows) {
      row.erase(row.begin());  // the heading names the dataset
      row.resize(rows.front().size());
    }
    page.section(fmt::format("{}: the target is {}", own.front().dataset,
                             describe_target(own.front().table)),
                 spread_chart(own) + scores_and_costs(rows));
    for (const MethodScores& scored : own) {
      page.section(fmt::format("{}: what {} predicted", scored.dataset, scored.method),
                   prediction_plots(scored));
    }
  }
  return page;
}

Page score_page(const MethodScores& scored, std::string_view summary) {
  Page page("Scores on " + scored.dataset, summary);
  page.section("Scores", html_table(model_rows(scored)));
  page.section("Predictions", prediction_plots(scored));
  return page;
}

}  // namespace lasius
