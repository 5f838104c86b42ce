#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "lasius/continuous.hpp"
#include "lasius/internal/methods.hpp"
#include "options/linear_spec.hpp"
#include "options/variable_spec.hpp"

namespace lasius::cli {

/// The flags of `minimize` that shape its search. Those that were not given are empty or unset.
struct SearchFlags {
  Space space;
  std::vector<Value> starts;
  std::vector<Value> linear;
  std::optional<NamedMethod> method;
  std::optional<std::size_t> equalities;
  std::optional<double> equality_tolerance;
  bool residuals = false;
  bool trusts_old_values = false;
  SolverOptions options;  ///< Those that flags set directly.

  /// All of them as options. The starts become points of `variables`, which are those of `space`
  /// in any order, if that has any.
  [[nodiscard]] SolverOptions options_for(const Space& variables) const {
    SolverOptions all = options;
    if (method) method->apply(all);
    for (const Value& start : starts) all.start.push_back(point_in(start, variables));
    for (const Value& spec : linear) {
      for (LinearConstraint& constraint : read_linear_constraints(spec, variables))
        all.linear_constraints.push_back(std::move(constraint));
    }
    if (equality_tolerance) all.equality_tolerance = *equality_tolerance;
    return all;
  }

 private:
  /// Values without names are in the order of the flags.
  [[nodiscard]] std::vector<double> point_in(const Value& start, const Space& variables) const {
    if (space.empty()) return read_point(start, variables);
    const std::vector<double> as_given = read_point(start, space);
    std::vector<double> point;
    for (const Variable& variable : variables)
      point.push_back(as_given[std::ranges::find(space, variable) - space.begin()]);
    return point;
  }
};

}  // namespace lasius::cli
