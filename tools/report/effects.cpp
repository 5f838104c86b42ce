#include "report/effects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>
#include <numeric>

#include "report/class_tables.hpp"
#include "report/text_table.hpp"
#include "report/time_text.hpp"

namespace lasius {
namespace {

/// The places among a column's values at which one output is lowest and highest.
std::pair<std::size_t, std::size_t> extremes_of(const ColumnEffect& column, std::size_t output) {
  const auto [lowest, highest] = std::ranges::minmax_element(
      column.effects, {}, [&](const std::vector<double>& outputs) { return outputs[output]; });
  return {lowest - column.effects.begin(), highest - column.effects.begin()};
}

std::string grid_value_text(const Column& input, double value) {
  constexpr std::size_t longest_label = 24;
  if (!input.labels.empty())
    return shortened(input.labels[static_cast<std::size_t>(value)], longest_label);
  return input.is_time() ? time_text(value) : fmt::format("{:.10g}", value);
}

TextRow effect_row(const Model& model, const ColumnEffect& column) {
  const Column& input = model.inputs()[column.input];
  TextRow row{input.name, number_text(column.importance), number_text(column.spread, 2)};
  if (column.values.empty()) return row;
  const std::size_t output = shown_outputs(model, column, 1).front();
  if (model.task() == Task::classification) row.push_back(model.target().labels[output]);
  const auto [lowest, highest] = extremes_of(column, output);
  for (const std::size_t place : {lowest, highest}) {
    row.push_back(number_text(column.effects[place][output]));
    row.push_back(grid_value_text(input, column.values[place]));
  }
  return row;
}

}  // namespace

std::string error_name(const Model& model) {
  return model.task() == Task::regression ? "RMSE" : "log loss";
}

std::vector<std::size_t> shown_outputs(const Model& model, const ColumnEffect& column,
                                       std::size_t most) {
  if (model.task() == Task::regression) return {0};
  if (const auto positive = positive_class_of(model)) return {*positive};
  std::vector<double> moves;
  for (std::size_t c = 0; c < model.target().labels.size(); ++c) {
    const auto [lowest, highest] = extremes_of(column, c);
    moves.push_back(column.effects[highest][c] - column.effects[lowest][c]);
  }
  std::vector<std::size_t> classes(moves.size());
  std::iota(classes.begin(), classes.end(), 0);
  std::ranges::stable_sort(classes, std::greater{}, [&](std::size_t c) { return moves[c]; });
  classes.resize(std::min(classes.size(), most));
  return classes;
}

std::string to_text(const Model& model, const Explanation& explanation) {
  const bool of_classes = model.task() == Task::classification;
  std::vector<TextRow> rows{{"column", "importance", "spread"}};
  if (of_classes) rows.front().emplace_back("class");
  rows.front().insert(rows.front().end(), {"lowest", "at", "highest", "at"});
  for (const ColumnEffect& column : explanation.columns) rows.push_back(effect_row(model, column));
  return fmt::format(
      "The {0} is {1} on {2} rows. A column's importance is the rise in it when that column is "
      "shuffled.\n"
      "The lowest and the highest mean {3} are those if all rows had one of the column's "
      "values.\n\n{4}",
      error_name(model), number_text(explanation.error), explanation.rows,
      of_classes ? "probability" : "prediction", align(rows, 1));
}

Json to_json(const Model& model, const Explanation& explanation) {
  const bool of_classes = model.task() == Task::classification;
  Json json{{"metric", of_classes ? "log_loss" : "rmse"},
            {"error", explanation.error},
            {"rows", explanation.rows}};
  if (of_classes) json["classes"] = model.target().labels;
  for (const ColumnEffect& column : explanation.columns) {
    const Column& input = model.inputs()[column.input];
    Json values = Json::array();
    Json effects = Json::array();
    for (std::size_t k = 0; k < column.values.size(); ++k) {
      const double value = column.values[k];
      values.push_back(input.labels.empty() ? Json(value)
                                            : Json(input.labels[static_cast<std::size_t>(value)]));
      effects.push_back(of_classes ? Json(column.effects[k]) : Json(column.effects[k].front()));
    }
    json["columns"].push_back({{"name", input.name},
                               {"importance", column.importance},
                               {"spread", column.spread},
                               {"values", values},
                               {"effects", effects}});
  }
  return json;
}

}  // namespace lasius
