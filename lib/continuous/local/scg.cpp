// Scaled conjugate gradient: M. F. Moller, "A scaled conjugate gradient algorithm for fast
// supervised learning" (1993). The equation numbers are this file's.
//
// In place of a line search, a short probe s along the direction p measures the curvature delta,
// and a damping lambda keeps the step where that parabola can be trusted. With g the gradient, y
// its change over the probe or the step, and u = p / |p|:
//
//   (1)  delta = s.y / s.s
//   (2)  step = u (-u.g) / (delta + lambda)
//   (3)  Delta = 2 gain / (-g.step), the gain over what the parabola predicted
//   (4)  lambda /= 4 if Delta > 0.75;  lambda += (delta + lambda) (1 - Delta) if Delta < 0.25
//   (5)  beta = max(g_new.y / g.g, 0),  p = beta p - g_new  (Polak-Ribiere)
#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

#include "continuous/local/descent.hpp"
#include "continuous/search/declaration.hpp"

namespace lasius::detail {
namespace {

template <class Real>
class ScaledConjugateGradient final : public StepRule<Real> {
 public:
  explicit ScaledConjugateGradient(Eigen::Index dimensions)
      : direction_(StepVector<Real>::Zero(dimensions)) {}

  void reset() override {
    direction_.setZero();
    damping_ = 0;
    probing_ = true;
  }

  void propose(const Iterate<Real>& current, StepVector<Real>& step) override {
    direction_.array() *= current.free.array();
    const bool leads_down = direction_.dot(current.gradient) < 0;
    if (!leads_down) direction_ = -current.projected_gradient();
    step = direction_.stableNormalized();
    if (probing_) {
      step *= static_cast<Real>(probe_length());
      return;
    }
    const double slope = current.linear_gain(step);
    // Where the parabola opens downward, the damping alone sets the step.
    const bool opens_upward = curvature_ + damping_ > 0;
    if (!opens_upward) damping_ = std::max(-2 * curvature_, slope);
    step *= static_cast<Real>(slope / (curvature_ + damping_));  // (2)
  }

  [[nodiscard]] Verdict judge(const Trial<Real>& trial) const override {
    return probing_ ? Verdict::gradient_only : StepRule<Real>::judge(trial);
  }

  void learn(const Trial<Real>& trial, Verdict verdict) override {
    const bool rejected = verdict == Verdict::reject;
    const auto change = trial.to.gradient - trial.from.gradient;
    if (probing_) {
      curvature_ = rejected ? 0 : trial.step.dot(change) / trial.step.squaredNorm();  // (1)
      probing_ = false;
      return;
    }
    const double agreement =
        std::max(2 * trial.gain / trial.linear_gain(), worst_agreement);  // (3)
    if (agreement > good_agreement) damping_ /= damping_relief;           // (4)
    if (agreement < poor_agreement) damping_ += (curvature_ + damping_) * (1 - agreement);
    if (rejected) return;
    const auto old_gradient = trial.from.projected_gradient();
    const auto new_gradient = trial.to.projected_gradient();
    const Real beta = new_gradient.dot(change) / old_gradient.squaredNorm();  // (5)
    direction_ = std::max(beta, Real{0}) * direction_ - new_gradient;
    probing_ = true;
  }

  void transfer(Record& record) override {
    record.version(1);
    record.array("direction", direction_);
    record.number("curvature", curvature_);
    record.number("damping", damping_);
    record.choice("probing", probing_);
  }

 private:
  /// The constants of (4).
  static constexpr double good_agreement = 0.75;
  static constexpr double poor_agreement = 0.25;
  static constexpr double damping_relief = 4;
  /// With this floor on Delta, one bad step shortens the next at most fivefold.
  static constexpr double worst_agreement = -3;

  /// Short enough to be local, and long enough for two gradients to differ beyond their rounding.
  static double probe_length() { return std::cbrt(std::numeric_limits<Real>::epsilon()); }

  StepVector<Real> direction_;  ///< p
  double curvature_ = 0;        ///< delta
  double damping_ = 0;          ///< lambda
  bool probing_ = true;
};

template <class Real>
std::unique_ptr<StepRule<Real>> scg_rule(const Box<Real>& box) {
  return std::make_unique<ScaledConjugateGradient<Real>>(box.dimensions());
}

}  // namespace

LocalSearchDeclaration declare(Scg& options) {
  const auto for_minimize = [options](const Box<double>& box) {
    return descent_for_minimize(box, scg_rule(box), options.steps);
  };
  const auto for_training = [options](const TrainingProblem& problem) {
    return descent_for_training(problem.box, scg_rule(problem.box), options.steps);
  };
  return {.info = {.name = "scg", .parameters = {{"steps", "steps", &options.steps}}},
          .for_minimize = for_minimize,
          .for_training = for_training};
}

}  // namespace lasius::detail
