#include "tuning/tuning_result.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "options/variable_spec.hpp"

namespace lasius::cli {
namespace {

Json variable_json(const Variable& variable, double value) {
  if (takes_whole_numbers(variable)) return std::llround(value);
  if (variable.kind() == Variable::Kind::categorical) return value_text(variable, value);
  return value;
}

/// Of the variables that apply.
Json point_json(const Space& space, const std::vector<double>& point) {
  Json json = Json::object();
  for (std::size_t j = 0; j < space.size(); ++j) {
    if (applies(space, j, point)) json[space[j].name()] = variable_json(space[j], point[j]);
  }
  return json;
}

std::string best_point_text(const Result<std::vector<double>>& result, const Space& space) {
  std::vector<TextRow> rows = best_point_rows(result, space);
  if (result.standard_errors.empty()) rows.erase(rows.begin());
  for (TextRow& row : rows) row.front().insert(0, "  ");
  const char* opening =
      result.feasible ? "Best value" : "Nothing feasible was found. The nearest has the value";
  std::string value = fmt::format("{}", result.value);
  if (!std::isnan(result.standard_error)) {
    value = fmt::format("{:.6g}, with a standard error of {:.2g},", result.value,
                        result.standard_error);
  }
  return fmt::format("{} {} at\n{}", opening, value, align(rows, 2));
}

std::string front_text(const Colony& colony) {
  const std::vector<TextRow> rows = front_rows(colony);
  const char* opening = colony.result().feasible ? "The Pareto front"
                                                 : "Nothing feasible was found. The nearest front";
  const std::size_t points = rows.size() - 1;
  return fmt::format("{} has {} point{}\n{}", opening, points, points == 1 ? "" : "s",
                     align(rows, 0));
}

}  // namespace

std::vector<TextRow> best_point_rows(const Result<std::vector<double>>& result,
                                     const Space& space) {
  const std::vector<double>& errors = result.standard_errors;
  std::vector<TextRow> rows{{"variable", "best"}};
  if (!errors.empty()) rows.front().emplace_back("standard error");
  for (std::size_t j = 0; j < space.size(); ++j) {
    if (!applies(space, j, result.best)) continue;
    rows.push_back({space[j].name(), value_text(space[j], result.best[j])});
    if (!errors.empty())
      rows.back().push_back(std::isnan(errors[j]) ? "" : fmt::format("{:.2g}", errors[j]));
  }
  return rows;
}

std::vector<TextRow> front_rows(const Colony& colony) {
  const Space& space = colony.space();
  std::vector<TextRow> rows(1);
  for (std::size_t k = 1; k <= colony.options().objectives; ++k)
    rows[0].push_back(fmt::format("value{}", k));
  for (const Variable& variable : space) rows[0].push_back(variable.name());
  for (const auto& [point, values] : colony.front()) {
    TextRow& row = rows.emplace_back();
    for (const double value : values) row.push_back(fmt::format("{:.6g}", value));
    for (std::size_t j = 0; j < space.size(); ++j) {
      row.push_back(applies(space, j, point) ? value_text(space[j], point[j]) : "");
    }
  }
  return rows;
}

void print_tuning_result(const Colony& colony, const Console& console) {
  const Space& space = colony.space();
  const Result<std::vector<double>> result = colony.result();
  Json json{{"value", result.value},
            {"best", point_json(space, result.best)},
            {"feasible", result.feasible},
            {"evaluations", result.evaluations},
            {"failed_evaluations", result.failed_evaluations},
            {"generations", result.generations},
            {"stop_reason", to_string(result.reason)},
            {"seconds", result.elapsed.count()}};
  if (colony.options().noisy) json["standard_error"] = result.standard_error;
  for (std::size_t j = 0; j < result.standard_errors.size(); ++j) {
    const bool has_error = applies(space, j, result.best) && !std::isnan(result.standard_errors[j]);
    if (has_error) json["standard_errors"][space[j].name()] = result.standard_errors[j];
  }
  const bool has_front = colony.options().objectives > 1;
  if (has_front) {
    for (const auto& [point, values] : colony.front()) {
      json["front"].push_back({{"values", values}, {"point", point_json(space, point)}});
    }
  }
  const std::string found = has_front ? front_text(colony) : best_point_text(result, space);
  console.result(
      json, fmt::format("{}after {} evaluations and {:.2f} s ({}).\n", found, result.evaluations,
                        result.elapsed.count(), to_string(result.reason)));
}

}  // namespace lasius::cli
