#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "data/text/strings.hpp"
#include "mlp/model/column_file.hpp"
#include "mlp/model/design_file.hpp"
#include "mlp/model/lookup_file.hpp"
#include "mlp/model/model_format.hpp"
#include "mlp/model/model_parts.hpp"
#include "mlp/model/target_file.hpp"
#include "mlp/network/activations.hpp"

namespace lasius::detail {
namespace {

struct HeadName {
  Head head;
  std::string_view name;
};

constexpr std::array head_names{
    HeadName{Head::logistic_squared, "logistic"}, HeadName{Head::softmax_entropy, "softmax"},
    HeadName{Head::linear_squared, "linear"}, HeadName{Head::linear_absolute, "linear"},
    HeadName{Head::linear_poisson, "linear"}};

void expect(bool holds, std::string_view problem) { model_format.expect(holds, problem); }

Json write_scaled_column(const Column& column, std::span<const Scale> scales) {
  Json json = write_column(column);
  json["scales"] = Json::array();
  for (const Scale& scale : scales) json["scales"].push_back({scale.offset, scale.factor});
  return json;
}

Json write_limits(const Scale& scale) {
  Json json;
  if (std::isfinite(scale.lowest)) json["lowest"] = scale.lowest;
  if (std::isfinite(scale.highest)) json["highest"] = scale.highest;
  return json;
}

std::vector<Scale> read_scales(const Json& json, const Column& column) {
  std::vector<Scale> scales;
  for (const Json& scale : json.at("scales")) scales.push_back({scale.at(0), scale.at(1)});
  if (json.contains("limits")) {
    expect(column.type == ColumnType::numeric && !scales.empty(),
           "only a numeric column has limits");
    Scale& scale = scales.front();
    scale.lowest = json.at("limits").value("lowest", scale.lowest);
    scale.highest = json.at("limits").value("highest", scale.highest);
    expect(scale.lowest <= scale.highest, "a column's limits are out of order");
  }
  return scales;
}

/// The inputs have scales and fills only for dense networks.
Encoding read_encoding(const Json& json) {
  Encoding encoding;
  encoding.target = read_column(json.at("target"));
  const std::vector<Scale> target_scales = read_scales(json.at("target"), encoding.target);
  expect(target_scales.size() == 1, "the target needs one scale");
  encoding.target_scale.scale = target_scales.front();
  const bool has_dense_networks = !json.at("networks").empty();
  for (const Json& entry : json.at("inputs")) {
    const Column& column = encoding.inputs.emplace_back(read_column(entry));
    if (!has_dense_networks) continue;
    const std::vector<Scale> scales = read_scales(entry, column);
    encoding.scales.insert(encoding.scales.end(), scales.begin(), scales.end());
    const double fill = encoding.fills.emplace_back(entry.at("fill").get<double>());
    expect(scales.size() == encoded_width(column) && (scales.empty() || is_legal(column, fill)),
           "the scales or the fill of " + detail::in_quotes(column.name) + " do not fit it");
  }
  expect(!encoding.inputs.empty(), "it has no inputs");
  return encoding;
}

/// A member has the model's layers unless it lists its own.
Network read_network(const Json& model, const Json& member, const Encoding& encoding) {
  const std::vector<std::size_t> widths =
      read_widths((member.contains("layers") ? member : model).at("layers"));
  const Head head = entry_named(head_names, model.at("output_units"), "unit").head;
  const bool head_fits =
      (head == Head::linear_squared) == (encoding.target.type == ColumnType::numeric);
  expect(widths.size() >= 2 && widths.front() == encoding.scales.size() &&
             widths.back() == encoding.outputs() && head_fits,
         "the layers do not fit the columns");
  return {widths, entry_named(activations, member.at("hidden_units"), "unit").unit,
          head == Head::linear_squared ? number_head_for(encoding.target_scale.loss) : head};
}

std::vector<float> read_weights(const Json& json, std::size_t count) {
  expect(json.size() == count, "the weights do not fit the layers");
  std::vector<float> weights;
  for (const double weight : json) {
    expect(std::abs(weight) <= std::numeric_limits<float>::max(), "a weight is out of range");
    weights.push_back(static_cast<float>(weight));
  }
  return weights;
}

ModelParts read_model(const Json& json) {
  ModelParts parts;
  parts.encoding = read_encoding(json);
  read_target_details(json.at("target"), parts);
  for (const Json& member : json.at("networks")) {
    const Network network = read_network(json, member, parts.encoding);
    parts.members.push_back({network, read_weights(member.at("weights"), network.weight_count())});
  }
  if (json.contains("lookups")) parts.lookups = read_lookups(json, parts.encoding);
  if (json.contains("designs")) {
    for (const Json& entry : json.at("designs")) {
      parts.designs.push_back(read_design(entry, parts.encoding.inputs));
      const Design& design = parts.designs.back();
      expect(design.networks > 0 && design.share > 0, "a design has no part in the model");
    }
  }
  expect(parts.networks() > 0, "it has no network");
  return parts;
}

Json write_inputs(const Encoding& encoding) {
  Json inputs = Json::array();
  std::span scales(encoding.scales);
  for (std::size_t c = 0; c < encoding.inputs.size(); ++c) {
    if (encoding.fills.empty()) {
      inputs.push_back(write_column(encoding.inputs[c]));
      continue;
    }
    const std::size_t width = encoded_width(encoding.inputs[c]);
    Json input = write_scaled_column(encoding.inputs[c], scales.first(width));
    input["fill"] = encoding.fills[c];
    if (width > 0 && scales.front().has_limits()) input["limits"] = write_limits(scales.front());
    inputs.push_back(std::move(input));
    scales = scales.subspan(width);
  }
  return inputs;
}

Json write_member(const Member& member, const Network& first) {
  const Network& network = member.network;
  Json json{{"hidden_units", activation_with(&ActivationEntry::unit, network.hidden_unit()).name},
            {"weights", member.weights}};
  if (network.widths() != first.widths()) json["layers"] = network.widths();
  return json;
}

void write_members(std::span<const Member> members, Json& model) {
  Json networks = Json::array();
  if (!members.empty()) {
    const Network& first = members.front().network;
    model["layers"] = first.widths();
    model["output_units"] = std::ranges::find(head_names, first.head(), &HeadName::head)->name;
    for (const Member& member : members) networks.push_back(write_member(member, first));
  }
  model["networks"] = std::move(networks);
}

}  // namespace

std::string to_json(const ModelParts& parts) {
  const Encoding& encoding = parts.encoding;
  Json json = model_format.begin();

  json["target"] = write_scaled_column(encoding.target, {&encoding.target_scale.scale, 1});
  write_target_details(parts, json["target"]);
  json["inputs"] = write_inputs(encoding);
  write_members(parts.members, json);
  if (!parts.lookups.empty()) write_lookups(parts.lookups, json);
  for (const Design& design : parts.designs) json["designs"].push_back(write_design(design));
  return to_text(json);
}

ModelParts from_json(std::string_view text) {
  ModelParts parts;
  model_format.parse(text, [&](const Json& json) { parts = read_model(json); });
  return parts;
}

}  // namespace lasius::detail
