#include "learners/lookup/lookup_member.hpp"

#include "learners/lookup/half_floats.hpp"
#include "model/networks.hpp"

namespace lasius::detail {
namespace {

using LookupGroup = std::span<const TrainedLookup* const>;

void append_rows(const LookupWeights& weights, const WeightRows& rows, std::vector<float>& to) {
  for (std::size_t row = 0; row < rows.count; ++row) {
    const auto own = std::span(weights).subspan(rows.offset + row * rows.width, rows.units);
    to.insert(to.end(), own.begin(), own.end());
  }
}

LookUp table_layer(LookupGroup group) {
  const LookupNetwork& network = group.front()->network;
  const WeightRows table = network.table();
  LookUp look_up = look_up_of(*network.features());
  look_up.shape = {group.size(), table.units};
  look_up.table.reserve(table.count * look_up.shape.size());
  for (std::size_t row = 0; row < table.count; ++row) {
    for (const TrainedLookup* trained : group)
      append_rows(trained->weights, {row * table.width, 1, table.units, table.width},
                  look_up.table);
  }
  for (const TrainedLookup* trained : group)
    append_rows(trained->weights, LookupNetwork::biases(network.layers().front()), look_up.biases);
  return look_up;
}

Multiply hidden_layer(LookupGroup group, const RowLayer& own) {
  Multiply layer{own.inputs, {group.size(), own.units}};
  for (const TrainedLookup* trained : group) {
    append_rows(trained->weights, LookupNetwork::input_weights(own), layer.weights);
    append_rows(trained->weights, LookupNetwork::biases(own), layer.biases);
  }
  return layer;
}

Multiply output_layer(LookupGroup group) {
  const LookupNetwork& network = group.front()->network;
  const WeightRows by_output = network.output_weights();
  Multiply layer{by_output.units, {group.size(), by_output.count}};
  for (const TrainedLookup* trained : group) {
    for (std::size_t input = 0; input < layer.inputs; ++input) {
      for (std::size_t unit = 0; unit < by_output.count; ++unit)
        layer.weights.push_back(
            trained->weights[by_output.offset + unit * by_output.width + input]);
    }
    append_rows(trained->weights, network.output_biases(), layer.biases);
  }
  return layer;
}

}  // namespace

TrainedLookup::TrainedLookup(LookupNetwork trained_network, LookupWeights trained_weights)
    : network(std::move(trained_network)), weights(std::move(trained_weights)) {
  for (float& weight : weights) weight = rounded_to_half(weight);
}

MemberFacts LookupMember::facts() const {
  MemberFacts facts{.kind = kind,
                    .networks = networks.size(),
                    .lookup_networks = networks.size(),
                    .hidden = networks.front().network.shape().hidden,
                    .designs = designs};
  const Features* last = nullptr;
  for (const TrainedLookup& trained : networks) {
    const Features* own = trained.network.features().get();
    facts.weights += trained.network.trained_weights();
    if (std::exchange(last, own) != own) facts.weights += own->statistics();
  }
  return facts;
}

void LookupMember::lower(const Outputs& outputs, double share, Program& program) const {
  double votes = 0;
  for (const TrainedLookup& trained : networks) votes += trained.votes;
  const auto are_alike = [](const TrainedLookup& one, const TrainedLookup& other) {
    return one.network.is_like(other.network);
  };
  for (const auto& group : groups_of(networks, are_alike)) {
    const LookupNetwork& network = group.front()->network;
    NetworkGroup lowered{.first_layer = table_layer(group),
                         .hidden_unit = row_unit_of(network.shape().activation)};
    for (const RowLayer& layer : network.layers().subspan(1))
      lowered.later_layers.push_back(hidden_layer(group, layer));
    lowered.later_layers.push_back(output_layer(group));
    for (const TrainedLookup* trained : group)
      lowered.shares.push_back(share * trained->votes / votes);
    std::move(lowered).lower(outputs, program);
  }
}

}  // namespace lasius::detail
