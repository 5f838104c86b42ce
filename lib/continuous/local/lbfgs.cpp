// Limited-memory BFGS: J. Nocedal, "Updating quasi-Newton matrices with limited storage" (1980).
// The equation numbers are this file's.
//
// g is the projected gradient. For each of the last m steps, s_k is the step and y_k the change in
// the gradient. The two-loop recursion turns d = -g into the quasi-Newton direction:
//
//   (1)  newest to oldest:  alpha_k = s_k.d / s_k.y_k,  d -= alpha_k y_k
//   (2)  d *= s.y / y.y, of the newest pair
//   (3)  oldest to newest:  beta = y_k.d / s_k.y_k,  d += (alpha_k - beta) s_k
//
// The step is t d. After a step that gained `gain` where the gradient predicted `linear`, and was
// rejected, t backtracks to the least point of the parabola that fits both:
//
//   (4)  t *= linear / (2 (linear - gain))
#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

#include "continuous/local/descent.hpp"
#include "continuous/search/declaration.hpp"
#include "core/checks.hpp"

namespace lasius::detail {
namespace {

template <class Real>
class LimitedMemoryBfgs final : public StepRule<Real> {
 public:
  LimitedMemoryBfgs(Eigen::Index dimensions, Eigen::Index memory)
      : steps_(Matrix::Zero(dimensions, memory)),
        changes_(steps_),
        curvatures_(StepVector<Real>::Zero(memory)),
        alphas_(memory),
        direction_(StepVector<Real>::Zero(dimensions)),
        change_(dimensions) {}

  void reset() override {
    pairs_ = 0;
    length_ = 1;
    backtracking_ = false;
  }

  void propose(const Iterate<Real>& current, StepVector<Real>& step) override {
    if (!backtracking_) find_direction(current);
    step = direction_ * static_cast<Real>(length_);
  }

  void learn(const Trial<Real>& trial, Verdict verdict) override {
    backtracking_ = verdict == Verdict::reject;
    if (backtracking_) {
      const double linear = trial.linear_gain();
      const double factor = linear / (2 * (linear - trial.gain));  // (4); it may be NaN
      length_ *= factor > least_backtrack ? std::min(factor, most_backtrack) : least_backtrack;
      return;
    }
    change_ = (trial.to.gradient - trial.from.gradient).cwiseProduct(trial.from.free);
    const Real curvature = trial.step.dot(change_);
    const bool curves_upward =
        curvature > std::numeric_limits<Real>::min() && std::isnormal(change_.squaredNorm());
    if (!curves_upward) {
      length_ *= expansion;
      return;
    }
    const Eigen::Index slot = slot_of(pairs_++);
    steps_.col(slot) = trial.step;
    changes_.col(slot) = change_;
    curvatures_[slot] = curvature;
    length_ = 1;
  }

  void transfer(Record& record) override {
    record.version(1);
    record.array("steps", steps_);
    record.array("changes", changes_);
    record.array("curvatures", curvatures_);
    record.array("direction", direction_);
    record.count("pairs", pairs_);
    record.number("length", length_);
    record.choice("backtracking", backtracking_);
  }

 private:
  using Matrix = Eigen::Matrix<Real, Eigen::Dynamic, Eigen::Dynamic>;

  /// Safeguards on (4): a parabola that fits badly neither collapses the step nor repeats it.
  static constexpr double least_backtrack = 0.1;
  static constexpr double most_backtrack = 0.5;
  /// A step over which the slope did not ease gives no pair, and the next is this much longer.
  static constexpr double expansion = 3;

  [[nodiscard]] Eigen::Index slot_of(std::size_t pair) const {
    return static_cast<Eigen::Index>(pair) % steps_.cols();
  }

  void find_direction(const Iterate<Real>& current) {
    direction_ = -current.projected_gradient();
    if (pairs_ == 0) return direction_.stableNormalize();
    const std::size_t oldest = pairs_ - std::min(pairs_, static_cast<std::size_t>(steps_.cols()));
    for (std::size_t pair = pairs_; pair-- > oldest;) {  // (1)
      const Eigen::Index k = slot_of(pair);
      alphas_[k] = steps_.col(k).dot(direction_) / curvatures_[k];
      direction_ -= alphas_[k] * changes_.col(k);
    }
    const Eigen::Index newest = slot_of(pairs_ - 1);
    direction_ *= curvatures_[newest] / changes_.col(newest).squaredNorm();  // (2)
    for (std::size_t pair = oldest; pair < pairs_; ++pair) {                 // (3)
      const Eigen::Index k = slot_of(pair);
      const Real beta = changes_.col(k).dot(direction_) / curvatures_[k];
      direction_ += (alphas_[k] - beta) * steps_.col(k);
    }
    direction_.array() *= current.free.array();
  }

  Matrix steps_;                 ///< s: a ring of columns.
  Matrix changes_;               ///< y: a ring of columns.
  StepVector<Real> curvatures_;  ///< s.y
  StepVector<Real> alphas_;
  StepVector<Real> direction_;  ///< d
  StepVector<Real> change_;
  std::size_t pairs_ = 0;  ///< The pairs (s, y) stored since the last reset.
  double length_ = 1;      ///< t
  bool backtracking_ = false;
};

/// The default m in training, and the least default in `minimize`.
constexpr std::size_t short_memory = 10;

/// A long memory pays on ill-conditioned problems, until it costs more than an evaluation.
std::size_t memory_for_minimize(std::size_t variables) {
  constexpr std::size_t pairs_a_variable = 10;
  constexpr std::size_t affordable_numbers = 10'000;  // pairs times variables
  constexpr std::size_t longest = 300;
  const std::size_t useful = short_memory + pairs_a_variable * variables;
  const std::size_t affordable = affordable_numbers / variables;
  return std::clamp(std::min(useful, affordable), short_memory, longest);
}

template <class Real>
std::unique_ptr<StepRule<Real>> lbfgs_rule(const Box<Real>& box, std::size_t memory) {
  require(memory >= 1 && memory <= 1'000, "memory", memory, "from 1 to 1,000");
  require_memory(2 * sizeof(Real) * static_cast<double>(memory * box.dimensions()), "L-BFGS");
  return std::make_unique<LimitedMemoryBfgs<Real>>(box.dimensions(), memory);
}

}  // namespace

LocalSearchDeclaration declare(Lbfgs& options) {
  const auto for_minimize = [options](const Box<double>& box) {
    const std::size_t memory = options.memory.value_or(memory_for_minimize(box.dimensions()));
    return descent_for_minimize(box, lbfgs_rule(box, memory), options.steps);
  };
  const auto for_training = [options](const TrainingProblem& problem) {
    const std::size_t memory = options.memory.value_or(short_memory);
    return descent_for_training(problem.box, lbfgs_rule(problem.box, memory), options.steps);
  };
  return {.info = {.name = "lbfgs",
                   .parameters = {{"steps", "steps", &options.steps},
                                  {"memory", "memory", &options.memory}}},
          .for_minimize = for_minimize,
          .for_training = for_training};
}

}  // namespace lasius::detail
