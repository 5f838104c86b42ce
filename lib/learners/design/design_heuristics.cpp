#include "learners/design/design_heuristics.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace lasius::detail {
namespace {

struct LogRange {
  double lowest;
  double highest;

  [[nodiscard]] double at(double share) const { return lowest * std::pow(highest / lowest, share); }
};

struct ChoiceRanges {
  LogRange rate;
  LogRange weight_decay;
  double most_dropout;
  LogRange effort;
  LogRange knot_factor;
};

constexpr ChoiceRanges open_ranges{.rate = {0.005, 0.03},
                                   .weight_decay = {0.04, 1},
                                   .most_dropout = 0.3,
                                   .effort = {0.6, 3},
                                   .knot_factor = {0.25, 8}};
/// A small network seldom overfits, and its epochs are cheap.
constexpr ChoiceRanges budget_ranges{.rate = {0.008, 0.04},
                                     .weight_decay = {0.003, 0.3},
                                     .most_dropout = 0,
                                     .effort = {1.5, 5},
                                     .knot_factor = {0.7, 5}};
/// Dropout harms some tables at any rate, so this share of its range means none.
constexpr double share_without_dropout = 0.3;

/// A column with a greater share of the trails is hardly worth a trial without it.
constexpr double certain_importance = 0.002;
/// The heuristic values (eta) of a column's other uses, where the favourite has 1.
constexpr double likely_use = 0.4;
constexpr double possible_use = 0.1;
constexpr double unlikely_use = 0.01;

}  // namespace

ContinuousChoices continuous_choices_at(std::span<const double> point, bool has_budget) {
  const ChoiceRanges& ranges = has_budget ? budget_ranges : open_ranges;
  const double dropout_share = (point[2] - share_without_dropout) / (1 - share_without_dropout);
  return {.rate = ranges.rate.at(point[0]),
          .weight_decay = ranges.weight_decay.at(point[1]),
          .dropout = ranges.most_dropout * std::max(dropout_share, 0.0),
          .effort = ranges.effort.at(point[3]),
          .knot_factor = ranges.knot_factor.at(point[4])};
}

double width_heuristic(std::size_t width, bool is_first, std::optional<std::size_t> budget) {
  constexpr double open_width = 38;
  constexpr double deviation_in_doublings = 0.6;
  // Factors on sqrt(budget). A unit of the first layer costs a weight in every row of the table.
  constexpr double first_factor = 0.3;
  constexpr double upper_factor = 0.45;
  const double width_factor = is_first ? first_factor : upper_factor;
  const double affordable =
      budget ? width_factor * std::sqrt(static_cast<double>(*budget)) : open_width;
  const double doublings = std::log2(static_cast<double>(width) / std::min(affordable, open_width));
  const double z = doublings / deviation_in_doublings;
  return std::exp(-z * z / 2);
}

double depth_heuristic(std::size_t depth, std::optional<std::size_t> budget) {
  constexpr std::array open_etas{0.15, 0.7, 1.0, 0.5};
  constexpr std::array budget_etas{0.6, 1.0, 0.4, 0.05};
  return (budget ? budget_etas : open_etas).at(depth - 1);
}

double activation_heuristic(std::optional<Activation> activation) {
  constexpr double relu_heuristic = 0.35;
  constexpr double tanh_heuristic = 0.2;
  if (!activation) return 1;
  return activation == Activation::relu ? relu_heuristic : tanh_heuristic;
}

double use_heuristic(const ColumnProfile& column, ColumnUse use, ColumnUse favourite,
                     bool has_budget) {
  constexpr double nearly_straight = 0.85;
  constexpr double somewhat_rough = 1.3;
  if (use == favourite) return 1;
  if (use == ColumnUse::unused) {
    // Each sparse column is weak, but they add up.
    const bool is_doubtful =
        column.importance < certain_importance && column.kind != ColumnProfile::Kind::sparse;
    if (is_doubtful) return likely_use;
    return has_budget ? possible_use : unlikely_use;
  }
  if (favourite == ColumnUse::unused) return possible_use;
  if (use == ColumnUse::line) {
    return column.straightness > nearly_straight || has_budget ? likely_use : unlikely_use;
  }
  if (use == ColumnUse::labels)
    return column.roughness > somewhat_rough ? likely_use : possible_use;
  return column.kind == ColumnProfile::Kind::labels ? possible_use : likely_use;
}

double cross_heuristic(bool is_usual) { return is_usual ? 1 / possible_use : possible_use; }

}  // namespace lasius::detail
