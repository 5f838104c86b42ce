#include "mlp/model/growth.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "mlp/lookup/treatment_growth.hpp"

namespace lasius::detail {
namespace {

/// A new class begins as the mean of the others, with log odds that are lower by this.
constexpr float new_class_handicap = 3;

/// The inputs, each followed by the labels that these rows bring.
std::vector<Column> with_new_labels(std::vector<Column> inputs, const Dataset& data, Rows rows) {
  const InputCells known(inputs, data);
  std::vector<Column> grown = inputs;
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    if (inputs[input].type != ColumnType::categorical || known.column_of(input) == nullptr)
      continue;
    const Column& column = *known.column_of(input);
    std::vector<bool> is_new(column.labels.size());
    for (const std::size_t row : rows) {
      const double cell = column.values[row];
      if (!std::isnan(cell) && std::isnan(known.at(input, row))) is_new[label_index(cell)] = true;
    }
    for (std::size_t label = 0; label < is_new.size(); ++label) {
      if (is_new[label]) grown[input].labels.push_back(column.labels[label]);
    }
  }
  return grown;
}

/// One of a dense network's inputs starts with a multiple of the weights of an old one.
struct InputSource {
  std::size_t old_input;
  float multiple;
};

/// Gives `grown` its scales. A new label starts as the gap that it was. One that the model knew by
/// name only, and encoded as 0, is woken with weights of 0.
std::vector<InputSource> grow_scales(const Encoding& old, const InputCells& cells, Rows rows,
                                     Encoding& grown) {
  constexpr Scale plain{0, 1};
  grown.scales.clear();
  std::vector<InputSource> sources;
  std::size_t first = 0;
  for (std::size_t input = 0; input < old.inputs.size(); ++input) {
    const std::size_t old_width = encoded_width(old.inputs[input]);
    const std::vector<std::size_t> counts = cells.label_counts(input, rows);
    for (std::size_t k = 0; k < old_width; ++k) {
      const Scale& scale = old.scales[first + k];
      const bool wakes = !counts.empty() && counts[k] > 0 && scale.factor == 0;
      grown.scales.push_back(wakes ? plain : scale);
      sources.push_back({first + k, wakes ? 0.F : 1.F});
    }
    for (std::size_t k = old_width; k < counts.size(); ++k) {
      const std::size_t fill = first + label_index(old.fills[input]);
      grown.scales.push_back(plain);
      sources.push_back(old_width > 0
                            ? InputSource{fill, static_cast<float>(old.scales[fill].factor)}
                            : InputSource{0, 0});
    }
    first += old_width;
  }
  return sources;
}

/// A unit's weights, with its bias last. One past the layer's own is that of a new class.
std::vector<float> weights_of_unit(const Member& member, const Layer& layer, std::size_t unit) {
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

Member grown_member(const Member& old, std::span<const InputSource> sources, std::size_t outputs) {
  std::vector<std::size_t> widths = old.network.widths();
  widths.front() = sources.size();
  widths.back() = outputs;
  Member grown{Network(widths, old.network.hidden_unit(), old.network.head())};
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

LookupMember grown_lookup(const LookupMember& old, const GrownTreatment& treatment,
                          std::size_t outputs) {
  LookupShape shape = old.network.shape();
  const std::size_t old_outputs = std::exchange(shape.outputs, outputs);
  LookupNetwork network(treatment.treatment, std::move(shape));
  LookupWeights weights(network.weight_count());
  const std::size_t width = network.table().width;
  for (std::size_t row = 0; row < treatment.source_rows.size(); ++row) {
    if (const std::optional<std::size_t> source = treatment.source_rows[row]) {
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
  LookupMember grown(std::move(network), std::move(weights));
  grown.votes = old.votes;
  return grown;
}

}  // namespace

ModelParts grown_for(const ModelParts& old, const Dataset& data, Rows rows) {
  ModelParts grown{.encoding = old.encoding};
  Encoding& encoding = grown.encoding;
  encoding.inputs = with_new_labels(old.encoding.inputs, data, rows);
  encoding.target.labels = data.target().labels;
  const InputCells cells(encoding.inputs, data);

  if (!old.members.empty()) {
    const std::vector<InputSource> sources = grow_scales(old.encoding, cells, rows, encoding);
    for (const Member& member : old.members) {
      grown.members.push_back(grown_member(member, sources, encoding.outputs()));
    }
  }
  const Treatment* last = nullptr;
  GrownTreatment treatment;
  for (const LookupMember& lookup : old.lookups) {
    const Treatment* own = lookup.network.treatment().get();
    if (std::exchange(last, own) != own) {
      treatment = grown_treatment(*own, old.encoding.inputs, cells, rows,
                                  /*keeps_unused=*/!old.designs.empty());
    }
    grown.lookups.push_back(grown_lookup(lookup, treatment, encoding.outputs()));
  }
  grown.adjustment = old.adjustment;
  grown.adjustment.resize(encoding.outputs());
  return grown;
}

}  // namespace lasius::detail
