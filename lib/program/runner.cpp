#include "program/runner.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <optional>
#include <utility>

#include "core/parallel.hpp"
#include "simd/dispatch.hpp"

namespace lasius::detail {
namespace {

/// Their units stay in the first-level cache.
constexpr std::size_t rows_a_block = Forest::bins_a_feature;
constexpr std::uint32_t no_term = std::numeric_limits<std::uint32_t>::max();

std::size_t padded_width(const UnitShape& shape) { return round_up(shape.units, widest_lanes); }

/// Empties `numbers`, and returns them with zeros after each network's units.
AlignedVector<float> take_padded(std::vector<float>& numbers, const UnitShape& shape) {
  const std::size_t width = padded_width(shape);
  const std::size_t runs = numbers.size() / shape.units;
  AlignedVector<float> padded(runs * width);
  for (std::size_t run = 0; run < runs; ++run)
    std::copy_n(&numbers[run * shape.units], shape.units, &padded[run * width]);
  numbers = std::vector<float>();
  return padded;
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

template <class Cells>
void pick_for_numbers(const LookUp& look_up, const Cells& cells, std::size_t row,
                      PickedRows& picked) {
  for (const auto& [curve, first_row] : look_up.curves) {
    const double cell = cells.at(curve.input, row);
    const bool has_phase = curve.cycle && !std::isnan(cell);
    picked.add_position(first_row,
                        curve.position_of(has_phase ? phase_in(*curve.cycle, cell) : cell));
  }
  for (const auto& [embedding, first_row] : look_up.values) {
    picked.add_position(first_row, embedding.position_of(cells.at(embedding.input, row)));
  }
  for (const auto& [line, first_row] : look_up.lines) {
    const double cell = cells.at(line.input, row);
    picked.add(first_row, scaled(std::isnan(cell) ? line.fill : cell, line.scale));
  }
  for (const auto& [wave, first_row] : look_up.waves) {
    const double time = cells.at(wave.input, row);
    if (std::isnan(time)) continue;
    const double angle = 2 * std::numbers::pi * phase_in(wave.cycle, time);
    picked.add(first_row, static_cast<float>(std::sin(angle)));
    picked.add(first_row + 1, static_cast<float>(std::cos(angle)));
  }
}

template <class Cells>
void pick_for_labels(const LookUp& look_up, const Cells& cells, std::size_t row,
                     PickedRows& picked) {
  std::optional<std::size_t> last_cross;  // the features of one cross are neighbours
  std::size_t pair = 0;
  for (const auto& [labels, first_row] : look_up.labels) {
    if (labels.cross && std::exchange(last_cross, labels.cross) != labels.cross)
      pair = look_up.crosses[*labels.cross].pair_of(cells, row);
    const std::size_t label = labels.cross ? pair : label_or_gap(cells, labels.input, row);
    picked.add_position(first_row, labels.positions[label]);
  }
}

}  // namespace

/// The state of a program on a few rows.
template <class Cells>
class Runner::Machine {
 public:
  Machine(const Runner& runner, const Cells& cells, Rows rows, float* scratch,
          std::span<double> outputs)
      : runner_(runner),
        cells_(cells),
        rows_(rows),
        units_(scratch),
        spare_(scratch + (rows.size() == 1 ? 1 : rows_a_block) * runner.most_units_),
        outputs_(outputs),
        width_(runner.program_.outputs) {}

  void run() {
    std::ranges::fill(outputs_, 0.0);
    packed_ = runner_.packed_.data();
    for (const Operation& operation : runner_.program_.operations) {
      std::visit([this](const auto& own) { this->apply(own); }, operation);
      ++packed_;
    }
  }

 private:
  [[nodiscard]] float* units_of(std::size_t network, std::size_t place) const {
    return units_ + network * network_step_ + place * row_step_;
  }

  void pick_for_terms(const LookUp& look_up, std::size_t row, PickedRows& picked) const {
    const auto add = [&](std::size_t index, double cell) {
      const auto& [term, first_row] = look_up.terms[index];
      if (cell != term.centre && !std::isnan(cell)) picked.add(first_row, term.multiple_of(cell));
    };
    for (const std::uint32_t index : packed_->other_terms)
      add(index, cells_.at(look_up.terms[index].feature.input, row));
    const std::vector<std::uint32_t>& term_of_input = packed_->term_of_input;
    if (term_of_input.empty()) return;
    cells_.for_each_stored_cell(row, [&](std::size_t input, double cell) {
      if (input < term_of_input.size() && term_of_input[input] != no_term)
        add(term_of_input[input], cell);
    });
  }

  void apply(const LookUp& look_up) {
    network_step_ = padded_width(look_up.shape);
    row_step_ = packed_->biases.size();
    for (std::size_t place = 0; place < rows_.size(); ++place) {
      PickedRows picked(kernels_, {.matrix = packed_->weights.data(),
                                   .width = row_step_,
                                   .picks = nullptr,
                                   .shares = nullptr,
                                   .count = 0,
                                   .start = packed_->biases.data(),
                                   .result = units_of(0, place)});
      pick_for_numbers(look_up, cells_, rows_[place], picked);
      pick_for_terms(look_up, rows_[place], picked);
      pick_for_labels(look_up, cells_, rows_[place], picked);
      picked.flush();
    }
  }

  /// The bins take the place of the spare units.
  void apply(const Forest& forest) {
    network_step_ = row_step_ = packed_->biases.size();
    auto* bins = reinterpret_cast<std::uint8_t*>(spare_);
    const std::size_t places = rows_.size() == 1 ? 1 : Forest::bins_a_feature;
    std::uint8_t* next = bins;
    for (const Curve& curve : forest.features.curves) {
      std::fill_n(next, places, 0);
      for (std::size_t place = 0; place < rows_.size(); ++place)
        next[place] = bin_of(curve.knots, forest.features.number_of(curve, cells_, rows_[place]));
      next += places;
    }
    for (std::size_t place = 0; place < rows_.size(); ++place)
      std::ranges::copy(packed_->biases, units_of(0, place));
    forest.add_leaves(bins, rows_.size(), units_, row_step_);
  }

  void apply(const Multiply& layer) {
    const std::size_t width = padded_width(layer.shape);
    for (std::size_t n = 0; n < layer.shape.networks; ++n) {
      kernels_.multiply({.left = units_of(n, 0),
                         .left_row_step = row_step_,
                         .left_inner_step = 1,
                         .right = &packed_->weights[n * layer.inputs * width],
                         .start = &packed_->biases[n * width],
                         .result = spare_ + n * rows_.size() * width,
                         .rows = rows_.size(),
                         .inner = layer.inputs,
                         .width = width});
    }
    std::swap(units_, spare_);
    network_step_ = rows_.size() * width;
    row_step_ = width;
  }

  void apply(const Activate& activate) {
    kernels_.activate(activate.unit, units_,
                      rows_.size() * activate.shape.networks * padded_width(activate.shape));
  }

  void apply(const Softmax& softmax) {
    constexpr float no_chance = -1e30F;  // so that the padding takes no part
    const std::size_t width = padded_width(softmax.shape);
    for (std::size_t run = 0; run < rows_.size() * softmax.shape.networks; ++run)
      std::fill(units_ + run * width + softmax.shape.units, units_ + (run + 1) * width, no_chance);
    for (std::size_t run = 0; run < rows_.size() * softmax.shape.networks; ++run)
      kernels_.softmax(units_ + run * width, width);
  }

  void apply(const Vote& vote) {
    for (std::size_t place = 0; place < rows_.size(); ++place) {
      for (std::size_t n = 0; n < vote.shares.size(); ++n) {
        const float* units = units_of(n, place);
        for (std::size_t k = 0; k < width_; ++k)
          outputs_[place * width_ + k] += vote.shares[n] * units[k];
      }
    }
  }

  void apply(const Rescale& rescale) {
    for (std::size_t first = 0; first < outputs_.size(); first += width_) {
      for (std::size_t k = 0; k < width_; ++k)
        outputs_[first + k] = rescale.factors[k] * outputs_[first + k] + rescale.constants[k];
    }
  }

  void apply(const Exponentiate& exponential) {
    for (double& output : outputs_) output = exponential.of(output);
  }

  void apply(const Normalise& /*normalise*/) {
    for (std::size_t first = 0; first < outputs_.size(); first += width_) {
      const std::span<double> own = outputs_.subspan(first, width_);
      const double total = std::accumulate(own.begin(), own.end(), 0.0);
      for (double& output : own) output /= total;
    }
  }

  void apply(const FollowTrends& follow) {
    for (std::size_t place = 0; place < rows_.size(); ++place) {
      double& output = outputs_[place];
      output = with_rise(output, rise_of(follow.trends, cells_, rows_[place], output),
                         follow.are_shares);
    }
  }

  const Runner& runner_;
  const Kernels& kernels_ = kernels();
  const Cells& cells_;
  Rows rows_;
  float* units_;
  float* spare_;
  std::size_t network_step_ = 0;  ///< From one network's units to the next one's.
  std::size_t row_step_ = 0;
  std::span<double> outputs_;
  std::size_t width_;               ///< The outputs of a row.
  const Packed* packed_ = nullptr;  ///< That of the current operation.
};

void Runner::index_terms(const LookUp& look_up, Packed& packed) {
  std::vector<std::uint32_t>& term_of_input = packed.term_of_input;
  for (std::uint32_t index = 0; index < look_up.terms.size(); ++index) {
    const Term& term = look_up.terms[index].feature;
    if (term.centre == 0 && term.input >= term_of_input.size())
      term_of_input.resize(term.input + 1, no_term);
    if (term.centre == 0 && term_of_input[term.input] == no_term) {
      term_of_input[term.input] = index;
    } else {
      packed.other_terms.push_back(index);
    }
  }
}

Runner::Runner(Program program) : program_(std::move(program)) {
  for (Operation& operation : program_.operations) {
    Packed& packed = packed_.emplace_back();
    if (auto* look_up = std::get_if<LookUp>(&operation)) {
      packed = {take_padded(look_up->table, look_up->shape),
                take_padded(look_up->biases, look_up->shape)};
      index_terms(*look_up, packed);
    }
    if (auto* layer = std::get_if<Multiply>(&operation))
      packed = {take_padded(layer->weights, layer->shape),
                take_padded(layer->biases, layer->shape)};
    if (const auto* forest = std::get_if<Forest>(&operation)) {
      std::vector<float> biases = forest->biases;
      packed.biases = take_padded(biases, {1, biases.size()});
      const std::size_t room_for_bins = ceil_div(forest->features.curves.size(), sizeof(float));
      most_units_ = std::max(most_units_, round_up(room_for_bins, widest_lanes));
    }
    most_units_ = std::max(most_units_, packed.biases.size());
  }
}

std::vector<double> Runner::outputs(const InputCells& cells, Rows rows) const {
  const std::size_t width = program_.outputs;
  std::vector<double> outputs(rows.size() * width);
  parallel_ranges(rows.size(), rows_a_task, HUGE_VAL, [&](std::size_t begin, std::size_t end) {
    AlignedVector<float> scratch((end - begin == 1 ? 1 : rows_a_block) * scratch_size());
    for (std::size_t first = begin; first < end; first += rows_a_block) {
      const Rows block = rows.subspan(first, std::min(rows_a_block, end - first));
      Machine<InputCells>(*this, cells, block, scratch.data(),
                          std::span(outputs).subspan(first * width, block.size() * width))
          .run();
    }
  });
  return outputs;
}

void Runner::run(const RowCells& cells, float* scratch, std::span<double> outputs) const {
  constexpr std::size_t only_row = 0;
  Machine<RowCells>(*this, cells, {&only_row, 1}, scratch, outputs).run();
}

}  // namespace lasius::detail
