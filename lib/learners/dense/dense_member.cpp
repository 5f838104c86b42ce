#include "learners/dense/dense_member.hpp"

#include <memory>

#include "model/networks.hpp"

namespace lasius::detail {
namespace {

using DenseGroup = std::span<const TrainedNetwork* const>;

/// The first layer becomes a table, with a row for each input.
LookUp first_dense_layer(DenseGroup group, const Encoding& encoding) {
  const Layer& layer = group.front()->network.layers().front();
  LookUp look_up{.shape = {group.size(), layer.units}};
  const std::vector<InputRow> rows = lower_encoding(encoding, look_up);
  look_up.table.resize(rows.size() * look_up.shape.size());
  for (const TrainedNetwork* trained : group) {
    for (std::size_t unit = 0; unit < layer.units; ++unit) {
      double bias = trained->weights[weight_index(layer, unit, layer.inputs)];
      for (std::size_t input = 0; input < rows.size(); ++input) {
        const double weight = trained->weights[weight_index(layer, unit, input)];
        look_up.table[input * look_up.shape.size() + look_up.biases.size()] =
            static_cast<float>(rows[input].multiple * weight);
        bias += rows[input].resting * weight;
      }
      look_up.biases.push_back(static_cast<float>(bias));
    }
  }
  return look_up;
}

Multiply later_dense_layer(DenseGroup group, const Layer& own) {
  Multiply layer{own.inputs, {group.size(), own.units}};
  for (const TrainedNetwork* trained : group) {
    for (std::size_t input = 0; input <= own.inputs; ++input) {
      std::vector<float>& to = input < own.inputs ? layer.weights : layer.biases;
      for (std::size_t unit = 0; unit < own.units; ++unit)
        to.push_back(trained->weights[weight_index(own, unit, input)]);
    }
  }
  return layer;
}

}  // namespace

MemberFacts DenseMember::facts() const {
  MemberFacts facts{.kind = kind, .networks = networks.size()};
  for (const TrainedNetwork& trained : networks) facts.weights += trained.weights.size();
  for (const Layer& layer : networks.front().network.hidden_layers())
    facts.hidden.push_back(layer.units);
  return facts;
}

void DenseMember::lower(const Outputs& outputs, double share, Program& program) const {
  const auto are_alike = [](const TrainedNetwork& one, const TrainedNetwork& other) {
    return one.network.widths() == other.network.widths() &&
           one.network.activation() == other.network.activation();
  };
  for (const auto& group : groups_of(networks, are_alike)) {
    const Network& network = group.front()->network;
    NetworkGroup lowered{
        .first_layer = first_dense_layer(group, encoding),
        .hidden_unit = row_unit_of(network.activation()),
        .shares = std::vector(group.size(), share / static_cast<double>(networks.size()))};
    for (const Layer& layer : network.layers().subspan(1))
      lowered.later_layers.push_back(later_dense_layer(group, layer));
    std::move(lowered).lower(outputs, program);
  }
}

MemberPointer DenseMember::flat_beyond(std::span<const Trend> trends) const {
  auto copy = std::make_shared<DenseMember>(*this);
  for (const Trend& trend : trends) {
    if (encoding[trend.input].scales.empty()) continue;
    Scale& scale = copy->encoding[trend.input].scales.front();
    (trend.side > 0 ? scale.highest : scale.lowest) = trend.start;
  }
  return copy;
}

}  // namespace lasius::detail
