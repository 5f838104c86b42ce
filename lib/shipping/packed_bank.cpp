#include "shipping/packed_bank.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

#include "simd/dispatch.hpp"

namespace lasius::detail {
namespace {

/// Each run of `units` numbers is followed by `padding`, up to whole vectors.
AlignedVector<float> padded(std::span<const float> numbers, std::size_t units, float padding) {
  const std::size_t width = round_up(units, widest_lanes);
  AlignedVector<float> result(numbers.size() / units * width, padding);
  for (std::size_t run = 0; run < numbers.size() / units; ++run) {
    std::copy_n(&numbers[run * units], units, &result[run * width]);
  }
  return result;
}

/// Collects multiples of a table's rows, and has the kernel add them up many at a time.
class PickedRows {
 public:
  /// `job` has all but the picks.
  PickedRows(const Kernels& kernels, const RowSum& job) : kernels_(kernels), job_(job) {}

  void add(std::size_t row, float share) {
    if (count_ == capacity) flush();
    rows_[count_] = static_cast<std::uint32_t>(row);
    shares_[count_] = share;
    ++count_;
  }

  void add_position(std::size_t first_row, float position) {
    const auto whole = static_cast<std::uint32_t>(position);
    const float fraction = position - static_cast<float>(whole);
    add(first_row + whole, 1 - fraction);
    if (fraction > 0) add(first_row + whole + 1, fraction);
  }

  void flush() {
    job_.picks = rows_.data();
    job_.shares = shares_.data();
    job_.count = std::exchange(count_, 0);
    kernels_.sum_rows(job_);
    job_.start = job_.result;
  }

 private:
  static constexpr std::size_t capacity = 256;

  const Kernels& kernels_;
  RowSum job_;
  std::size_t count_ = 0;
  std::array<std::uint32_t, capacity> rows_;
  std::array<float, capacity> shares_;
};

void pick_for_numbers(const Bank& bank, const RowCells& cells, PickedRows& picked) {
  for (const auto& [slot, curve, first_row] : bank.curves) {
    const double cell = cells.number(slot);
    const bool has_phase = curve.cycle && !std::isnan(cell);
    picked.add_position(first_row,
                        curve.position_of(has_phase ? phase_in(*curve.cycle, cell) : cell));
  }
  for (const auto& [slot, embedding, first_row] : bank.values) {
    picked.add_position(first_row, embedding.position_of(cells.number(slot)));
  }
  for (const auto& [slot, term, row] : bank.terms) {
    const double cell = cells.number(slot);
    if (cell != term.centre && !std::isnan(cell)) picked.add(row, term.multiple_of(cell));
  }
  for (const auto& [slot, scale, fill, row] : bank.lines) {
    picked.add(row, scaled(std::isnan(cells.number(slot)) ? fill : cells.number(slot), scale));
  }
  for (const auto& [slot, cycle, first_row] : bank.waves) {
    if (std::isnan(cells.number(slot))) continue;
    const double angle = 2 * std::numbers::pi * phase_in(cycle, cells.number(slot));
    picked.add(first_row, static_cast<float>(std::sin(angle)));
    picked.add(first_row + 1, static_cast<float>(std::cos(angle)));
  }
}

void pick_for_labels(const Bank& bank, const RowCells& row, PickedRows& picked) {
  std::optional<std::size_t> last_pairs;  // the features of one cross are neighbours
  std::size_t pair = 0;
  for (const LabelFeature& feature : bank.labels) {
    if (feature.pairs && std::exchange(last_pairs, feature.pairs) != feature.pairs) {
      const auto& [first, second, codes] = bank.pairs[*feature.pairs];
      pair = place_of_pair(
          codes, pair_code(row.labels[first], row.labels[second], row.label_counts[second]));
    }
    const std::size_t label = feature.pairs ? pair : row.labels[feature.slot];
    picked.add_position(feature.first_row, feature.positions[label]);
  }
}

}  // namespace

PackedBank::PackedBank(Bank bank) : bank_(std::move(bank)), kernels_(&kernels()) {
  constexpr float no_chance = -1e30F;  // so that padding takes no part in a softmax
  for (const FlatLayer& layer : bank_.layers) {
    const bool gives_softmax =
        &layer == &bank_.layers.back() && bank_.head == Head::softmax_entropy;
    layers_.push_back({.inputs = layer.inputs,
                       .width = round_up(layer.units, widest_lanes),
                       .weights = padded(layer.weights, layer.units, 0),
                       .biases = padded(layer.biases, layer.units, gives_softmax ? no_chance : 0)});
    widest_ = std::max(widest_, layers_.back().biases.size());
  }
  bank_.layers = {};
}

// NOLINTNEXTLINE(readability-non-const-parameter): the kernel writes to it
void PackedBank::look_up(const RowCells& row, float* sums) const {
  const PackedLayer& table = layers_.front();
  PickedRows picked(*kernels_, {.matrix = table.weights.data(),
                                .width = table.biases.size(),
                                .picks = nullptr,
                                .shares = nullptr,
                                .count = 0,
                                .start = table.biases.data(),
                                .result = sums});
  pick_for_numbers(bank_, row, picked);
  pick_for_labels(bank_, row, picked);
  picked.flush();
}

void PackedBank::add_outputs(const RowCells& row, float* scratch, std::span<double> means) const {
  float* values = scratch;
  float* next = scratch + widest_;
  look_up(row, values);
  for (std::size_t depth = 1; depth < layers_.size(); ++depth) {
    const PackedLayer& below = layers_[depth - 1];
    const PackedLayer& layer = layers_[depth];
    kernels_->activate(bank_.unit, values, below.biases.size());
    for (std::size_t n = 0; n < bank_.networks(); ++n) {
      kernels_->sum_rows({.matrix = &layer.weights[n * layer.inputs * layer.width],
                          .width = layer.width,
                          .picks = nullptr,
                          .shares = values + n * below.width,
                          .count = layer.inputs,
                          .start = &layer.biases[n * layer.width],
                          .result = next + n * layer.width});
    }
    std::swap(values, next);
  }

  const std::size_t width = layers_.back().width;
  for (std::size_t n = 0; n < bank_.networks(); ++n) {
    float* outputs = values + n * width;
    if (bank_.head == Head::softmax_entropy) kernels_->softmax(outputs, width);
    if (bank_.head == Head::logistic_squared) kernels_->activate(RowUnit::logistic, outputs, width);
    for (std::size_t k = 0; k < means.size(); ++k) means[k] += bank_.shares[n] * outputs[k];
  }
}

}  // namespace lasius::detail
