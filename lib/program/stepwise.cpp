#include "program/stepwise.hpp"

#include <algorithm>
#include <numeric>

namespace lasius::detail {

StepwiseLookUp::StepwiseLookUp(const LookUp& look_up, const PackedOperation& packed)
    : look_up_(look_up), packed_(packed) {
  const auto share_out = [&](auto list) {
    for (const auto& placed : look_up.*list)
      (features_of_input_[placed.feature.input].*list).push_back(placed);
  };
  share_out(&LookUp::curves);
  share_out(&LookUp::values);
  share_out(&LookUp::terms);
  share_out(&LookUp::lines);
  share_out(&LookUp::waves);
  share_out(&LookUp::labels);
  for (const Placed<LabelPositions>& placed : look_up.labels) {
    if (const auto& cross = placed.feature.cross)
      features_of_input_[look_up.crosses[*cross].second].labels.push_back(placed);
  }
}

LayerState StepwiseLookUp::first_state(const WalkedCells& cells) const {
  LayerState state{.units = packed_.biases};
  sum_look_up(look_up_, packed_, cells, 0, state.units.data());
  return state;
}

void StepwiseLookUp::take_step(const WalkedCells& cells, std::size_t step,
                               LayerState& state) const {
  PickedRows picked(packed_, state.units.data(), state.units.data());
  for (const std::size_t input : cells.changed_at(step)) {
    for (const std::size_t row : {step - 1, step}) {
      picked.set_sign(row == step ? 1 : -1);
      pick(input, cells, row, picked);
    }
  }
  picked.flush();
}

StepwiseForest::StepwiseForest(const Forest& forest, const PackedOperation& packed)
    : forest_(forest), packed_(packed), cuts_(forest.features.curves.size()) {
  for (std::size_t feature = 0; feature < cuts_.size(); ++feature) {
    const Curve& curve = forest.features.curves[feature];
    cuts_[feature].below_bin.resize(curve.knots.size() + 1);
    features_of_input_[curve.input].push_back(feature);
    if (curve.cross)
      features_of_input_[forest.features.crosses[*curve.cross].second].push_back(feature);
  }
  std::vector<std::size_t> places(forest.cuts.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, {},
                           [&](std::size_t place) { return forest.cuts[place].border; });
  for (const std::size_t place : places) {
    FeatureCuts& own = cuts_[forest.cuts[place].feature];
    own.flips.push_back({static_cast<std::uint32_t>(place / tree_depth),
                         static_cast<std::uint8_t>(1U << place % tree_depth)});
    ++own.below_bin[forest.cuts[place].border + 1U];
  }
  for (FeatureCuts& own : cuts_)
    std::partial_sum(own.below_bin.begin(), own.below_bin.end(), own.below_bin.begin());
}

void StepwiseForest::move_to_bin(const WalkedCells& cells, std::size_t step, std::size_t feature,
                                 LayerState& state) const {
  const Curve& curve = forest_.features.curves[feature];
  const std::uint8_t bin = bin_of(curve.knots, forest_.features.number_of(curve, cells, step));
  const std::uint8_t old_bin = std::exchange(state.bins[feature], bin);
  const FeatureCuts& own = cuts_[feature];
  const auto [begin, end] = std::minmax(own.below_bin[bin], own.below_bin[old_bin]);
  const std::size_t width = forest_.width;
  const float* const all_values = forest_.leaves.data();
  std::uint8_t* const leaves = state.leaves.data();
  double first_sum = state.sums.front();
  for (const auto [tree, bit] : std::span(own.flips).subspan(begin, end - begin)) {
    const std::size_t leaf = leaves[tree];
    leaves[tree] = static_cast<std::uint8_t>(leaf ^ bit);
    const float* before = all_values + (tree * tree_leaves + leaf) * width;
    const float* after = all_values + (tree * tree_leaves + (leaf ^ bit)) * width;
    first_sum += after[0] - before[0];
    for (std::size_t k = 1; k < width; ++k) state.sums[k] += after[k] - before[k];
  }
  state.sums.front() = first_sum;
  const std::size_t first_unit = forest_.biases.size() - width;
  for (std::size_t k = 0; k < width; ++k)
    state.units[first_unit + k] = static_cast<float>(state.sums[k]);
}

void StepwiseForest::add_dependents(std::size_t input, std::vector<std::size_t>& features,
                                    std::vector<std::uint32_t>& trees) const {
  const auto found = features_of_input_.find(input);
  if (found == features_of_input_.end()) return;
  for (const std::size_t feature : found->second) {
    features.push_back(feature);
    for (const Flip& flip : cuts_[feature].flips) trees.push_back(flip.tree);
  }
}

std::size_t StepwiseForest::flips_between(const LayerState& one, const LayerState& other,
                                          std::size_t input) const {
  const auto found = features_of_input_.find(input);
  if (found == features_of_input_.end()) return 0;
  std::size_t flips = 0;
  for (const std::size_t feature : found->second) {
    const std::vector<std::size_t>& below_bin = cuts_[feature].below_bin;
    const auto [begin, end] =
        std::minmax(below_bin[one.bins[feature]], below_bin[other.bins[feature]]);
    flips += end - begin;
  }
  return flips;
}

/// It begins in the first bins, and so in each tree's first leaf.
LayerState StepwiseForest::first_state(const WalkedCells& cells) const {
  const std::size_t width = forest_.width;
  LayerState state{
      .units = packed_.biases,
      .sums = {forest_.biases.end() - static_cast<std::ptrdiff_t>(width), forest_.biases.end()},
      .bins = std::vector<std::uint8_t>(cuts_.size()),
      .leaves = std::vector<std::uint8_t>(forest_.trees())};
  for (std::size_t tree = 0; tree < forest_.trees(); ++tree) {
    for (std::size_t k = 0; k < width; ++k)
      state.sums[k] += forest_.leaves[tree * tree_leaves * width + k];
  }
  for (std::size_t feature = 0; feature < cuts_.size(); ++feature)
    move_to_bin(cells, 0, feature, state);
  return state;
}

void StepwiseForest::take_step(const WalkedCells& cells, std::size_t step,
                               LayerState& state) const {
  for (const std::size_t input : cells.changed_at(step)) {
    const auto found = features_of_input_.find(input);
    if (found == features_of_input_.end()) continue;
    for (const std::size_t feature : found->second) move_to_bin(cells, step, feature, state);
  }
}

}  // namespace lasius::detail
