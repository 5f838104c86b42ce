#include "report/class_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

namespace lasius {

std::vector<std::size_t> ScoredClasses::most_telling(std::size_t most) const {
  std::vector<std::size_t> indices(scores.size());
  std::iota(indices.begin(), indices.end(), 0);
  if (indices.size() <= most) return indices;
  const auto rank_of = [&](std::size_t c) {
    if (c == positive) return -HUGE_VAL;
    return scores[c].weight > 0 ? scores[c].f1 : HUGE_VAL;
  };
  std::ranges::stable_sort(indices, {}, rank_of);
  indices.resize(most);
  return indices;
}

std::vector<TextRow> ScoredClasses::rows(std::size_t most) const {
  const auto percent = [](double share) {
    return std::isnan(share) ? "-" : fmt::format("{:.1f}", 100 * share);
  };
  const auto fraction = [](double share) {
    return std::isnan(share) ? "-" : fmt::format("{:.4f}", share);
  };
  std::vector<TextRow> table{
      {"class", "rows", "precision %", "recall %", "F1 %", "ROC AUC", "avg. precision"}};
  for (const std::size_t c : most_telling(most)) {
    const ClassScore& score = scores[c];
    table.push_back({labels[c], fmt::format("{:.7g}", score.weight), percent(score.precision),
                     percent(score.recall), percent(score.f1), fraction(score.roc_auc),
                     fraction(score.average_precision)});
  }
  return table;
}

std::string ScoredClasses::caption(std::size_t most) const {
  const std::string selection =
      scores.size() > most
          ? fmt::format("These are {} of the {} classes, from the least F1. ", most, scores.size())
          : "";
  return selection + "The overall ROC AUC and average precision are " +
         (positive ? fmt::format("those of '{}'.", labels[*positive]) : "means over the classes.");
}

void ScoredClasses::add_to(Json& json) const {
  if (scores.empty()) return;
  json["positive"] = positive ? Json(labels[*positive]) : Json();
  for (std::size_t c = 0; c < scores.size(); ++c) {
    const ClassScore& score = scores[c];
    json["per_class"].push_back({{"class", labels[c]},
                                 {"rows", score.weight},
                                 {"precision", score.precision},
                                 {"recall", score.recall},
                                 {"f1", score.f1},
                                 {"roc_auc", score.roc_auc},
                                 {"average_precision", score.average_precision}});
  }
}

ConfusionHeadings::ConfusionHeadings(std::span<const std::string> classes) {
  constexpr std::size_t widest_names = 80;  // all together
  std::size_t width = 0;
  for (const std::string& label : classes) width += display_width(label);
  const bool are_numbered = width > widest_names;
  for (const std::string& label : classes) {
    const std::string name = shortened(label, widest_class_name);
    columns.push_back(are_numbered ? std::to_string(columns.size() + 1) : name);
    rows.push_back(are_numbered ? columns.back() + ". " + name : name);
  }
}

std::optional<std::size_t> positive_class_of(const Model& model) {
  const std::vector<std::string>& classes = model.target().labels;
  if (!model.positive().empty())
    return std::ranges::find(classes, model.positive()) - classes.begin();
  return classes.size() == 2 ? std::optional<std::size_t>(1) : std::nullopt;
}

}  // namespace lasius
