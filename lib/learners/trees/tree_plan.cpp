#include "learners/trees/tree_plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace lasius::detail {
namespace {

/// What an effort means on a table of `reference_rows`.
struct EffortSettings {
  std::size_t ants;
  double rate;
  double sampled_share;
  double candidates;
  std::size_t most_trees;
};

// All of these were chosen on the tuning tables of `bench/run boosting`.
constexpr double reference_rows = 10'000;
constexpr std::array settings_by_effort{
    EffortSettings{
        .ants = 3, .rate = 0.45, .sampled_share = 0.15, .candidates = 3, .most_trees = 400},
    EffortSettings{
        .ants = 6, .rate = 0.3, .sampled_share = 0.22, .candidates = 4, .most_trees = 600},
    EffortSettings{
        .ants = 12, .rate = 0.15, .sampled_share = 0.3, .candidates = 5, .most_trees = 1'200}};
constexpr double highest_rate = 0.6;
/// A table with fewer rows has few and large parts, and an ant for each.
constexpr std::size_t fewest_rows_for_many_parts = 1'500;

}  // namespace

std::size_t tree_parts(std::size_t rows) {
  constexpr std::size_t few_parts = 8;
  // As look-up networks have, so that both hold out the same rows.
  constexpr std::size_t many_parts = 12;
  return rows < fewest_rows_for_many_parts ? few_parts : many_parts;
}

TreePlan::TreePlan(Effort effort, std::size_t rows, std::size_t features) {
  const EffortSettings& settings = settings_by_effort.at(static_cast<std::size_t>(effort));
  const double size = static_cast<double>(rows) / reference_rows;
  const bool takes_all_parts = rows < fewest_rows_for_many_parts && effort != Effort::quick;
  ants = takes_all_parts ? tree_parts(rows) : settings.ants;
  most_trees = settings.most_trees;

  // More rows bear longer steps, and a smaller share of them shows the best cut.
  constexpr double rate_power = 0.2;
  constexpr double share_power = -0.4;
  rate = std::min(settings.rate * std::pow(size, rate_power), highest_rate);
  sampled_share = settings.sampled_share * std::min(std::pow(size, share_power), 2.0);

  constexpr double candidates_a_root = 0.7;
  candidates = static_cast<std::size_t>(
      std::max(settings.candidates, candidates_a_root * std::sqrt(static_cast<double>(features))));
}

void TreePlan::limit_trees(std::size_t trees) {
  constexpr std::size_t fewest_trees_of_an_ant = 150;
  constexpr double summed_rates = 20;  // with less, the trees stop short of the signal
  ants = std::clamp<std::size_t>(trees / fewest_trees_of_an_ant, 1, ants);
  most_trees = std::min(most_trees, trees / ants);
  rate = std::clamp(summed_rates / static_cast<double>(most_trees), rate, highest_rate);
}

double TreePlan::rate_of(std::size_t tree) const {
  constexpr double first_share = 0.3;
  constexpr double rising_share = 0.5;  // of the most trees, over which it would rise from 0 to 1
  return rate * std::min(1.0, first_share + static_cast<double>(tree) /
                                                (rising_share * static_cast<double>(most_trees)));
}

}  // namespace lasius::detail
