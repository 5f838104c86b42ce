#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "program/packed_program.hpp"
#include "simd/dispatch.hpp"

namespace lasius::detail {

/// The most rows of a Machine. Their units stay in the first-level cache.
inline constexpr std::size_t rows_a_block = Forest::bins_a_feature;

/// The state of a program on a few rows. The Reader has their `cells`, and carries out the two
/// operations that turn cells into units: sum(operation's index, operation, rows, units, spare).
template <class Reader>
class Machine {
 public:
  /// `scratch` is aligned, and holds twice the program's `most_units` for one row or a whole block.
  Machine(const PackedProgram& program, Reader& reader, Rows rows, float* scratch,
          std::span<double> outputs)
      : program_(program),
        reader_(reader),
        rows_(rows),
        units_(scratch),
        spare_(scratch + (rows.size() == 1 ? 1 : rows_a_block) * program.most_units),
        outputs_(outputs),
        width_(program.program.outputs),
        results_(program.program.results()) {}

  void run() {
    std::ranges::fill(outputs_, 0.0);
    for (const Operation& operation : program_.program.operations) {
      packed_ = &program_.operations[index_];
      std::visit([this](const auto& own) { this->apply(own); }, operation);
      ++index_;
    }
  }

 private:
  [[nodiscard]] float* units_of(std::size_t network, std::size_t place) const {
    return units_ + network * network_step_ + place * row_step_;
  }

  void apply(const LookUp& look_up) {
    network_step_ = padded_width(look_up.shape);
    row_step_ = packed_->biases.size();
    reader_.sum(index_, look_up, rows_, units_, spare_);
  }

  void apply(const Forest& forest) {
    network_step_ = row_step_ = packed_->biases.size();
    reader_.sum(index_, forest, rows_, units_, spare_);
  }

  void apply(const Multiply& layer) {
    const std::size_t width = padded_width(layer.shape);
    for (std::size_t n = 0; n < layer.shape.networks; ++n) {
      kernels_.multiply({.left = units_of(n, 0),
                         .left_row_step = row_step_,
                         .left_inner_step = 1,
                         .right = packed_->weights.data() + n * layer.inputs * width,
                         .start = packed_->biases.data() + n * width,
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
          outputs_[place * results_ + k] += vote.shares[n] * units[k];
      }
    }
  }

  void apply(const Rescale& rescale) {
    for (std::size_t first = 0; first < outputs_.size(); first += results_) {
      for (std::size_t k = 0; k < width_; ++k)
        outputs_[first + k] = rescale.factors[k] * outputs_[first + k] + rescale.constants[k];
    }
  }

  void apply(const Exponentiate& exponential) {
    for (double& output : outputs_) output = exponential.of(output);
  }

  void apply(const Normalise& /*normalise*/) {
    for (std::size_t first = 0; first < outputs_.size(); first += results_) {
      const std::span<double> own = outputs_.subspan(first, width_);
      const double total = std::accumulate(own.begin(), own.end(), 0.0);
      for (double& output : own) output /= total;
    }
  }

  void apply(const FollowTrends& follow) {
    for (std::size_t place = 0; place < rows_.size(); ++place) {
      double& output = outputs_[place * results_];
      output = with_rise(output, rise_of(follow.trends, reader_.cells, rows_[place], output),
                         follow.are_shares);
    }
  }

  void apply(const Expose& expose) {
    for (std::size_t place = 0; place < rows_.size(); ++place)
      outputs_[place * results_] *= reader_.cells.at(expose.input, rows_[place]);
  }

  void apply(const Quantiles& quantiles) {
    for (std::size_t place = 0; place < rows_.size(); ++place) {
      const std::span<double> own = outputs_.subspan(place * results_, results_);
      const double doubt = doubt_of(quantiles.trends, reader_.cells, rows_[place]);
      quantiles.write(own.front(), *units_of(0, place), doubt, own.subspan(1));
    }
  }

  const PackedProgram& program_;
  const Kernels& kernels_ = kernels();
  Reader& reader_;
  Rows rows_;
  float* units_;
  float* spare_;
  std::size_t network_step_ = 0;  ///< From one network's units to the next one's.
  std::size_t row_step_ = 0;
  std::span<double> outputs_;
  std::size_t width_;      ///< The outputs of a row.
  std::size_t results_;    ///< Those and its quantiles.
  std::size_t index_ = 0;  ///< Of the current operation.
  const PackedOperation* packed_ = nullptr;
};

}  // namespace lasius::detail
