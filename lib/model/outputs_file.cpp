#include "model/outputs_file.hpp"

#include <algorithm>

#include "metrics/deviance.hpp"
#include "model/model_format.hpp"

namespace lasius::detail {
namespace {

Json write_priorities(const ClassPriorities& priorities) {
  return {{"metric", name_of(priorities.metric)},
          {"costs", priorities.costs},
          {"class_weights", priorities.class_weights},
          {"balance_classes", priorities.balance_classes}};
}

ClassPriorities read_priorities(const Json& json) {
  ClassPriorities priorities{.metric = read_spelt<Metric>(json.at("metric"))};
  json.at("costs").get_to(priorities.costs);
  json.at("class_weights").get_to(priorities.class_weights);
  json.at("balance_classes").get_to(priorities.balance_classes);
  return priorities;
}

std::vector<ResidualBand> read_bands(const Json& json) {
  std::vector<ResidualBand> bands;
  for (const Json& entry : json) {
    ResidualBand band{entry.at("from"), entry.at("quantiles").get<std::vector<double>>()};
    const bool follows = bands.empty() || bands.back().least_prediction < band.least_prediction;
    model_format.expect(
        follows && !band.quantiles.empty() && std::ranges::is_sorted(band.quantiles),
        "the residuals are out of order");
    bands.push_back(std::move(band));
  }
  return bands;
}

Json write_adjustment(const Adjustment& adjustment) {
  Json json{{"factors", adjustment.factors},
            {"constants", adjustment.constants},
            {"trends", Json::array()}};
  for (const auto& [input, start, side, reach, slope, doubt, growth, level] : adjustment.trends) {
    json["trends"].push_back({{"input", input},
                              {"start", start},
                              {"side", side},
                              {"reach", reach},
                              {"slope", slope},
                              {"doubt", doubt},
                              {"growth", growth},
                              {"level", level}});
  }
  return json;
}

Adjustment read_adjustment(const Json& json, const Schema& schema) {
  const std::string_view problem = "its adjustment does not fit its columns";
  const bool of_numbers = schema.target.holds_numbers();
  Adjustment adjustment;
  json.at("factors").get_to(adjustment.factors);
  json.at("constants").get_to(adjustment.constants);
  const std::size_t count = adjustment.factors.size();
  model_format.expect(
      count == adjustment.constants.size() && (count == 0 || count == output_count(schema.target)),
      problem);
  for (std::size_t k = 0; k < count; ++k)
    model_format.expect(adjustment.factors[k] > 0 && (of_numbers || adjustment.constants[k] >= 0),
                        problem);
  for (const Json& entry : json.at("trends")) {
    const Json& input = entry.at("input");
    model_format.expect(of_numbers && input.is_number_unsigned() && input < schema.inputs.size() &&
                            schema.inputs[input.get<std::size_t>()].holds_numbers(),
                        problem);
    adjustment.trends.push_back({input, entry.at("start"), entry.at("side"), entry.at("reach"),
                                 entry.at("slope"), entry.at("doubt"), entry.at("growth"),
                                 entry.at("level")});
  }
  return adjustment;
}

}  // namespace

Json write_outputs(const ModelParts& parts) {
  const Outputs& outputs = parts.outputs;
  Json json{{"loss", name_of(outputs.loss)}};
  if (!outputs.are_classes) json["scale"] = {outputs.scale.offset, outputs.scale.factor};
  if (outputs.shift > 0) json["shift"] = outputs.shift;
  if (outputs.loss == Loss::tweedie) json["power"] = outputs.variance_power.value_or(0);
  if (parts.exposure) json["exposure"] = *parts.exposure;
  if (!parts.monotone.increasing.empty()) json["increasing"] = parts.monotone.increasing;
  if (!parts.monotone.decreasing.empty()) json["decreasing"] = parts.monotone.decreasing;
  if (!parts.positive.empty()) json["positive"] = parts.positive;
  if (parts.priorities != ClassPriorities{})
    json["priorities"] = write_priorities(parts.priorities);
  json["adjustment"] = write_adjustment(parts.adjustment);
  for (const ResidualBand& band : parts.scatter.residuals)
    json["residuals"].push_back({{"from", band.least_prediction}, {"quantiles", band.quantiles}});
  if (std::isfinite(parts.scatter.lowest)) json["lowest"] = parts.scatter.lowest;
  if (std::isfinite(parts.scatter.highest)) json["highest"] = parts.scatter.highest;
  if (!parts.quantiles.empty()) json["quantiles"] = parts.quantiles;
  return json;
}

void read_outputs(const Json& json, ModelParts& parts) {
  const Column& target = parts.schema.target;
  Outputs& outputs = parts.outputs;
  outputs = {.loss = read_spelt<Loss>(json.at("loss")),
             .are_classes = !target.holds_numbers(),
             .count = output_count(target)};
  const Task task = outputs.are_classes ? Task::classification : Task::regression;
  model_format.expect(suits(outputs.loss, task) && (!outputs.are_classes || outputs.count > 1),
                      "its loss does not fit its target");
  if (json.contains("positive")) {
    parts.positive = json.at("positive");
    model_format.expect(std::ranges::count(target.labels, parts.positive) > 0,
                        "its positive class is none of its classes");
  }
  if (json.contains("priorities")) parts.priorities = read_priorities(json.at("priorities"));
  if (json.contains("adjustment"))
    parts.adjustment = read_adjustment(json.at("adjustment"), parts.schema);
  if (json.contains("increasing")) json.at("increasing").get_to(parts.monotone.increasing);
  if (json.contains("decreasing")) json.at("decreasing").get_to(parts.monotone.decreasing);
  if (outputs.are_classes) return;
  outputs.variance_power = variance_power_of(outputs.loss, std::nullopt);
  if (outputs.loss == Loss::tweedie) {
    const double power = json.at("power");
    model_format.expect(power > 1 && power < 2, "its Tweedie power is not between 1 and 2");
    outputs.variance_power = power;
  }
  if (json.contains("exposure")) {
    const std::vector<Column>& inputs = parts.schema.inputs;
    const std::string_view problem = "its exposure is no numeric input";
    const std::size_t input = read_index(json.at("exposure"), inputs.size(), problem);
    model_format.expect(inputs[input].holds_numbers(), problem);
    parts.exposure = input;
  }
  outputs.scale = {json.at("scale").at(0), json.at("scale").at(1)};
  if (outputs.loss == Loss::log_squared) {
    outputs.shift = json.at("shift");
    model_format.expect(outputs.shift > 0, "the shift of its target is not above 0");
  }
  Scatter& scatter = parts.scatter;
  if (json.contains("residuals")) scatter.residuals = read_bands(json.at("residuals"));
  scatter.lowest = json.value("lowest", scatter.lowest);
  scatter.highest = json.value("highest", scatter.highest);
  model_format.expect(scatter.lowest <= scatter.highest,
                      "the limits of its target are out of order");
  if (json.contains("quantiles")) json.at("quantiles").get_to(parts.quantiles);
  check_quantile_levels(scatter.residuals, parts.quantiles);
}

}  // namespace lasius::detail
