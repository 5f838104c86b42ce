// The entry of dense networks in the model file.
#include <cmath>
#include <limits>
#include <memory>

#include "learners/dense/dense_member.hpp"
#include "model/model_format.hpp"

namespace lasius::detail {
namespace {

Json write_encoded_column(const EncodedColumn& column) {
  Json json{{"scales", Json::array()}, {"fill", column.fill}};
  for (const Scale& scale : column.scales) json["scales"].push_back({scale.offset, scale.factor});
  if (column.scales.empty()) return json;
  const Scale& first = column.scales.front();
  if (std::isfinite(first.lowest)) json["limits"]["lowest"] = first.lowest;
  if (std::isfinite(first.highest)) json["limits"]["highest"] = first.highest;
  return json;
}

EncodedColumn read_encoded_column(const Json& json, const Column& input) {
  EncodedColumn column{.fill = json.at("fill"), .type = input.type};
  for (const Json& scale : json.at("scales")) column.scales.push_back({scale.at(0), scale.at(1)});
  const bool fits = column.scales.empty() ||
                    (column.scales.size() == encoded_width(input) && is_legal(input, column.fill));
  model_format.expect(fits,
                      "the scales or the fill of " + in_quotes(input.name) + " do not fit it");
  if (!json.contains("limits")) return column;
  model_format.expect(input.holds_numbers() && !column.scales.empty(),
                      "only a numeric column has limits");
  Scale& scale = column.scales.front();
  scale.lowest = json.at("limits").value("lowest", scale.lowest);
  scale.highest = json.at("limits").value("highest", scale.highest);
  model_format.expect(scale.lowest <= scale.highest, "a column's limits are out of order");
  return column;
}

TrainedNetwork read_dense_network(const Json& json, const Encoding& encoding,
                                  const Outputs& outputs) {
  const std::vector<std::size_t> widths = read_widths(json.at("layers"));
  model_format.expect(
      widths.size() >= 2 && widths.front() == width_of(encoding) && widths.back() == outputs.count,
      "the layers do not fit the columns");
  TrainedNetwork trained{
      Network(widths, read_spelt<Activation>(json.at("hidden_units")), outputs.head())};
  model_format.expect(json.at("weights").size() == trained.network.weight_count(),
                      "the weights do not fit the layers");
  for (const double weight : json.at("weights")) {
    model_format.expect(std::abs(weight) <= std::numeric_limits<float>::max(),
                        "a weight is out of range");
    trained.weights.push_back(static_cast<float>(weight));
  }
  return trained;
}

}  // namespace

void DenseMember::write(Json& entry) const {
  for (const EncodedColumn& column : encoding)
    entry["columns"].push_back(write_encoded_column(column));
  for (const auto& [network, weights] : networks) {
    entry["networks"].push_back({{"layers", network.widths()},
                                 {"hidden_units", name_of(network.activation())},
                                 {"weights", weights}});
  }
}

MemberPointer DenseMember::read(const Json& entry, const ModelParts& parts) {
  Encoding encoding;
  for (const Column& input : parts.schema.inputs)
    encoding.push_back(read_encoded_column(entry.at("columns").at(encoding.size()), input));
  std::vector<TrainedNetwork> networks;
  for (const Json& network : entry.at("networks"))
    networks.push_back(read_dense_network(network, encoding, parts.outputs));
  model_format.expect(!networks.empty(), "it has no network");
  return std::make_shared<const DenseMember>(std::move(encoding), std::move(networks));
}

}  // namespace lasius::detail
