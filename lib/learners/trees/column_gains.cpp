#include "learners/trees/column_gains.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace lasius::detail {

void ColumnGains::add(const TreeColony& colony, const Features& features) {
  for (const TreeAnt& ant : colony.ants()) {
    for (const Tree& tree : ant.trees()) {
      std::map<std::size_t, double> own;
      for (std::size_t level = 0; level < tree_depth; ++level) {
        const Curve& curve = features.curves[tree.cuts.at(level).feature];
        for (const std::size_t input : inputs_behind(curve, features)) {
          gains_[input] += tree.cut_gains.at(level) / 2;
          own[owners_[input]] += tree.cut_gains.at(level) / 2;
        }
      }
      for (const auto& [input, gain] : own) {
        for (const auto& [other, other_gain] : own) {
          if (other > input && gain > 0 && other_gain > 0)
            pair_gains_[{input, other}] += std::min(gain, other_gain);
        }
      }
    }
  }
}

std::vector<double> ColumnGains::shares() const {
  double total = 0;
  for (const double gain : gains_) total += std::max(gain, 0.0);
  if (total == 0) return {};
  std::vector<double> all;
  all.reserve(gains_.size());
  for (const double gain : gains_) all.push_back(std::max(gain, 0.0) / total);
  return all;
}

ColumnTrails ColumnGains::trails() const {
  constexpr std::size_t most_pairs = 100;
  ColumnTrails trails;
  const std::vector<double> by_input = shares();
  if (by_input.empty()) return trails;
  trails.columns.resize(std::ranges::max(owners_) + 1);
  for (std::size_t input = 0; input < by_input.size(); ++input)
    trails.columns[owners_[input]] += by_input[input];

  double pair_total = 0;
  for (const auto& [inputs, gain] : pair_gains_) {
    if (trails.columns[inputs.first] == 0 || trails.columns[inputs.second] == 0) continue;
    trails.pairs.push_back({inputs.first, inputs.second, gain});
    pair_total += gain;
  }
  for (ColumnTrails::Pair& pair : trails.pairs) pair.share /= pair_total;
  std::ranges::stable_sort(trails.pairs, std::greater{}, &ColumnTrails::Pair::share);
  trails.pairs.resize(std::min(trails.pairs.size(), most_pairs));
  return trails;
}

std::vector<std::size_t> ColumnGains::useless_inputs(const InputCells& cells) const {
  // Noise loses as much as it gains, so the greatest loss shows how much it can gain.
  constexpr double margin = 1.5;
  const double noise = margin * std::max(-std::ranges::min(gains_), 0.0);
  std::vector<std::size_t> useless;
  std::size_t useful = 0;
  for (std::size_t input = 0; input < gains_.size(); ++input) {
    if (cells.is_sparse(input)) continue;  // each is weak, but they add up
    if (gains_[input] > noise) {
      ++useful;
    } else {
      useless.push_back(input);
    }
  }
  constexpr std::size_t fewest_useless = 20;
  constexpr std::size_t useless_for_one_useful = 2;
  const bool are_many = useless.size() >= std::max(fewest_useless, useless_for_one_useful * useful);
  return are_many && useful > 0 ? useless : std::vector<std::size_t>{};
}

}  // namespace lasius::detail
