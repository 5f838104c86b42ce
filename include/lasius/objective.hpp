#pragma once

#include <concepts>
#include <functional>
#include <limits>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

// What a continuous search evaluates.
namespace lasius {

/// A value with constraints. A feasible point beats any infeasible one, and of two infeasible ones
/// the smaller sum of violations wins. NaN anywhere means that the evaluation failed.
struct Evaluation {
  double value = 0;
  std::vector<double> at_most_zero{};
  std::vector<double> equal_zero{};
  /// Set it when you looked the answer up: it then does not count as an evaluation. After 10,000 of
  /// these in a row, the search has converged.
  bool remembered = false;
  /// In place of `value`, if SolverOptions::objectives is above 1: a value for each.
  std::vector<double> objectives{};
  /// In place of `value`, which is then the sum of their squares. Hybrid descends by
  /// LevenbergMarquardt if it gets them.
  std::vector<double> residuals{};
};

namespace detail {
struct ObjectiveCalls;
}

/// Any function of one of these forms converts to an Objective, which holds a copy of it:
///
///     R f(std::span<const double> x)
///     R f(std::span<const double> x, std::span<double> gradient)
///     void f(std::span<const std::span<const double>> points, std::span<R> results)
///
/// R is double or Evaluation; NaN says that a point cannot be evaluated. `gradient` is empty when
/// only the value is wanted, and otherwise arrives filled with zeros. The last form gets a whole
/// generation at once, on the calling thread, with results that start as NaN; spell out its types.
class Objective {
  using Point = std::span<const double>;
  using Points = std::span<const Point>;

 public:
  // The forms are not a `requires` clause: that would instantiate a generic Walk with a point.
  template <class Function>
    requires(!std::same_as<Function, Objective>)
  Objective(Function function) {
    if constexpr (std::invocable<Function&, Point>) {
      at_point_ = [f = std::move(function)](Point x, std::span<double>) mutable {
        return evaluation(f(x));
      };
    } else if constexpr (std::invocable<Function&, Point, std::span<double>>) {
      has_gradient_ = true;
      at_point_ = [f = std::move(function)](Point x, std::span<double> gradient) mutable {
        return evaluation(f(x, gradient));
      };
    } else if constexpr (std::invocable<Function&, Points, std::span<double>>) {
      at_points_ = [f = std::move(function)](Points points, std::span<Evaluation> results) mutable {
        std::vector<double> values(points.size(), std::numeric_limits<double>::quiet_NaN());
        f(points, std::span(values));
        for (std::size_t i = 0; i < values.size(); ++i) results[i].value = values[i];
      };
    } else {
      static_assert(std::invocable<Function&, Points, std::span<Evaluation>>,
                    "an objective must have one of the forms listed in lasius/objective.hpp");
      at_points_ = std::move(function);
    }
  }

 private:
  friend detail::ObjectiveCalls;

  static Evaluation evaluation(Evaluation result) { return result; }
  static Evaluation evaluation(double value) { return {.value = value}; }

  std::function<Evaluation(Point, std::span<double>)> at_point_;
  std::function<void(Points, std::span<Evaluation>)> at_points_;
  bool has_gradient_ = false;
};

}  // namespace lasius
