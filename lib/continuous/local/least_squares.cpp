// After K. Madsen, H. B. Nielsen and O. Tingleff, "Methods for non-linear least squares problems"
// (2004). The equation numbers are this file's. With residuals r, their Jacobian J in step scales,
// and the damping lambda:
//
//   (1)  (J'J + lambda D) step = -J'r, where D is the diagonal of J'J
//   (2)  rho = the gain / the gain that J predicts
//   (3)  a step that gains multiplies lambda by max(1/3, 1 - (2 rho - 1)^3)
//   (4)  the k-th rejection in a row multiplies it by 2^k
//   (5)  after a good step it coasts on without new probes, with Broyden's update of J
#include "continuous/local/least_squares.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "continuous/local/fit.hpp"
#include "continuous/local/restarting_descent.hpp"
#include "core/checks.hpp"

namespace lasius::detail {
namespace {

constexpr double first_lambda = 3e-3;
constexpr std::size_t most_rejected_steps = 8;
constexpr std::size_t usual_most_steps = 200;
/// A descent ends with a step that gains less than this share of the value.
constexpr double least_relative_gain = 1e-8;
/// It coasts after a step that gains this share.
constexpr double least_coasting_gain = 0.01;
/// No entry of D is less than this share of the largest.
constexpr double least_diagonal_share = 1e-12;

// A probe aims to change the residuals by this share of their length. That stands out from their
// rounding, and is nearly linear however wide the bounds are.
constexpr double probed_share = 1e-3;
// Its length is within these step scales, and at least this share of its coordinate.
constexpr double shortest_probe = 1e-18;
constexpr double longest_probe = 1e-3;
constexpr double least_relative_probe = 1e-8;

Eigen::Map<const Eigen::VectorXd> residuals_of(const Solution<double>& solution) {
  return {solution.outputs.data(), std::ssize(solution.outputs)};
}

class LeastSquaresDescent final : public LocalOptimizer<double> {
 public:
  LeastSquaresDescent(Box<double> box, std::size_t most_steps)
      : frame_(std::move(box), /*takes_discrete=*/false), most_steps_(most_steps) {
    require(most_steps > 0, "steps", 0, "at least 1");
    current_.point.resize(frame_.box().padded_dimensions());
  }

  void start(const Solution<double>& origin, bool /*exact_gradients*/) override {
    current_.copy_result(origin);
    lambda_ = first_lambda;
    probe_lengths_.setConstant(longest_probe);
    steps_ = 0;
    rejections_ = 0;
    stage_ = Stage::idle;
    if (!origin.outputs.empty()) begin_probing();
  }

  [[nodiscard]] bool running() const override { return stage_ != Stage::idle; }
  [[nodiscard]] std::size_t steps() const override { return steps_; }
  [[nodiscard]] bool cut_short() const override { return steps_ >= most_steps_; }
  void report(Solution<double>& result) const override { result.copy_result(current_); }

  [[nodiscard]] std::size_t count() const override {
    return stage_ == Stage::probing ? probes_.count() : 1;
  }

  void build(Batch<double> points) const override {
    if (stage_ == Stage::probing) return probes_.build(points);
    points.front()->point = current_.point;
    frame_.move(points.front()->point.data(), damped_step());
  }

  void learn(const Ranking& ranking, Batch<double> points) override {
    if (stage_ == Stage::probing) return learn_jacobian(points);
    const Solution<double>& trial = *points.front();
    if (ranking.better(trial.score, current_.score)) return accept(trial);
    if (is_coasting_) return begin_probing();
    lambda_ *= std::pow(2, ++rejections_);  // (4)
    if (rejections_ >= most_rejected_steps) stage_ = Stage::idle;
  }

  void heed_best(const Solution<double>& best) override { fits_.heed(frame_.box(), best); }
  [[nodiscard]] std::vector<double> standard_errors(const Solution<double>& at) const override {
    return fits_.errors_at(frame_.box(), at);
  }

  void transfer(Record& record) override {
    record.version(1);
    record.choice("stage", stage_, Stage::stepping);
    record.solution("current", current_, frame_.box().dimensions());
    record.number("lambda", lambda_);
    transfer_probes(record);
    record.count("steps", steps_);
    record.count("rejections", rejections_);
    fits_.transfer(record, frame_.box().dimensions());
    if (stage_ == Stage::probing && record.loading()) begin_probing();
    if (stage_ != Stage::stepping) return;
    if (record.loading()) {
      curvature_.resize(frame_.size(), frame_.size());
      gradient_.resize(frame_.size());
    }
    record.array("curvature", curvature_);
    record.array("gradient", gradient_);
    if (record.loading()) jacobian_.setZero(std::ssize(current_.outputs), frame_.size());
    if (!record.has("jacobian")) return;
    record.choice("coasting", is_coasting_);
    record.array("jacobian", jacobian_);
  }

 private:
  enum class Stage { idle, probing, stepping };

  /// One number stands for all lengths, where they are equal.
  void transfer_probes(Record& record) {
    double longest = probe_lengths_.maxCoeff();
    record.number("probe", longest);
    if (record.loading()) probe_lengths_.setConstant(longest);
    if (record.loading() ? record.has("probes") : probe_lengths_.minCoeff() < longest)
      record.array("probes", probe_lengths_);
  }

  void begin_probing() {
    is_coasting_ = false;
    probes_ = Probes(frame_, current_.point, probe_lengths_);
    stage_ = probes_.count() > 0 ? Stage::probing : Stage::idle;
  }

  void learn_jacobian(Batch<double> probes) {
    const Eigen::MatrixXd changes = changes_in(&Solution<double>::outputs, current_, probes);
    fits_.add({frame_, current_, probes_, changes});
    jacobian_ = probes_.slopes(changes);
    const Eigen::VectorXd former = probe_lengths_;
    suit_probes();
    const bool can_shorten = (probe_lengths_.array() < former.array() / 2).any();
    if (are_too_long(changes, current_) && can_shorten) return begin_probing();
    plan_step();
  }

  void suit_probes() {
    const double change = probed_share * residuals_of(current_).norm();
    for (Eigen::Index axis = 0; axis < frame_.size(); ++axis) {
      const double coordinate = current_.point[frame_.dimension(axis)] / frame_.scale(axis);
      const double length = std::fmin(change / jacobian_.col(axis).norm(), longest_probe);
      probe_lengths_[axis] =
          std::clamp(std::max(length, least_relative_probe * std::abs(coordinate)), shortest_probe,
                     longest_probe);
    }
  }

  void plan_step() {
    const auto residuals = residuals_of(current_);
    Eigen::MatrixXd jacobian = jacobian_;
    for (Eigen::Index axis = 0; axis < jacobian.cols(); ++axis) {
      const bool goes_down = jacobian.col(axis).dot(residuals) > 0;
      const double* bounds_ahead = goes_down ? frame_.box().lower() : frame_.box().upper();
      const std::size_t j = frame_.dimension(axis);
      if (current_.point[j] == bounds_ahead[j]) jacobian.col(axis).setZero();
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
    const Eigen::VectorXd step = frame_.way(current_.point.data(), trial.point.data());
    const double gain = current_.score.value - trial.score.value;
    const double predicted = -step.dot(2 * gradient_ + curvature_ * step);
    const double rho = predicted > 0 ? std::max(gain / predicted, 0.0) : 0;  // (2)
    lambda_ *= std::max(1.0 / 3, 1 - std::pow(2 * rho - 1, 3));              // (3)
    rejections_ = 0;
    if (!is_coasting_) ++steps_;
    const double share = gain / current_.score.value;
    const bool has_converged =
        (share < least_relative_gain && !is_coasting_) || trial.score.value == 0;
    is_coasting_ = share > least_coasting_gain && trial.outputs.size() == current_.outputs.size();
    if (is_coasting_) {  // (5)
      const Eigen::VectorXd errors =
          residuals_of(trial) - residuals_of(current_) - jacobian_ * step;
      jacobian_ += errors * step.transpose() / step.squaredNorm();
    }
    current_.copy_result(trial);
    if (!jacobian_.isZero(0)) suit_probes();
    stage_ = Stage::idle;
    if (has_converged || cut_short()) return;
    if (is_coasting_) plan_step();
    if (stage_ == Stage::idle) begin_probing();
  }

  StepFrame frame_;
  std::size_t most_steps_;
  Stage stage_ = Stage::idle;
  Solution<double> current_;
  Probes probes_;
  Fits fits_;
  bool is_coasting_ = false;
  Eigen::MatrixXd jacobian_;
  Eigen::MatrixXd curvature_;  ///< J'J, without the axes that a bound blocks, like the next.
  Eigen::VectorXd gradient_;   ///< J'r
  double lambda_ = first_lambda;
  Eigen::VectorXd probe_lengths_ = Eigen::VectorXd::Constant(frame_.size(), longest_probe);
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
