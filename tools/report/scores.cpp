#include "report/scores.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "report/text_table.hpp"

namespace lasius {
namespace {

constexpr std::size_t most_classes_shown = 12;

Json to_json(const Metrics<Statistic>& metrics, double Statistic::*part, const Scoring& scoring) {
  Json json;
  for (const auto& measure : scoring.measures<Statistic>())
    json[measure.key] = metrics.*measure.field.*part;
  return json;
}

Json fold_json(const Fold& fold, const Scoring& scoring) {
  Json json = lasius::to_json(fold, scoring);
  json.update({{"train_rows", fold.train_rows},
               {"test_rows", fold.test_indices.size()},
               {"generations", fold.generations},
               {"evaluations", fold.evaluations},
               {"stop_reason", to_string(fold.reason)},
               {"training_seconds", fold.training_time.count()},
               {"prediction_seconds", fold.prediction_time.count()}});
  return json;
}

struct NamedScore {
  const char* key;
  std::string title;
  const StricterScore& score;
};

/// Those of a Trained or of a Report.
template <class Scored>
std::vector<NamedScore> stricter_scores_of(const Scored& scored) {
  std::vector<NamedScore> scores;
  if (const auto& score = scored.unseen_groups)
    scores.push_back({"unseen_groups", "unseen " + score->column, *score});
  if (const auto& score = scored.latest_rows)
    scores.push_back({"latest_rows", "latest " + score->column, *score});
  return scores;
}

void add_scores(std::span<const NamedScore> scores, const Scoring& scoring, Json& json) {
  for (const NamedScore& named : scores) {
    json[named.key] = lasius::to_json(named.score.metrics, scoring);
    json[named.key].update({{"column", named.score.column},
                            {"rows", named.score.rows},
                            {"baseline", lasius::to_json(named.score.baseline, scoring)}});
  }
}

TextRow with_measures(TextRow row, const Metrics<double>& metrics, const Scoring& scoring) {
  for (const auto& measure : scoring.measures<double>())
    row.push_back(measure.format(metrics.*measure.field));
  return row;
}

/// What a fold cost, on average.
struct MeanFoldCost {
  explicit MeanFoldCost(const Report& report) {
    const auto folds = static_cast<double>(report.folds.size());
    for (const Fold& fold : report.folds) {
      generations += static_cast<double>(fold.generations) / folds;
      training += fold.training_time / folds;
      prediction += fold.prediction_time / folds;
    }
  }

  double generations = 0;
  Seconds training{};
  Seconds prediction{};
};

TextRow row_of(const MethodScores& scored, const std::string& method,
               const Metrics<Statistic>& metrics) {
  TextRow row{scored.dataset, method};
  for (const auto& measure : scored.scoring.measures<Statistic>()) {
    const auto [mean, stddev] = metrics.*measure.field;
    const bool spread = scored.report.folds.size() > 1 && !std::isnan(mean);
    row.push_back(measure.format(mean) + (spread ? " ±" + measure.format(stddev, 2) : ""));
  }
  return row;
}

std::string decomposition_of(std::span<const MethodScores> results) {
  std::vector<TextRow> rows{{"dataset", "method", "error", "bias", "variance"}};
  for (const MethodScores& scored : results) {
    const auto [error, bias, variance] = scored.report.decomposition;
    rows.push_back({scored.dataset, scored.method, fmt::format("{:.4g}", error),
                    fmt::format("{:.4g}", bias), fmt::format("{:.4g}", variance)});
  }
  return '\n' + align(rows, 2);
}

std::string confusion_of(const Report& report) {
  const ConfusionHeadings headings(report.classes);
  std::vector<TextRow> rows{{"actual \\ predicted"}};
  for (std::size_t c = 0; c < report.classes.size(); ++c) {
    rows.front().push_back(headings.columns[c]);
    rows.push_back({headings.rows[c]});
    for (const double weight : report.confusion[c])
      rows.back().push_back(fmt::format("{:.7g}", weight));
  }
  return '\n' + align(rows, 1);
}

}  // namespace

std::string describe_target(const Dataset& data) {
  const Column& target = data.target();
  if (data.task() == Task::regression) return fmt::format("{} (regression)", target.name);
  return fmt::format("{} (classification, {} classes)", target.name, target.labels.size());
}

Json to_json(const Metrics<double>& metrics, const Scoring& scoring) {
  Json json;
  for (const auto& measure : scoring.measures<double>()) json[measure.key] = metrics.*measure.field;
  return json;
}

Json to_json(const MethodScores& scored) {
  const BootstrapReport& report = scored.report;
  const Scoring& scoring = scored.scoring;
  const MeanFoldCost fold_cost(report);
  Json json{{"dataset", scored.dataset},
            {"method", scored.method},
            {"recipe", name_of(scored.recipe)},
            {"target", scored.table.target().name},
            {"task", scoring.of_classes ? "classification" : "regression"}};
  json.update(to_json(report, &Statistic::mean, scoring));
  json.update({{"stddev", to_json(report, &Statistic::stddev, scoring)},
               {"baseline", to_json(report.baseline, &Statistic::mean, scoring)},
               {"generations", fold_cost.generations},
               {"seconds", report.elapsed.count()},
               {"training_seconds", fold_cost.training.count()},
               {"prediction_seconds", fold_cost.prediction.count()}});
  if (scoring.of_classes)
    json.update({{"classes", report.classes}, {"confusion", report.confusion}});
  scored.classes().add_to(json);
  if (scored.bootstrapped) {
    json.update({{"estimate_632", to_json(report.estimate_632, scoring)},
                 {"decomposition",
                  {{"error", report.decomposition.error},
                   {"bias", report.decomposition.bias},
                   {"variance", report.decomposition.variance}}}});
  }
  add_scores(stricter_scores_of(report), scoring, json);
  for (const Fold& fold : report.folds) json["folds"].push_back(fold_json(fold, scoring));
  return json;
}

void add_stricter_scores(const Trained& trained, const Scoring& scoring, Json& json) {
  add_scores(stricter_scores_of(trained), scoring, json);
}

std::vector<TextRow> validation_rows(const Trained& trained, const Scoring& scoring) {
  const Validation& validation = trained.validation;
  std::vector<TextRow> rows{{""},
                            with_measures({validation.held_out ? "validation" : "training rows"},
                                          validation.metrics, scoring),
                            with_measures({"baseline"}, validation.baseline, scoring)};
  for (const auto& measure : scoring.measures<double>()) rows.front().emplace_back(measure.title);
  for (const NamedScore& named : stricter_scores_of(trained)) {
    rows.push_back(with_measures({named.title}, named.score.metrics, scoring));
    rows.push_back(with_measures({"baseline"}, named.score.baseline, scoring));
  }
  return rows;
}

std::vector<TextRow> model_rows(const MethodScores& scored) {
  std::vector<TextRow> rows{{""}, {"model"}, {"baseline"}};
  for (const auto& measure : scored.scoring.measures<Statistic>()) {
    rows[0].emplace_back(measure.title);
    rows[1].push_back(measure.format((scored.report.*measure.field).mean));
    rows[2].push_back(measure.format((scored.report.baseline.*measure.field).mean));
  }
  return rows;
}

std::string class_text(const MethodScores& scored) {
  if (!scored.scoring.of_classes) return "";
  const ScoredClasses classes = scored.classes();
  const std::string text = '\n' + align(classes.rows(most_classes_shown), 1) +
                           printable(classes.caption(most_classes_shown)) + '\n';
  return classes.labels.size() <= most_classes_shown ? text + confusion_of(scored.report) : text;
}

std::vector<TextRow> score_rows(std::span<const MethodScores> results, std::size_t methods,
                                bool of_classes) {
  std::vector<TextRow> rows;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const MethodScores& scored = results[i];
    if (scored.scoring.of_classes != of_classes) continue;
    if (rows.empty()) {
      rows = {{"dataset", "method"}};
      for (const auto& measure : scored.scoring.measures<double>())
        rows.front().emplace_back(measure.title);
      rows.front().insert(rows.front().end(), {"generations", "train ms", "predict ms"});
    }
    const MeanFoldCost fold_cost(scored.report);
    TextRow& row = rows.emplace_back(row_of(scored, scored.method, scored.report));
    row.insert(row.end(), {fmt::format("{:.0f}", fold_cost.generations),
                           fmt::format("{:.1f}", 1e3 * fold_cost.training.count()),
                           fmt::format("{:.2f}", 1e3 * fold_cost.prediction.count())});
    if (scored.bootstrapped) {
      rows.push_back(with_measures({scored.dataset, scored.method + ", .632"},
                                   scored.report.estimate_632, scored.scoring));
    }
    const std::vector<NamedScore> stricter = stricter_scores_of(scored.report);
    for (const NamedScore& named : stricter) {
      rows.push_back(with_measures({scored.dataset, scored.method + ", " + named.title},
                                   named.score.metrics, scored.scoring));
    }
    if (i + 1 == results.size() || (i + 1) % methods == 0) {
      rows.push_back(row_of(scored, "baseline", scored.report.baseline));
      for (const NamedScore& named : stricter) {
        rows.push_back(with_measures({scored.dataset, "baseline, " + named.title},
                                     named.score.baseline, scored.scoring));
      }
    }
  }
  return rows;
}

std::string to_text(std::span<const MethodScores> results, std::size_t methods) {
  std::string text;
  for (std::size_t i = 0; i < results.size(); i += methods) {
    text += printable(fmt::format("{}: the target is {}, and the recipe is {}", results[i].dataset,
                                  describe_target(results[i].table), name_of(results[i].recipe))) +
            '\n';
  }
  for (const bool of_classes : {true, false}) {
    const std::vector<TextRow> rows = score_rows(results, methods, of_classes);
    if (!rows.empty()) text += '\n' + align(rows, 2);
  }
  const MethodScores& first = results.front();
  if (first.bootstrapped) text += decomposition_of(results);
  if (results.size() == 1) text += class_text(first);
  return text;
}

namespace {

std::string describe_networks(const Model& model) {
  const auto counted = [](std::size_t count, std::string_view kind) {
    return fmt::format("{} {}network{}", count, kind, count == 1 ? "" : "s");
  };
  const std::size_t dense = model.networks() - model.lookup_networks();
  const std::span layers(model.layers());
  std::string lookups = counted(model.lookup_networks(), "look-up ");
  if (dense == 0 && model.designs().size() > 1) return lookups;
  if (dense == 0) return fmt::format("{} of {} units", lookups, fmt::join(layers.subspan(1), "-"));
  const std::string text =
      fmt::format("{} of {} units", counted(dense, ""), fmt::join(layers, "-"));
  return dense == model.networks() ? text : text + " and " + lookups;
}

}  // namespace

std::string describe_members(const Model& model) {
  const MemberShare last = model.members().back();
  if (last.kind != "trees") return describe_networks(model);
  std::string trees = model.trees() == 0 ? "a constant" : fmt::format("{} trees", model.trees());
  if (model.networks() == 0) return trees;
  return fmt::format("{} and {} ({:.0f}% of the blend)", describe_networks(model), trees,
                     100 * last.share);
}

}  // namespace lasius
