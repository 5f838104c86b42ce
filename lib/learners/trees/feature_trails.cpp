#include "learners/trees/feature_trails.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace lasius::detail {
namespace {

// Chosen on the tuning tables of `bench/run boosting`.
constexpr float trail_evaporation = 0.3F;
constexpr float lowest_feature_trail = 0.05F;  // beside a mean of 1
constexpr double credit_kept = 0.9;            // from one generation to the next
/// The chance to try a feature of the same tree again, since an interval takes two cuts.
constexpr double chance_to_return = 0.2;

}  // namespace

FeatureTrails::FeatureTrails(std::span<const double> allowed)
    : pheromone_({.width = allowed.size(), .by_component = true}),
      allowed_features_(std::reduce(allowed.begin(), allowed.end())),
      credits_(allowed.size()),
      running_weights_(allowed.size()) {
  if (allowed.empty()) return;
  pheromone_.set_heuristic(0, allowed, 1);
  accumulate_weights();
}

void FeatureTrails::accumulate_weights() {
  const std::span weights(pheromone_.weights(0), credits_.size());
  std::inclusive_scan(weights.begin(), weights.end(), running_weights_.begin(), std::plus{}, 0.0);
}

std::size_t FeatureTrails::draw(std::span<const TreeCut> earlier, Random& random) const {
  if (!earlier.empty() && random.uniform() < chance_to_return)
    return earlier[random.below(earlier.size())].feature;
  const double point = random.uniform() * running_weights_.back();
  const auto found = std::ranges::upper_bound(running_weights_, point) - running_weights_.begin();
  return std::min(static_cast<std::size_t>(found), credits_.size() - 1);
}

void FeatureTrails::credit(const Tree& tree) {
  for (std::size_t level = 0; level < tree_depth; ++level)
    credits_[tree.cuts.at(level).feature] += tree.cut_gains.at(level);
}

void FeatureTrails::update() {
  std::vector<double> deposits;
  deposits.reserve(credits_.size());
  for (double& credit : credits_) {
    deposits.push_back(std::sqrt(std::max(credit, 0.0)));
    credit *= credit_kept;
  }
  const double mean = std::reduce(deposits.begin(), deposits.end()) / allowed_features_;
  if (!std::isnormal(mean)) return;
  pheromone_.evaporate(1 - trail_evaporation, lowest_feature_trail, Pheromone::max_trail);
  for (std::size_t feature = 0; feature < deposits.size(); ++feature) {
    if (deposits[feature] == 0) continue;
    pheromone_.update_path({{.choice = static_cast<int>(feature)}}, 1,
                           trail_evaporation * static_cast<float>(deposits[feature] / mean));
  }
  accumulate_weights();
}

}  // namespace lasius::detail
