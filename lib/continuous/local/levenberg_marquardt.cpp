// Levenberg-Marquardt: K. Levenberg, "A method for the solution of certain non-linear problems in
// least squares" (1944), and D. W. Marquardt, "An algorithm for least-squares estimation of
// nonlinear parameters" (1963). The equation numbers are this file's.
//
// With J the Jacobian of the residuals, H = J'J the Gauss-Newton matrix, g the gradient and lambda
// the damping:
//
//   (1)  (H + lambda mean(diag H) I) step = -g
//   (2)  lambda falls after steps that are accepted, and rises after one that is rejected
//
// H and its factor cost as much as a hundred gradients, so they serve a few steps while those gain.
#include <Eigen/Cholesky>
#include <algorithm>
#include <memory>
#include <utility>

#include "continuous/local/descent.hpp"
#include "continuous/local/least_squares.hpp"
#include "continuous/search/declaration.hpp"
#include "core/checks.hpp"
#include "simd/flush_denormals.hpp"

namespace lasius::detail {
namespace {

/// For a box whose step scales are 1.
class DampedGaussNewton final : public StepRule<float> {
 public:
  explicit DampedGaussNewton(Curvature curvature) : curvature_(std::move(curvature)) {}

  void reset() override {
    damping_ = first_damping;
    accepted_ = 0;
    has_matrix_ = false;
  }

  void propose(const Iterate<float>& current, StepVector<float>& step) override {
    const Eigen::Index size = current.point.size();
    if (!std::exchange(has_matrix_, true))
      curvature_({current.point.data(), static_cast<std::size_t>(size)}, matrix_);
    const FlushDenormals flush;
    const double ridge = damping_ * matrix_.diagonal().mean();
    if (accepted_ == 0)
      factor_.compute((matrix_ + ridge * Eigen::MatrixXd::Identity(size, size)).cast<float>());
    step = -factor_.solve(current.gradient);  // (1)
  }

  /// (2)
  void learn(const Trial<float>& /*trial*/, Verdict verdict) override {
    const bool gains = verdict == Verdict::accept;
    if (gains && ++accepted_ < steps_a_matrix) return;
    if (gains) damping_ = std::max(damping_ / damping_fall, least_damping);
    if (accepted_ == 0) damping_ *= damping_rise;
    has_matrix_ = std::exchange(accepted_, 0) == 0;
  }

  void transfer(Record& record) override {
    record.version(1);
    record.number("damping", damping_);
  }

 private:
  /// A descent starts far from a minimum, where a step near the gradient's is the safer one.
  static constexpr double first_damping = 1;
  /// About the rounding of the floats that H is made from.
  static constexpr double least_damping = 1e-6;
  static constexpr double damping_fall = 10;
  static constexpr double damping_rise = 5;
  static constexpr std::size_t steps_a_matrix = 8;

  Curvature curvature_;
  Eigen::MatrixXd matrix_;  ///< H
  Eigen::LLT<Eigen::MatrixXf> factor_;
  double damping_ = first_damping;  ///< lambda
  bool has_matrix_ = false;
  std::size_t accepted_ = 0;  ///< The steps since H was computed.
};

}  // namespace

LocalSearchDeclaration declare(LevenbergMarquardt& options) {
  const auto for_minimize = [options](const Box<double>& box) {
    return least_squares_descent(box, options.steps);
  };
  const auto for_training = [options](const TrainingProblem& problem) {
    constexpr std::size_t most_weights = 2'000;  // the time of a step grows with their cube
    if (!problem.curvature) {
      fail<OptionError>(
          "local_search is Levenberg-Marquardt, which needs a network with squared error");
    }
    const std::size_t weights = problem.box.dimensions();
    require(weights <= most_weights, "the number of weights", weights,
            "at most 2,000 for Levenberg-Marquardt");
    auto rule = std::make_unique<DampedGaussNewton>(problem.curvature);
    return descent_for_training(problem.box, std::move(rule), options.steps);
  };
  return {.info = {.name = "lm", .parameters = {{"steps", "steps", &options.steps}}},
          .for_minimize = for_minimize,
          .for_training = for_training};
}

}  // namespace lasius::detail
