// The suite as a shared library, so that contest.py can give it to SciPy and pycma.
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "continuous/codec.hpp"
#include "engineering/problem.hpp"

namespace lasius::bench {
namespace {

struct Entry : EngineeringProblem {
  bool is_held_out = false;
  detail::Codec codec{space};
  detail::Box<double> box = codec.box();

  /// With the linear constraints as any others.
  [[nodiscard]] Evaluation in_full(Point x) const {
    Evaluation result = evaluate(x);
    for (const auto& [weights, lower, upper] : linear) {
      const double sum = std::inner_product(x.begin(), x.end(), weights.begin(), 0.0);
      if (lower == upper) result.equal_zero.push_back(sum - lower);
      if (lower < upper && lower > -HUGE_VAL) result.at_most_zero.push_back(lower - sum);
      if (lower < upper && upper < HUGE_VAL) result.at_most_zero.push_back(sum - upper);
    }
    return result;
  }

  /// The peers search the unit cube, with the logarithms and the order of values that lasius has.
  [[nodiscard]] Evaluation in_cube(const double* unit) const {
    Values coordinates(space.size());
    for (std::size_t j = 0; j < space.size(); ++j)
      coordinates[j] = box.clip(j, std::lerp(box.lower()[j], box.upper()[j], unit[j]));
    Values x(space.size());
    codec.decode(coordinates.data(), x.data());
    return in_full(x);
  }
};

const std::vector<Entry>& suite() {
  static const std::vector<Entry> entries = [] {
    std::vector<Entry> all;
    for (const auto& kind : {allocation_problems(), design_problems(), fitting_problems()}) {
      for (std::size_t i = 0; i < kind.size(); ++i) all.push_back({kind[i], i % 2 == 1});
    }
    return all;
  }();
  return entries;
}

}  // namespace

/// A JSON list.
extern "C" LASIUS_API const char* describe_suite() {
  static const std::string text = [] {
    nlohmann::json all;
    for (const Entry& entry : suite()) {
      const Evaluation shape = entry.in_cube(Values(entry.space.size(), 0.5).data());
      Values levels(entry.space.size());
      for (const detail::DiscreteDimension& own : entry.box.discrete())
        levels[own.index] = own.wholes.upper - own.wholes.lower + 1;
      all.push_back({{"name", entry.name},
                     {"best_known", entry.best_known},
                     {"is_held_out", entry.is_held_out},
                     {"has_linear", !entry.linear.empty()},
                     {"levels", levels},
                     {"inequalities", shape.at_most_zero.size()},
                     {"equalities", shape.equal_zero.size()},
                     {"residuals", shape.residuals.size()}});
    }
    return all.dump();
  }();
  return text.c_str();
}

/// Writes the value, the inequalities, the equalities and the residuals.
extern "C" LASIUS_API void evaluate_in_cube(int problem, const double* unit, double* out) {
  const Evaluation result = suite()[problem].in_cube(unit);
  const Values& residuals = result.residuals;
  *out++ = std::inner_product(residuals.begin(), residuals.end(), residuals.begin(), result.value);
  for (const Values& part : {result.at_most_zero, result.equal_zero, residuals})
    out = std::ranges::copy(part, out).out;
}

/// The value that the default search finds, or infinity if that is infeasible.
extern "C" LASIUS_API double search(int problem, unsigned seed, unsigned budget, bool declares) {
  const Entry& entry = suite()[problem];
  SolverOptions options{.run = {.seed = seed, .threads = 1, .max_evaluations = budget}};
  if (declares) options.linear_constraints = entry.linear;
  const auto result =
      minimize([&](Point x) { return declares ? entry.evaluate(x) : entry.in_full(x); },
               entry.space, options);
  return result.feasible ? result.value : HUGE_VAL;
}

}  // namespace lasius::bench
