// Room in look-up networks for new labels, numbers and classes.
#include <algorithm>
#include <memory>

#include "learners/common/learner.hpp"
#include "learners/lookup/feature_growth.hpp"
#include "learners/lookup/lookup_member.hpp"

namespace lasius::detail {
namespace {

void add_new_classes(const LookupNetwork& network, std::size_t old_outputs,
                     LookupWeights& weights) {
  const WeightRows rows = network.output_weights();
  float* biases = &weights[network.output_biases().offset];
  const float share = 1 / static_cast<float>(old_outputs);
  for (std::size_t added = old_outputs; added < rows.count; ++added) {
    biases[added] = -new_class_handicap;
    for (std::size_t known = 0; known < old_outputs; ++known) {
      biases[added] += share * biases[known];
      for (std::size_t unit = 0; unit < rows.units; ++unit) {
        weights[rows.offset + added * rows.width + unit] +=
            share * weights[rows.offset + known * rows.width + unit];
      }
    }
  }
}

TrainedLookup grown_lookup(const TrainedLookup& old, const GrownFeatures& features,
                           std::size_t outputs) {
  LookupShape shape = old.network.shape();
  const std::size_t old_outputs = std::exchange(shape.outputs, outputs);
  LookupNetwork network(features.features, std::move(shape));
  LookupWeights weights(network.weight_count());
  const std::size_t width = network.table().width;
  for (std::size_t row = 0; row < features.source_rows.size(); ++row) {
    if (const std::optional<std::size_t> source = features.source_rows[row]) {
      std::copy_n(&old.weights[*source * width], width, &weights[row * width]);
    }
  }
  const std::vector<WeightRows> from = old.network.weight_rows();
  const std::vector<WeightRows> to = network.weight_rows();
  for (std::size_t part = 1; part < from.size(); ++part) {  // all after the table
    std::copy_n(&old.weights[from[part].offset], from[part].count * from[part].width,
                &weights[to[part].offset]);
  }
  add_new_classes(network, old_outputs, weights);
  TrainedLookup grown(std::move(network), std::move(weights));
  grown.votes = old.votes;
  return grown;
}

}  // namespace

MemberPointer LookupMember::grow(const Member& old, const Schema& old_schema,
                                 const InputCells& cells, Rows rows, const Outputs& outputs) {
  const auto& member = static_cast<const LookupMember&>(old);
  std::vector<TrainedLookup> networks;
  const Features* last = nullptr;
  GrownFeatures features;
  for (const TrainedLookup& trained : member.networks) {
    const Features* own = trained.network.features().get();
    if (std::exchange(last, own) != own)
      features = grown_features(*own, old_schema.inputs, cells, rows,
                                /*keeps_unused=*/!member.designs.empty());
    networks.push_back(grown_lookup(trained, features, outputs.count));
  }
  return std::make_shared<const LookupMember>(std::move(networks), member.designs);
}

}  // namespace lasius::detail
