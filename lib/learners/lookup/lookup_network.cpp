#include "learners/lookup/lookup_network.hpp"

#include <utility>

#include "model/networks.hpp"

namespace lasius::detail {

LookupNetwork::LookupNetwork(std::shared_ptr<const Features> features, LookupShape shape)
    : features_(std::move(features)), shape_(std::move(shape)) {
  const std::vector<std::size_t> first_rows = features_->first_rows();
  for (const std::size_t row : first_rows) first_rows_.push_back(static_cast<std::int32_t>(row));
  first_rows_.resize(round_up(first_rows.size(), widest_lanes));
  table_rows_ = first_rows.back() + features_->terms.size();

  output_offset_ = table_rows_ * round_up(shape_.hidden.front(), widest_lanes);
  RowLayer below{};
  for (const std::size_t units : shape_.hidden) {
    const RowLayer layer{.inputs = below.units,
                         .units = units,
                         .width = round_up(units, widest_lanes),
                         .offset = output_offset_,
                         .transposed = transposed_count_,
                         .scratch_column = output_column_};
    output_offset_ += (layer.inputs + 1) * layer.width;
    transposed_count_ += layer.units * below.width;
    output_column_ += 2 * layer.width;
    layers_.push_back(layer);
    below = layer;
  }
}

WeightRows LookupNetwork::table() const {
  return {0, table_rows_, layers_.front().units, layers_.front().width};
}

WeightRows LookupNetwork::input_weights(const RowLayer& layer) {
  return {layer.offset, layer.inputs, layer.units, layer.width};
}

WeightRows LookupNetwork::biases(const RowLayer& layer) {
  return {layer.offset + layer.inputs * layer.width, 1, layer.units, layer.width};
}

WeightRows LookupNetwork::output_weights() const {
  return {output_offset_, shape_.outputs, layers_.back().units, layers_.back().width};
}

WeightRows LookupNetwork::output_biases() const {
  const std::size_t offset = output_offset_ + shape_.outputs * layers_.back().width;
  return {offset, 1, shape_.outputs, round_up(shape_.outputs, widest_lanes)};
}

std::vector<WeightRows> LookupNetwork::weight_rows() const {
  std::vector<WeightRows> all{table()};
  for (const RowLayer& layer : layers_) {
    all.push_back(input_weights(layer));
    all.push_back(biases(layer));
  }
  all.push_back(output_weights());
  all.push_back(output_biases());
  return all;
}

std::size_t LookupNetwork::trained_weights() const {
  std::size_t count = 0;
  for (const WeightRows& rows : weight_rows()) count += rows.count * rows.units;
  return count;
}

std::size_t LookupNetwork::weight_count() const {
  const WeightRows last = output_biases();
  return last.offset + last.width;
}

std::size_t LookupNetwork::scratch_columns() const {
  constexpr std::size_t target_and_weight = 2;
  return output_column_ + 2 * shape_.outputs + target_and_weight;
}

LookupTopology LookupNetwork::topology() const {
  return {.features = features_->positions(),
          .first_rows = first_rows_.data(),
          .layers = layers_.data(),
          .depth = layers_.size(),
          .unit = row_unit_of(shape_.activation),
          .outputs = shape_.outputs,
          .output_offset = output_offset_,
          .output_column = output_column_,
          .head = shape_.head};
}

BatchMemory::BatchMemory(const LookupNetwork& network, std::size_t capacity)
    : capacity_(round_up(capacity, widest_lanes)),
      output_column_(network.topology().output_column),
      cells_(capacity_ * round_up(network.features()->positions(), widest_lanes)),
      fractions_(cells_.size()),
      scratch_(capacity_ * network.scratch_columns()) {}

MiniBatch BatchMemory::holding(std::span<const std::uint32_t> examples) {
  return {.rows = examples.data(),
          .size = examples.size(),
          .capacity = capacity_,
          .cells = cells_.data(),
          .fractions = fractions_.data(),
          .scratch = scratch_.data()};
}

}  // namespace lasius::detail
