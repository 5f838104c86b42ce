#include "shipping/flat_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

#include "mlp/network/activations.hpp"

namespace lasius::detail {
namespace {

/// Groups the members that are alike, in the order of the first of each group.
template <class Item, class Alike>
std::vector<std::vector<const Item*>> groups_of(const std::vector<Item>& members, Alike are_alike) {
  std::vector<std::vector<const Item*>> groups;
  for (const Item& member : members) {
    const auto fits = [&](const auto& group) { return are_alike(*group.front(), member); };
    const auto found = std::ranges::find_if(groups, fits);
    (found == groups.end() ? groups.emplace_back() : *found).push_back(&member);
  }
  return groups;
}

void append_rows(const LookupWeights& weights, const WeightRows& rows, std::vector<float>& to) {
  for (std::size_t row = 0; row < rows.count; ++row) {
    const auto own = std::span(weights).subspan(rows.offset + row * rows.width, rows.units);
    to.insert(to.end(), own.begin(), own.end());
  }
}

LabelFeature statistic_feature(const Curve& curve, std::size_t slot, std::size_t first_row) {
  LabelFeature feature{slot, curve.cross, {}, first_row, curve.knots.size(), /*interpolates=*/true};
  for (const float number : curve.by_label) feature.positions.push_back(curve.position_of(number));
  return feature;
}

LabelFeature embedding_feature(const Embedding& embedding, std::size_t slot,
                               std::size_t first_row) {
  LabelFeature feature{slot, {}, {}, first_row, embedding.rows, /*interpolates=*/false};
  for (const std::uint32_t row : embedding.row_of_label)
    feature.positions.push_back(static_cast<float>(row));
  feature.positions.push_back(0);
  return feature;
}

void add_features(const Treatment& treatment, std::span<const std::size_t> slots, Bank& bank) {
  for (const Cross& cross : treatment.crosses) {
    bank.pairs.push_back({slots[cross.first], slots[cross.second], cross.pairs});
  }
  std::size_t row = 0;
  for (const Curve& curve : treatment.curves) {
    if (curve.by_label.empty()) {
      bank.curves.push_back({slots[curve.input], curve, row});
    } else {
      bank.labels.push_back(statistic_feature(curve, slots[curve.input], row));
    }
    row += curve.rows();
  }
  for (const Embedding& embedding : treatment.embeddings) {
    if (embedding.numbers.empty()) {
      bank.labels.push_back(embedding_feature(embedding, slots[embedding.input], row));
    } else {
      bank.values.push_back({slots[embedding.input], embedding, row});
    }
    row += embedding.rows;
  }
  for (const Term& term : treatment.terms) bank.terms.push_back({slots[term.input], term, row++});
}

FlatLayer output_layer(std::span<const LookupMember* const> members) {
  const LookupNetwork& network = members.front()->network;
  const WeightRows by_output = network.output_weights();
  FlatLayer layer{.inputs = by_output.units, .units = by_output.count};
  for (const LookupMember* member : members) {
    for (std::size_t input = 0; input < layer.inputs; ++input) {
      for (std::size_t unit = 0; unit < layer.units; ++unit) {
        layer.weights.push_back(member->weights[by_output.offset + unit * by_output.width + input]);
      }
    }
    append_rows(member->weights, network.output_biases(), layer.biases);
  }
  return layer;
}

Bank lookup_bank(std::span<const LookupMember* const> members, std::span<const std::size_t> slots) {
  const LookupNetwork& network = members.front()->network;
  Bank bank{.unit = network.shape().unit, .head = network.topology().head};
  add_features(*network.treatment(), slots, bank);
  for (const RowLayer& own : network.layers()) {
    FlatLayer& layer = bank.layers.emplace_back(FlatLayer{own.inputs, own.units});
    for (const LookupMember* member : members) {
      append_rows(member->weights, LookupNetwork::input_weights(own), layer.weights);
      append_rows(member->weights, LookupNetwork::biases(own), layer.biases);
    }
  }
  const WeightRows table = network.table();
  bank.layers.front().inputs = table.count;
  for (std::size_t row = 0; row < table.count; ++row) {
    for (const LookupMember* member : members) {
      append_rows(member->weights, {row * table.width, 1, table.units, table.width},
                  bank.layers.front().weights);
    }
  }
  bank.layers.push_back(output_layer(members));
  for (const LookupMember* member : members) bank.shares.push_back(member->votes);
  return bank;
}

/// Makes a table of the first layer of dense networks, with a row for each of their inputs.
class DenseTable {
 public:
  DenseTable(std::span<const Member* const> members, const Encoding& encoding, Bank& bank)
      : members_(members),
        layer_(members.front()->network.layers().front()),
        encoding_(encoding),
        bank_(bank) {
    for (const Member* member : members) {
      for (std::size_t unit = 0; unit < layer_.units; ++unit) {
        biases_.push_back(member->weights[weight_index(layer_, unit, layer_.inputs)]);
      }
    }
  }

  FlatLayer build(std::span<const std::size_t> slots) && {
    for (std::size_t input = 0; input < slots.size(); ++input) {
      const Column& column = encoding_.inputs[input];
      if (column.type == ColumnType::numeric) {
        add_number(slots[input], encoding_.fills[input], column.is_time);
      } else if (!column.labels.empty()) {
        add_labels(slots[input], encoding_.fills[input], column.labels.size());
      }
    }
    return {rows_, layer_.units, std::move(table_), {biases_.begin(), biases_.end()}};
  }

 private:
  /// The next input's weights become a row, times `multiple`. `resting` times them joins the
  /// biases.
  void add_row(double multiple, double resting = 0) {
    std::size_t column = 0;
    for (const Member* member : members_) {
      for (std::size_t unit = 0; unit < layer_.units; ++unit) {
        const double weight = member->weights[weight_index(layer_, unit, rows_)];
        table_.push_back(static_cast<float>(multiple * weight));
        biases_[column++] += resting * weight;
      }
    }
    ++rows_;
  }

  void add_number(std::size_t slot, double fill, bool is_time) {
    const Scale& scale = encoding_.scales[rows_];
    if (scale.factor != 0) bank_.lines.push_back({slot, scale, fill, rows_});
    add_row(1);
    if (!is_time) return;
    for (const Cycle cycle : all_cycles) {
      const double factor = encoding_.scales[rows_].factor;
      if (factor != 0) bank_.waves.push_back({slot, cycle, rows_});
      add_row(factor);
      add_row(factor);
    }
  }

  void add_labels(std::size_t slot, double fill, std::size_t count) {
    LabelFeature feature{slot, {}, std::vector<float>(count), rows_, count, /*interpolates=*/false};
    std::iota(feature.positions.begin(), feature.positions.end(), 0.F);
    feature.positions.push_back(static_cast<float>(fill));
    bank_.labels.push_back(std::move(feature));
    for (std::size_t label = 0; label < count; ++label) {
      const double off = scaled(0, encoding_.scales[rows_]);
      const double on = scaled(1, encoding_.scales[rows_]);
      add_row(on - off, off);
    }
  }

  std::span<const Member* const> members_;
  const Layer& layer_;
  const Encoding& encoding_;
  Bank& bank_;
  std::size_t rows_ = 0;
  std::vector<float> table_;
  std::vector<double> biases_;
};

FlatLayer dense_layer(std::span<const Member* const> members, const Layer& own) {
  FlatLayer layer{own.inputs, own.units};
  for (const Member* member : members) {
    for (std::size_t input = 0; input <= own.inputs; ++input) {
      std::vector<float>& to = input < own.inputs ? layer.weights : layer.biases;
      for (std::size_t unit = 0; unit < own.units; ++unit) {
        to.push_back(member->weights[weight_index(own, unit, input)]);
      }
    }
  }
  return layer;
}

Bank dense_bank(std::span<const Member* const> members, const Encoding& encoding,
                std::span<const std::size_t> slots) {
  const Network& network = members.front()->network;
  Bank bank{.unit = activation_with(&ActivationEntry::unit, network.hidden_unit()).row_unit,
            .head = network.head(),
            .shares = std::vector<double>(members.size(), 1)};
  bank.layers.push_back(DenseTable(members, encoding, bank).build(slots));
  for (const Layer& layer : network.layers().subspan(1)) {
    bank.layers.push_back(dense_layer(members, layer));
  }
  return bank;
}

}  // namespace

bool FlatModel::needs_doubles() const {
  constexpr double largest_size = 1e28;  // which leaves room for far inputs
  constexpr double smallest_size = 1e-30;
  constexpr double finest_share = 1e-5;  // a float's last digit is a hundredth of this
  if (predicts_classes()) return false;
  const bool is_logarithmic = target_scale.is_logarithmic();
  const double offset = target_scale.scale.offset;
  const double level = is_logarithmic ? std::exp(offset) : std::abs(offset);
  double spread = is_logarithmic ? level : target_scale.unit();
  for (const Trend& trend : adjustment.trends)
    spread += is_logarithmic ? 0 : std::abs(trend.slope) * trend.reach;
  const double size = level + spread;
  const bool is_too_fine = spread > 0 && spread < finest_share * size;
  return size > largest_size || (size > 0 && size < smallest_size) || is_too_fine;
}

FlatModel flattened(const ModelParts& parts) {
  const Encoding& encoding = parts.encoding;
  FlatModel flat{.target = encoding.target, .target_scale = encoding.target_scale};
  std::vector<std::size_t> slots;
  for (const Column& input : encoding.inputs) {
    std::vector<Column>& kind = input.type == ColumnType::numeric ? flat.numbers : flat.labels;
    slots.push_back(kind.size());
    kind.push_back(input);
    for (const double code : gap_codes_of(input)) flat.gap_codes.push_back({slots.back(), code});
  }
  flat.adjustment = parts.adjustment;
  flat.adjustment.resize(flat.outputs());
  std::erase_if(flat.adjustment.trends, [](const Trend& trend) { return trend.is_flat(); });
  for (Trend& trend : flat.adjustment.trends) trend.input = slots[trend.input];

  const auto dense_alike = [](const Member& one, const Member& other) {
    return one.network.widths() == other.network.widths() &&
           one.network.hidden_unit() == other.network.hidden_unit();
  };
  for (const auto& group : groups_of(parts.members, dense_alike)) {
    flat.banks.push_back(dense_bank(group, encoding, slots));
  }
  const auto lookups_alike = [](const LookupMember& one, const LookupMember& other) {
    return one.network.is_like(other.network);
  };
  for (const auto& group : groups_of(parts.lookups, lookups_alike)) {
    flat.banks.push_back(lookup_bank(group, slots));
  }
  const double votes = parts.votes();
  for (Bank& bank : flat.banks) {
    for (double& share : bank.shares) share /= votes;
  }
  return flat;
}

}  // namespace lasius::detail
