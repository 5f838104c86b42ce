// Room in dense networks for new labels and classes.
#include <memory>

#include "learners/common/learner.hpp"
#include "learners/dense/dense_member.hpp"

namespace lasius::detail {
namespace {

/// One of a dense network's inputs starts with a multiple of the weights of an old one.
struct InputSource {
  std::size_t old_input;
  float multiple;
};

/// A new label starts with the weights of a gap, as which it was read before. A label that the
/// model knew by name only, and encoded as 0, starts with weights of 0.
std::vector<InputSource> grow_scales(Encoding& encoding, const InputCells& cells, Rows rows) {
  constexpr Scale plain{0, 1};
  std::vector<InputSource> sources;
  std::size_t first = 0;
  for (std::size_t input = 0; input < encoding.size(); ++input) {
    std::vector<Scale>& scales = encoding[input].scales;
    const std::size_t old_width = scales.size();
    const std::vector<std::size_t> counts = cells.label_counts(input, rows);
    InputSource of_gap{0, 0};
    if (counts.size() > old_width && old_width > 0) {
      const std::size_t fill = label_index(encoding[input].fill);
      of_gap = {first + fill, static_cast<float>(scales[fill].factor)};
    }
    for (std::size_t k = 0; k < old_width; ++k) {
      const bool wakes = !counts.empty() && counts[k] > 0 && scales[k].factor == 0;
      if (wakes) scales[k] = plain;
      sources.push_back({first + k, wakes ? 0.F : 1.F});
    }
    for (std::size_t k = old_width; k < counts.size(); ++k) {
      scales.push_back(plain);
      sources.push_back(of_gap);
    }
    first += old_width;
  }
  return sources;
}

/// A unit's weights, with its bias last. A `unit` past the layer's last stands for a new class.
std::vector<float> weights_of_unit(const TrainedNetwork& member, const Layer& layer,
                                   std::size_t unit) {
  const auto own = [&](std::size_t u) {
    return std::span(member.weights).subspan(weight_index(layer, u, 0), weights_a_unit(layer));
  };
  if (unit < layer.units) return {own(unit).begin(), own(unit).end()};
  std::vector<float> mean(weights_a_unit(layer));
  for (std::size_t u = 0; u < layer.units; ++u) {
    for (std::size_t w = 0; w < mean.size(); ++w)
      mean[w] += own(u)[w] / static_cast<float>(layer.units);
  }
  mean.back() -= new_class_handicap;
  return mean;
}

TrainedNetwork grown_network(const TrainedNetwork& old, std::span<const InputSource> sources,
                             std::size_t outputs) {
  std::vector<std::size_t> widths = old.network.widths();
  widths.front() = sources.size();
  widths.back() = outputs;
  TrainedNetwork grown{Network(widths, old.network.activation(), old.network.head())};
  for (std::size_t depth = 0; depth + 1 < widths.size(); ++depth) {
    for (std::size_t unit = 0; unit < widths[depth + 1]; ++unit) {
      const std::vector<float> own = weights_of_unit(old, old.network.layers()[depth], unit);
      if (depth > 0) {
        grown.weights.insert(grown.weights.end(), own.begin(), own.end());
        continue;
      }
      for (const auto& [input, multiple] : sources) grown.weights.push_back(multiple * own[input]);
      grown.weights.push_back(own.back());
    }
  }
  return grown;
}

}  // namespace

MemberPointer DenseMember::grow(const Member& old, const Schema& /*old_schema*/,
                                const InputCells& cells, Rows rows, const Outputs& outputs) {
  auto grown = std::make_shared<DenseMember>(static_cast<const DenseMember&>(old));
  const std::vector<InputSource> sources = grow_scales(grown->encoding, cells, rows);
  for (TrainedNetwork& network : grown->networks)
    network = grown_network(network, sources, outputs.count);
  return grown;
}

}  // namespace lasius::detail
