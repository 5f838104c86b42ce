#pragma once

#include <limits>
#include <span>

#include "lasius/objective.hpp"

namespace lasius::detail {

/// The library's way into an Objective.
struct ObjectiveCalls {
  const Objective& objective;

  [[nodiscard]] bool has_gradient() const { return objective.has_gradient_; }
  [[nodiscard]] bool takes_batches() const { return objective.at_points_ != nullptr; }

  void at_points(std::span<const std::span<const double>> points,
                 std::span<Evaluation> results) const {
    for (Evaluation& result : results) result = {.value = std::numeric_limits<double>::quiet_NaN()};
    objective.at_points_(points, results);
  }

  /// For an objective that takes single points.
  [[nodiscard]] Evaluation at_point(std::span<const double> x, std::span<double> gradient) const {
    return objective.at_point_(x, gradient);
  }

  /// For an objective of any form.
  [[nodiscard]] Evaluation without_gradient(std::span<const double> x) const {
    if (!takes_batches()) return at_point(x, {});
    Evaluation result;
    at_points({&x, 1}, {&result, 1});
    return result;
  }
};

}  // namespace lasius::detail
