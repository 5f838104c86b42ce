#pragma once

#include <Eigen/Core>

#include "continuous/search/record.hpp"
#include "continuous/search/solution.hpp"

// What a gradient method gives to RuleDescent. Steps and gradients are in units of the box's step
// scales, so that a rule does not depend on the units of the variables.
namespace lasius::detail {

template <class Real>
using StepVector = Eigen::Matrix<Real, Eigen::Dynamic, 1>;

template <class Real>
struct Iterate {
  explicit Iterate(Eigen::Index size)
      : point(StepVector<Real>::Zero(size)), gradient(point), free(point) {}

  StepVector<Real> point;
  StepVector<Real> gradient;  ///< Finite.
  StepVector<Real> free;      ///< 0 where a bound blocks the way down, else 1.
  Score score{};

  [[nodiscard]] auto projected_gradient() const { return gradient.cwiseProduct(free); }
  /// The gain that the gradient predicts for a step from here.
  [[nodiscard]] double linear_gain(const StepVector<Real>& step) const {
    return -gradient.dot(step);
  }
};

/// A step that was tried, as far as the bounds let it go.
template <class Real>
struct Trial {
  const Iterate<Real>& from;
  const Iterate<Real>& to;  ///< Without a gradient if the step was rejected.
  const StepVector<Real>& step;
  double gain;  ///< By the search's ranking.

  [[nodiscard]] double linear_gain() const { return from.linear_gain(step); }
};

/// Checkpoints hold the enumerators' numbers.
enum class Verdict {
  reject,
  gradient_only,  ///< Stay, but find the gradient at the trial point.
  accept,
};

template <class Real>
class StepRule {
 public:
  virtual ~StepRule() = default;

  /// Forgets the rule's history, such as its curvature estimate.
  virtual void reset() = 0;
  virtual void propose(const Iterate<Real>& current, StepVector<Real>& step) = 0;
  /// Decides by the value alone, which saves the finite differences of a bad step.
  [[nodiscard]] virtual Verdict judge(const Trial<Real>& trial) const {
    return trial.gain > 0 ? Verdict::accept : Verdict::reject;
  }
  virtual void learn(const Trial<Real>& trial, Verdict verdict) = 0;
  virtual void transfer(Record& record) = 0;
};

}  // namespace lasius::detail
