#include "learners/lookup/design_file.hpp"

#include <fmt/core.h>

#include <array>
#include <string_view>

#include "model/model_format.hpp"

namespace lasius {
namespace detail {
namespace {

template <class Number>
Number read_setting(const Json& json, const char* key, Number least, Number most) {
  const auto value = json.at(key).get<double>();
  model_format.expect(value >= static_cast<double>(least) && value <= static_cast<double>(most),
                      fmt::format("a design's {} is out of range", key));
  return static_cast<Number>(value);
}

Knots read_knots(const Json& json) {
  constexpr std::size_t fewest = 2;
  constexpr std::size_t most = 10'000;
  return {.numbers = read_setting(json, "numbers", fewest, most),
          .times = read_setting(json, "times", fewest, most),
          .statistics = read_setting(json, "statistics", fewest, most)};
}

void read_columns(const Json& json, std::span<const Column> inputs, Design& design) {
  const std::string_view problem = "a design does not fit the columns";
  const auto has_labels = [&](const Json& input) {
    return input.is_number_unsigned() && input < inputs.size() &&
           inputs[input.get<std::size_t>()].type == ColumnType::categorical;
  };
  model_format.expect(json.at("columns").size() == inputs.size(), problem);
  for (const Json& name : json.at("columns")) {
    const auto use = read_spelt<ColumnUse>(name);
    model_format.expect(use != ColumnUse::line || !has_labels(design.columns.size()), problem);
    design.columns.push_back(use);
  }
  for (const Json& cross : json.at("crosses")) {
    model_format.expect(has_labels(cross.at(0)) && has_labels(cross.at(1)), problem);
    design.crosses.push_back(cross.get<std::array<std::size_t, 2>>());
  }
}

}  // namespace

Json write_design(const Design& design) {
  Json columns = Json::array();
  for (const ColumnUse use : design.columns) columns.push_back(to_string(use));
  const Knots& knots = design.knots;
  Json json{
      {"columns", std::move(columns)},
      {"crosses", design.crosses},
      {"knots",
       {{"numbers", knots.numbers}, {"times", knots.times}, {"statistics", knots.statistics}}},
      {"hidden", design.hidden},
      {"effort", design.effort},
      {"rate", design.rate},
      {"weight_decay", design.weight_decay},
      {"dropout", design.dropout},
      {"networks", design.networks},
      {"share", design.share}};
  if (design.activation) {
    json["activation"] = name_of(*design.activation);
  }
  return json;
}

Design read_design(const Json& json, std::span<const Column> inputs) {
  Design design{.knots = read_knots(json.at("knots")),
                .hidden = read_widths(json.at("hidden")),
                .effort = read_setting(json, "effort", 0.01, 100.0),
                .rate = read_setting(json, "rate", 0.0, 0.1),
                .weight_decay = read_setting(json, "weight_decay", 0.0, 1.0),
                .dropout = read_setting(json, "dropout", 0.0, 0.9),
                .networks = read_setting<std::size_t>(json, "networks", 0, 1'000),
                .share = read_setting(json, "share", 0.0, 1.0)};
  model_format.expect(!design.hidden.empty(), "a design has no hidden layer");
  read_columns(json, inputs, design);
  if (json.contains("activation")) {
    design.activation = read_spelt<Activation>(json.at("activation"));
  }
  return design;
}

}  // namespace detail

std::string_view to_string(ColumnUse use) { return name_of(use); }

}  // namespace lasius
