// After K. Madsen, H. B. Nielsen and O. Tingleff, "Methods for non-linear least squares problems"
// (2004). The equation numbers are this file's. With residuals r, their Jacobian J in step scales,
// and the damping lambda:
//
//   (1)  (J'J + lambda D) step = -J'r, where D is the diagonal of J'J
//   (2)  rho = the gain / the gain that J predicts
//   (3)  a step that gains multiplies lambda by max(1/3, 1 - (2 rho - 1)^3)
//   (4)  the k-th rejection in a row multiplies it by 2^k
#include "continuous/local/least_squares.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "continuous/local/restarting_descent.hpp"
#include "core/checks.hpp"

namespace lasius::detail {
namespace {

constexpr double first_lambda = 1e-2;
constexpr std::size_t most_rejected_steps = 8;
constexpr std::size_t usual_most_steps = 200;
/// A descent ends with a step that gains less than this share of the value.
constexpr double least_relative_gain = 1e-12;
/// No entry of D is less than this share of the largest.
constexpr double least_diagonal_share = 1e-12;

// A finite difference spans this share of the last step, within these step scales. Long ones
// tolerate residuals printed with few digits, and short ones find the minimum exactly.
constexpr double probe_share = 1e-2;
constexpr double shortest_probe = 1e-7;
constexpr double longest_probe = 1e-3;

Eigen::Map<const Eigen::VectorXd> residuals_of(const Solution<double>& solution) {
  return {solution.outputs.data(), std::ssize(solution.outputs)};
}

class LeastSquaresDescent final : public LocalOptimizer<double> {
 public:
  LeastSquaresDescent(Box<double> box, std::size_t most_steps)
      : box_(std::move(box)), most_steps_(most_steps), dimensions_(box_.steppable_dimensions()) {
    require(most_steps > 0, "steps", 0, "at least 1");
    current_.point.resize(box_.padded_dimensions());
  }

  void start(const Solution<double>& origin, bool /*exact_gradients*/) override {
    current_.copy_result(origin);
    lambda_ = first_lambda;
    probe_ = longest_probe;
    steps_ = 0;
    rejections_ = 0;
    stage_ = origin.outputs.empty() ? Stage::idle : Stage::probing;
  }

  [[nodiscard]] bool running() const override { return stage_ != Stage::idle; }
  [[nodiscard]] std::size_t steps() const override { return steps_; }
  [[nodiscard]] bool cut_short() const override { return steps_ >= most_steps_; }
  void report(Solution<double>& result) const override { result.copy_result(current_); }

  [[nodiscard]] std::size_t count() const override {
    return stage_ == Stage::probing ? dimensions_.size() : 1;
  }

  void build(Batch<double> points) const override {
    for (Solution<double>* solution : points) solution->point = current_.point;
    if (stage_ == Stage::stepping) return move(points.front()->point.data(), damped_step());
    for (std::size_t k = 0; k < dimensions_.size(); ++k) {
      const std::size_t j = dimensions_[k];
      double& x = points[k]->point[j];
      const double step = probe_ * box_.step_scales()[j];
      x = box_.clip(j, x + step > box_.upper()[j] ? x - step : x + step);
    }
  }

  void learn(const Ranking& ranking, Batch<double> points) override {
    if (stage_ == Stage::probing) return learn_jacobian(points);
    const Solution<double>& trial = *points.front();
    if (ranking.better(trial.score, current_.score)) return accept(trial);
    lambda_ *= std::pow(2, ++rejections_);  // (4)
    if (rejections_ >= most_rejected_steps) stage_ = Stage::idle;
  }

  void transfer(Record& record) override {
    record.version(1);
    record.choice("stage", stage_, Stage::stepping);
    record.solution("current", current_, box_.dimensions());
    record.number("lambda", lambda_);
    record.number("probe", probe_);
    record.count("steps", steps_);
    record.count("rejections", rejections_);
    if (stage_ != Stage::stepping) return;
    const Eigen::Index n = std::ssize(dimensions_);
    curvature_.resize(n, n);
    gradient_.resize(n);
    record.array("curvature", curvature_);
    record.array("gradient", gradient_);
  }

 private:
  enum class Stage { idle, probing, stepping };

  /// The step from the current point to `other`, in step scales.
  [[nodiscard]] Eigen::VectorXd step_to(const Solution<double>& other) const {
    Eigen::VectorXd step(dimensions_.size());
    std::ranges::transform(dimensions_, step.begin(), [&](std::size_t j) {
      return (other.point[j] - current_.point[j]) / box_.step_scales()[j];
    });
    return step;
  }

  void move(double* point, const Eigen::VectorXd& step) const {
    for (Eigen::Index k = 0; k < step.size(); ++k) {
      const std::size_t j = dimensions_[k];
      point[j] = box_.clip(j, point[j] + step[k] * box_.step_scales()[j]);
    }
  }

  /// A dimension is left out if its probe failed, or if a bound blocks its way down.
  void learn_jacobian(Batch<double> probes) {
    const auto residuals = residuals_of(current_);
    Eigen::MatrixXd jacobian = Eigen::MatrixXd::Zero(residuals.size(), std::ssize(dimensions_));
    for (Eigen::Index k = 0; k < jacobian.cols(); ++k) {
      const Solution<double>& probe = *probes[k];
      if (probe.outputs.size() != current_.outputs.size()) continue;
      const Eigen::VectorXd slopes = (residuals_of(probe) - residuals) / step_to(probe)[k];
      const std::size_t j = dimensions_[k];
      const double bound_ahead = slopes.dot(residuals) > 0 ? box_.lower()[j] : box_.upper()[j];
      if (slopes.allFinite() && current_.point[j] != bound_ahead) jacobian.col(k) = slopes;
    }
    curvature_ = jacobian.transpose() * jacobian;
    gradient_ = jacobian.transpose() * residuals;
    const bool leads_down = curvature_.allFinite() && !gradient_.isZero(0);
    stage_ = leads_down ? Stage::stepping : Stage::idle;
  }

  /// (1)
  [[nodiscard]] Eigen::VectorXd damped_step() const {
    const double least = least_diagonal_share * curvature_.diagonal().maxCoeff();
    Eigen::MatrixXd damped = curvature_;
    damped.diagonal() += lambda_ * curvature_.diagonal().cwiseMax(least);
    return -Eigen::LLT<Eigen::MatrixXd>(damped).solve(gradient_);
  }

  void accept(const Solution<double>& trial) {
    const Eigen::VectorXd step = step_to(trial);
    const double gain = current_.score.value - trial.score.value;
    const double predicted = -step.dot(2 * gradient_ + curvature_ * step);
    const double rho = predicted > 0 ? std::max(gain / predicted, 0.0) : 0;  // (2)
    lambda_ *= std::max(1.0 / 3, 1 - std::pow(2 * rho - 1, 3));              // (3)
    probe_ = std::clamp(probe_share * step.norm(), shortest_probe, longest_probe);
    rejections_ = 0;
    ++steps_;
    const bool has_converged =
        gain < least_relative_gain * current_.score.value || trial.score.value == 0;
    current_.copy_result(trial);
    stage_ = has_converged || cut_short() ? Stage::idle : Stage::probing;
  }

  Box<double> box_;
  std::size_t most_steps_;
  std::vector<std::size_t> dimensions_;  ///< The dimensions of real variables.
  Stage stage_ = Stage::idle;
  Solution<double> current_;
  Eigen::MatrixXd curvature_;  ///< J'J
  Eigen::VectorXd gradient_;   ///< J'r
  double lambda_ = first_lambda;
  double probe_ = longest_probe;  ///< The length of the next finite differences.
  std::size_t steps_ = 0;
  std::size_t rejections_ = 0;  ///< Rejected steps in a row.
};

}  // namespace

std::unique_ptr<LocalOptimizer<double>> least_squares_descent(const Box<double>& box,
                                                              std::optional<std::size_t> steps) {
  return restarting(std::make_unique<LeastSquaresDescent>(box, steps.value_or(usual_most_steps)),
                    box);
}

}  // namespace lasius::detail
