#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "model/outputs.hpp"

// What members of networks share when they lower themselves.
namespace lasius::detail {

/// Groups the networks that are alike, in the order of the first of each group.
template <class Network, class Alike>
std::vector<std::vector<const Network*>> groups_of(const std::vector<Network>& networks,
                                                   Alike are_alike) {
  std::vector<std::vector<const Network*>> groups;
  for (const Network& network : networks) {
    const auto fits = [&](const auto& group) { return are_alike(*group.front(), network); };
    const auto found = std::ranges::find_if(groups, fits);
    (found == groups.end() ? groups.emplace_back() : *found).push_back(&network);
  }
  return groups;
}

/// Networks of one shape that share their features.
struct NetworkGroup {
  LookUp first_layer{};
  std::vector<Multiply> later_layers{};
  RowUnit hidden_unit = RowUnit::relu;
  std::vector<double> shares{};

  void lower(const Outputs& outputs, Program& program) && {
    UnitShape shape = first_layer.shape;
    program.operations.emplace_back(std::move(first_layer));
    for (Multiply& layer : later_layers) {
      program.operations.emplace_back(Activate{shape, hidden_unit});
      shape = layer.shape;
      program.operations.emplace_back(std::move(layer));
    }
    outputs.lower_head(shape, program);
    program.operations.emplace_back(Vote{std::move(shares)});
  }
};

/// Throws OptionError for a number that is no activation.
inline RowUnit row_unit_of(Activation activation) {
  switch (activation) {
    case Activation::logistic: return RowUnit::logistic;
    case Activation::tanh: return RowUnit::tanh;
    case Activation::relu: return RowUnit::relu;
    case Activation::hard_swish: return RowUnit::hard_swish;
  }
  throw OptionError("the activation is none that lasius has");
}

}  // namespace lasius::detail
