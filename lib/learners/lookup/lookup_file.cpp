#include "learners/lookup/lookup_file.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <utility>

#include "core/checks.hpp"
#include "learners/lookup/design_file.hpp"
#include "learners/lookup/half_floats.hpp"
#include "model/model_format.hpp"

template <>
inline constexpr auto lasius::spellings<lasius::detail::Cycle> = [] {
  using enum detail::Cycle;
  return std::to_array<Spelling<detail::Cycle>>(
      {{"day", day}, {"week", week}, {"month", month}, {"year", year}});
}();

namespace lasius::detail {
namespace {

/// Positions are floats, which count exactly up to here.
constexpr std::size_t most_feature_rows = 1U << 23U;
constexpr double most_member_votes = 1e6;

Json write_curve(const Curve& curve) {
  Json json{{"input", curve.input}, {"knots", curve.knots}};
  if (curve.cycle) {
    json["cycle"] = name_of(*curve.cycle);
  }
  if (curve.cross) json["cross"] = *curve.cross;
  if (!curve.by_label.empty()) {
    std::string halves;
    append_halves(curve.by_label, halves);
    json["by_label"] = std::move(halves);
  }
  return json;
}

Json write_embedding(const Embedding& embedding) {
  if (!embedding.numbers.empty())
    return {{"input", embedding.input}, {"numbers", embedding.numbers}};
  return {{"input", embedding.input}, {"row_of_label", embedding.row_of_label}};
}

Json write_lookup(const TrainedLookup& member, std::size_t features) {
  const LookupShape& shape = member.network.shape();
  return {{"features", features},
          {"hidden", shape.hidden},
          {"hidden_units", name_of(shape.activation)},
          {"votes", member.votes},
          {"weights", write_lookup_weights(member.network, member.weights)}};
}

std::vector<double> read_ascending(const Json& json) {
  auto numbers = json.get<std::vector<double>>();
  const bool ascends = std::ranges::adjacent_find(numbers, std::greater_equal{}) == numbers.end();
  model_format.expect(ascends && !numbers.empty() && numbers.size() < most_feature_rows,
                      "a list of knots is empty or out of order");
  return numbers;
}

class FeatureReader {
 public:
  explicit FeatureReader(std::span<const Column> inputs) : inputs_(inputs) {}

  [[nodiscard]] Features read(const Json& json) const {
    Features features;
    for (const Json& entry : json.at("crosses")) features.crosses.push_back(cross(entry));
    for (const Json& entry : json.at("curves"))
      features.curves.push_back(curve(entry, features.crosses));
    for (const Json& entry : json.at("embeddings")) features.embeddings.push_back(embedding(entry));
    for (const Json& entry : json.at("terms")) {
      features.terms.push_back(
          {input(entry.at(0), ColumnType::numeric), entry.at(1), entry.at(2), entry.at(3)});
      const double power = features.terms.back().power;
      model_format.expect(power > 0 && power <= 1, "a term's power is out of range");
    }
    return features;
  }

 private:
  [[nodiscard]] std::size_t input(const Json& json, ColumnType type) const {
    const std::size_t index = read_index(json, inputs_.size(), "a feature names no input");
    model_format.expect(inputs_[index].holds_numbers() == (type == ColumnType::numeric),
                        "a feature does not fit its input");
    return index;
  }

  [[nodiscard]] Cross cross(const Json& json) const {
    Cross cross{input(json.at("inputs").at(0), ColumnType::categorical),
                input(json.at("inputs").at(1), ColumnType::categorical)};
    for (const Json& code : json.at("pairs")) {
      const bool ascends =
          code.is_number_unsigned() && (cross.pairs.empty() || code > cross.pairs.back());
      model_format.expect(ascends, "the pairs of a cross are out of order");
      cross.pairs.push_back(code);
    }
    return cross;
  }

  [[nodiscard]] Curve curve(const Json& json, std::span<const Cross> crosses) const {
    const bool of_labels = json.contains("by_label");
    Curve curve{
        .input = input(json.at("input"), of_labels ? ColumnType::categorical : ColumnType::numeric),
        .knots = read_ascending(json.at("knots"))};
    if (json.contains("cycle")) {
      curve.cycle = read_spelt<Cycle>(json.at("cycle"));
    }
    if (!of_labels) return curve;
    std::size_t labels = inputs_[curve.input].labels.size();
    if (json.contains("cross")) {
      curve.cross = read_index(json.at("cross"), crosses.size(), "a curve names no cross");
      labels = crosses[*curve.cross].pairs.size();
    }
    curve.by_label = read_halves(json.at("by_label").get_ref<const std::string&>());
    model_format.expect(curve.by_label.size() == labels + 1, "a curve does not fit its labels");
    return curve;
  }

  [[nodiscard]] Embedding embedding(const Json& json) const {
    if (json.contains("numbers")) {
      std::vector<double> numbers = read_ascending(json.at("numbers"));
      const std::size_t rows = numbers.size() + 1;
      return {.input = input(json.at("input"), ColumnType::numeric),
              .rows = rows,
              .numbers = std::move(numbers)};
    }
    Embedding embedding{.input = input(json.at("input"), ColumnType::categorical)};
    const std::size_t labels = inputs_[embedding.input].labels.size();
    const std::string_view problem = "an embedding does not fit its labels";
    model_format.expect(json.at("row_of_label").size() == labels, problem);
    for (const Json& entry : json.at("row_of_label")) {
      const std::size_t row = read_index(entry, std::min(labels + 1, most_feature_rows), problem);
      embedding.row_of_label.push_back(static_cast<std::uint32_t>(row));
      embedding.rows = std::max(embedding.rows, row + 1);
    }
    return embedding;
  }

  std::span<const Column> inputs_;
};

LookupShape read_shape(const Json& json, const Outputs& outputs) {
  LookupShape shape{.hidden = read_widths(json.at("hidden")),
                    .activation = read_spelt<Activation>(json.at("hidden_units")),
                    .outputs = outputs.count,
                    .head = outputs.head()};
  model_format.expect(!shape.hidden.empty() && shape.head != Head::logistic_squared,
                      "the layers do not fit the columns");
  return shape;
}

}  // namespace

Json write_features(const Features& features) {
  Json json{{"crosses", Json::array()},
            {"curves", Json::array()},
            {"embeddings", Json::array()},
            {"terms", Json::array()}};
  for (const Cross& cross : features.crosses) {
    json["crosses"].push_back({{"inputs", {cross.first, cross.second}}, {"pairs", cross.pairs}});
  }
  for (const Curve& curve : features.curves) json["curves"].push_back(write_curve(curve));
  for (const Embedding& embedding : features.embeddings) {
    json["embeddings"].push_back(write_embedding(embedding));
  }
  for (const Term& term : features.terms) {
    json["terms"].push_back({term.input, term.factor, term.power, term.centre});
  }
  return json;
}

Features read_features(const Json& json, std::span<const Column> inputs) {
  return FeatureReader(inputs).read(json);
}

std::string write_lookup_weights(const LookupNetwork& network, const LookupWeights& weights) {
  std::string halves;
  for (const WeightRows& rows : network.weight_rows()) {
    for (std::size_t row = 0; row < rows.count; ++row) {
      append_halves({&weights[rows.offset + row * rows.width], rows.units}, halves);
    }
  }
  return halves;
}

LookupWeights read_lookup_weights(const LookupNetwork& network, const std::string& halves) {
  const std::vector<float> values = read_halves(halves);
  const std::vector<WeightRows> layout = network.weight_rows();
  double count = 0;  // which cannot overflow
  for (const WeightRows& rows : layout) {
    count += static_cast<double>(rows.count) * static_cast<double>(rows.units);
  }
  model_format.expect(count == static_cast<double>(values.size()),
                      "the weights do not fit the layers");
  LookupWeights weights(network.weight_count());
  const float* next = values.data();
  for (const WeightRows& rows : layout) {
    for (std::size_t row = 0; row < rows.count; ++row, next += rows.units) {
      std::copy_n(next, rows.units, &weights[rows.offset + row * rows.width]);
    }
  }
  return weights;
}

/// Networks that share their features share their entry.
void LookupMember::write(Json& entry) const {
  std::vector<const Features*> written;
  entry["features"] = Json::array();
  for (const TrainedLookup& trained : networks) {
    const Features* own = trained.network.features().get();
    const auto index = static_cast<std::size_t>(std::ranges::find(written, own) - written.begin());
    if (index == written.size()) {
      written.push_back(own);
      entry["features"].push_back(write_features(*own));
    }
    entry["networks"].push_back(write_lookup(trained, index));
  }
  for (const Design& design : designs) entry["designs"].push_back(write_design(design));
}

MemberPointer LookupMember::read(const Json& entry, const ModelParts& parts) {
  std::vector<std::shared_ptr<const Features>> features;
  for (const Json& json : entry.at("features"))
    features.push_back(std::make_shared<const Features>(read_features(json, parts.schema.inputs)));
  std::vector<TrainedLookup> networks;
  for (const Json& json : entry.at("networks")) {
    const std::size_t index =
        read_index(json.at("features"), features.size(), "a network has no features");
    LookupNetwork network(features[index], read_shape(json, parts.outputs));
    LookupWeights weights =
        read_lookup_weights(network, json.at("weights").get_ref<const std::string&>());
    double& votes = networks.emplace_back(std::move(network), std::move(weights)).votes;
    votes = json.at("votes");
    model_format.expect(votes > 0 && votes <= most_member_votes,
                        "a network's votes are out of range");
  }
  model_format.expect(!networks.empty(), "it has no network");
  std::vector<Design> designs;
  for (const Json& json : entry.value("designs", Json::array())) {
    const Design& design = designs.emplace_back(read_design(json, parts.schema.inputs));
    model_format.expect(design.networks > 0 && design.share > 0,
                        "a design has no part in the model");
  }
  return std::make_shared<const LookupMember>(std::move(networks), std::move(designs));
}

}  // namespace lasius::detail
