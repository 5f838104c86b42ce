#pragma once

#include <optional>
#include <span>
#include <string>

#include "lasius/evaluation.hpp"
#include "lasius/internal/spellings.hpp"
#include "report/class_tables.hpp"
#include "report/json.hpp"
#include "report/measures.hpp"
#include "report/text_table.hpp"

// What `evaluate` and `score` print.
namespace lasius {

/// One method on one table.
struct MethodScores {
  std::string dataset;
  std::string method;
  Dataset table;  ///< The rows that were tested on.
  Scoring scoring;
  BootstrapReport report{};
  bool bootstrapped = false;  ///< If not, only the plain Report counts.
  Recipe recipe = Recipe::tuned;

  [[nodiscard]] ScoredClasses classes() const {
    return {report.classes, report.class_scores, report.positive};
  }
};

/// As in "class (classification, 3 classes)".
std::string describe_target(const Dataset& data);

Json to_json(const Metrics<double>& metrics, const Scoring& scoring);
Json to_json(const MethodScores& scored);

/// Adds the keys `unseen_groups` and `latest_rows`, where there are such scores.
void add_stricter_scores(const Trained& trained, const Scoring& scoring, Json& json);

/// Each score beside its baseline, under a row of headings.
std::vector<TextRow> validation_rows(const Trained& trained, const Scoring& scoring);
/// A saved model's scores, each beside its baseline, under a row of headings.
std::vector<TextRow> model_rows(const MethodScores& scored);

/// Each class's scores, and the confusion matrix if it is small. Empty for a regression.
std::string class_text(const MethodScores& scored);

/// The results of one task, and each dataset's baseline. Empty if there are none.
std::vector<TextRow> score_rows(std::span<const MethodScores> results, std::size_t methods,
                                bool of_classes);

/// A table for each task, with a row for each result and for each dataset's baseline. The results
/// come dataset by dataset, `methods` for each.
std::string to_text(std::span<const MethodScores> results, std::size_t methods);

/// As in "4 networks of 8-12-2 units".
std::string describe_members(const Model& model);

}  // namespace lasius
