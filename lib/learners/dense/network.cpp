#include "learners/dense/network.hpp"

#include <utility>

namespace lasius::detail {

namespace {

Unit dense_unit_of(Activation activation) {
  switch (activation) {
    case Activation::logistic: return Unit::logistic;
    case Activation::tanh: return Unit::tanh;
    case Activation::relu: return Unit::relu;
    default: throw OptionError("the activation is none that dense networks have");
  }
}

}  // namespace

Network::Network(std::vector<std::size_t> widths, Activation activation, Head head)
    : widths_(std::move(widths)), activation_(activation), head_(head) {
  const Unit hidden = dense_unit_of(activation);
  const Unit output_unit = head == Head::logistic_squared ? Unit::logistic : Unit::identity;
  for (std::size_t i = 1; i < widths_.size(); ++i) {
    const bool last = i + 1 == widths_.size();
    add_layer(widths_[i - 1], widths_[i], last ? output_unit : hidden);
  }
}

void Network::add_layer(std::size_t inputs, std::size_t units, Unit activation) {
  // Scratch holds the last layer first, so the earlier ones move back. See Pass::scratch.
  const std::size_t columns = 2 * (units + 1);
  for (Layer& earlier : layers_) earlier.scratch_column += columns;
  scratch_columns_ += columns;

  layers_.push_back({.inputs = inputs,
                     .units = units,
                     .activation = activation,
                     .offset = weight_count_,
                     .scratch_column = 0});
  weight_count_ += weights_in(layers_.back());
}

}  // namespace lasius::detail
