#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "learners/design/column_profiles.hpp"

// What ants believe before any design has been scored: the ranges of the continuous choices, and
// the heuristic, eta, of the others. A `budget` limits the weights of a network.
namespace lasius::detail {

struct ContinuousChoices {
  static constexpr std::size_t dimensions = 5;

  double rate;
  double weight_decay;
  double dropout;
  double effort;
  double knot_factor;  ///< Multiplies the usual knots.
};

/// `point` is in the unit cube.
ContinuousChoices continuous_choices_at(std::span<const double> point, bool has_budget);

double width_heuristic(std::size_t width, bool is_first, std::optional<std::size_t> budget);
double depth_heuristic(std::size_t depth, std::optional<std::size_t> budget);
double activation_heuristic(std::optional<Activation> activation);
/// The eta of a use. The `favourite`, which is the default's use or suits the budget, has 1.
double use_heuristic(const ColumnProfile& column, ColumnUse use, ColumnUse favourite,
                     bool has_budget);
/// The eta of adding a cross. Leaving it out has 1.
double cross_heuristic(bool is_usual);

}  // namespace lasius::detail
