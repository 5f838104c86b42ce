#include "mlp/model/target_file.hpp"

#include <algorithm>
#include <array>

#include "mlp/model/model_format.hpp"

namespace lasius::detail {
namespace {

struct LossName {
  Loss loss;
  std::string_view name;
};

constexpr std::array loss_names{LossName{Loss::log_squared, "log-squared"},
                                LossName{Loss::poisson, "poisson"},
                                LossName{Loss::absolute, "absolute"}};

struct MetricName {
  Metric metric;
  std::string_view name;
};

constexpr std::array metric_names{
    MetricName{Metric::loss, "loss"}, MetricName{Metric::accuracy, "accuracy"},
    MetricName{Metric::balanced_accuracy, "balanced-accuracy"}, MetricName{Metric::f1, "f1"},
    MetricName{Metric::roc_auc, "roc-auc"}};

Json write_priorities(const ClassPriorities& priorities) {
  return {{"metric", std::ranges::find(metric_names, priorities.metric, &MetricName::metric)->name},
          {"costs", priorities.costs},
          {"class_weights", priorities.class_weights},
          {"balance_classes", priorities.balance_classes}};
}

ClassPriorities read_priorities(const Json& json) {
  ClassPriorities priorities{.metric =
                                 entry_named(metric_names, json.at("metric"), "metric").metric};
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

Adjustment read_adjustment(const Json& json, const Encoding& encoding) {
  const std::string_view problem = "its adjustment does not fit its columns";
  const bool of_numbers = encoding.target.type == ColumnType::numeric;
  Adjustment adjustment;
  json.at("factors").get_to(adjustment.factors);
  json.at("constants").get_to(adjustment.constants);
  const std::size_t count = adjustment.factors.size();
  model_format.expect(
      count == adjustment.constants.size() && (count == 0 || count == encoding.outputs()), problem);
  for (std::size_t k = 0; k < count; ++k)
    model_format.expect(adjustment.factors[k] > 0 && (of_numbers || adjustment.constants[k] >= 0),
                        problem);
  for (const Json& entry : json.at("trends")) {
    const Json& input = entry.at("input");
    model_format.expect(of_numbers && input.is_number_unsigned() &&
                            input < encoding.inputs.size() &&
                            encoding.inputs[input.get<std::size_t>()].type == ColumnType::numeric,
                        problem);
    adjustment.trends.push_back({input, entry.at("start"), entry.at("side"), entry.at("reach"),
                                 entry.at("slope"), entry.at("doubt"), entry.at("growth"),
                                 entry.at("level")});
  }
  return adjustment;
}

}  // namespace

void write_target_details(const ModelParts& parts, Json& target) {
  const TargetScale& scale = parts.encoding.target_scale;
  if (scale.loss != Loss::squared) {
    target["loss"] = std::ranges::find(loss_names, scale.loss, &LossName::loss)->name;
  }
  if (scale.loss == Loss::log_squared) target["shift"] = scale.shift;
  if (!parts.positive.empty()) target["positive"] = parts.positive;
  if (parts.priorities != ClassPriorities{})
    target["priorities"] = write_priorities(parts.priorities);
  target["adjustment"] = write_adjustment(parts.adjustment);
  for (const ResidualBand& band : parts.residuals) {
    target["residuals"].push_back({{"from", band.least_prediction}, {"quantiles", band.quantiles}});
  }
}

void read_target_details(const Json& target, ModelParts& parts) {
  const std::vector<std::string>& classes = parts.encoding.target.labels;
  if (target.contains("positive")) {
    parts.positive = target.at("positive");
    model_format.expect(std::ranges::count(classes, parts.positive) > 0,
                        "its positive class is none of its classes");
  }
  if (target.contains("priorities")) parts.priorities = read_priorities(target.at("priorities"));
  if (target.contains("adjustment"))
    parts.adjustment = read_adjustment(target.at("adjustment"), parts.encoding);
  if (parts.encoding.target.type != ColumnType::numeric) return;
  TargetScale& scale = parts.encoding.target_scale;
  if (target.contains("loss")) scale.loss = entry_named(loss_names, target.at("loss"), "loss").loss;
  if (scale.loss == Loss::log_squared) {
    scale.shift = target.at("shift");
    model_format.expect(scale.shift > 0, "the shift of its target is not above 0");
  }
  if (target.contains("residuals")) parts.residuals = read_bands(target.at("residuals"));
}

}  // namespace lasius::detail
