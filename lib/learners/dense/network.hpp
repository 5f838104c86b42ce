#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "lasius/design.hpp"
#include "simd/kernels.hpp"

namespace lasius::detail {

/// A unit's weights: one for each input, and then its bias.
constexpr std::size_t weights_a_unit(const Layer& layer) { return layer.inputs + 1; }

constexpr std::size_t weights_in(const Layer& layer) { return layer.units * weights_a_unit(layer); }

/// Where a weight stands among all of the network's. The input `layer.inputs` is the bias.
constexpr std::size_t weight_index(const Layer& layer, std::size_t unit, std::size_t input) {
  return layer.offset + unit * weights_a_unit(layer) + input;
}

/// A feed-forward network without its weights: a list of layers, each of which knows its shape,
/// its activation and where its weights are. Nothing else works out that layout.
class Network {
 public:
  Network() = default;
  /// `widths` goes from the inputs to the outputs.
  Network(std::vector<std::size_t> widths, Activation activation, Head head);

  [[nodiscard]] std::span<const Layer> layers() const { return layers_; }
  [[nodiscard]] std::span<const Layer> hidden_layers() const {
    return layers().first(layers_.size() - 1);
  }
  /// The activation that the network was made with, even if it has no hidden layer to use it.
  [[nodiscard]] Activation activation() const { return activation_; }
  [[nodiscard]] Head head() const { return head_; }
  /// The units in each layer, from the inputs to the outputs.
  [[nodiscard]] const std::vector<std::size_t>& widths() const { return widths_; }
  [[nodiscard]] std::size_t inputs() const { return widths_.front(); }
  [[nodiscard]] std::size_t outputs() const { return widths_.back(); }
  /// Biases included.
  [[nodiscard]] std::size_t weight_count() const { return weight_count_; }

  /// The kernels' view of the network, which must outlive it.
  [[nodiscard]] Topology topology() const { return {layers_.data(), layers_.size(), head_}; }

  /// The floats that a Pass needs for blocks of this stride.
  [[nodiscard]] std::size_t scratch_size(std::size_t stride) const {
    return scratch_columns_ * stride;
  }

 private:
  void add_layer(std::size_t inputs, std::size_t units, Unit activation);

  std::vector<Layer> layers_;
  std::vector<std::size_t> widths_;
  Activation activation_ = Activation::tanh;
  Head head_ = Head::linear_squared;
  std::size_t weight_count_ = 0;
  std::size_t scratch_columns_ = 0;
};

struct TrainedNetwork {
  Network network{};
  std::vector<float> weights{};
};

}  // namespace lasius::detail
