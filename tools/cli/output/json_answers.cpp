#include "output/json_answers.hpp"

#include <set>
#include <utility>

namespace lasius::cli {
namespace {

Json prediction_of(const TargetColumns& layout, const Predictions& answers, std::size_t row) {
  if (layout.probability_of) return layout.probabilities(answers, row)[*layout.probability_of];
  return answers.labels.empty() ? Json(answers.values[row]) : Json(answers.labels[row]);
}

void add_lists(const TargetColumns& layout, const Predictions& answers, Json& lists) {
  if (layout.with_probabilities) lists["classes"] = layout.classes;
  for (std::size_t row = 0; row < answers.values.size(); ++row) {
    lists["predictions"].push_back(prediction_of(layout, answers, row));
    if (layout.with_probabilities)
      lists["probabilities"].push_back(layout.probabilities(answers, row));
    if (!answers.quantiles.empty())
      lists["quantiles"].push_back(row_of(answers.quantiles, row, answers));
    if (!answers.bases.empty()) {
      lists["base"].push_back(answers.bases[row]);
      lists["contributions"].push_back(row_of(answers.contributions, row, answers));
    }
    if (answers.lower.empty()) continue;
    lists["lower"].push_back(answers.lower[row]);
    lists["upper"].push_back(answers.upper[row]);
  }
  if (!answers.quantiles.empty()) lists["quantile_levels"] = answers.quantile_levels;
  if (!answers.bases.empty()) lists["inputs"] = layout.inputs;
}

}  // namespace

void JsonAnswers::add(const PredictedPart& part) {
  for (std::size_t t = 0; t < layout_.targets.size(); ++t) {
    const TargetColumns& columns = layout_.targets[t];
    Json& own = columns.target.empty() ? lists_ : lists_["targets"][t];
    if (!columns.target.empty()) own["target"] = columns.target;
    add_lists(columns, of_target(part.predictions, t), own);
  }
  kept_.resize(part.copies.size());
  for (std::size_t c = 0; c < kept_.size(); ++c) {
    const WrittenColumn& copy = part.copies[c];
    kept_[c].name = copy.name;
    kept_[c].cells.insert(kept_[c].cells.end(), copy.cells.begin(), copy.cells.end());
  }
}

void JsonAnswers::add_to(Json& json) const {
  json.update(lists_);
  if (kept_.empty()) return;
  // An ordered object searches all of its keys for each that is inserted, unless it is appended.
  Json::object_t columns;
  columns.reserve(kept_.size());
  std::set<std::string_view> names;
  for (const WrittenColumn& column : kept_) {
    if (names.insert(column.name).second) columns.emplace_back(column.name, column.cells);
  }
  json["kept"] = std::move(columns);
}

}  // namespace lasius::cli
