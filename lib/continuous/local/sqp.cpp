// After J. Nocedal and S. J. Wright, "Numerical Optimization", chapter 18. All is in step scales.
// With the constraints c <= 0, their Jacobian A, the gradient g and a model B of the Lagrangian's
// Hessian:
//
//   (1)  the step d minimises g'd + d'Bd / 2, where c + Ad <= 0 and no part of d exceeds the radius
//   (2)  a point is taken if it lowers the merit f + sum(penalty x excess of a constraint)
//   (3)  a trial that breaks a curved constraint is first corrected by the error in its c + Ad
//   (4)  B follows Powell's damped BFGS update
#include "continuous/local/sqp.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "continuous/local/quadratic_program.hpp"
#include "continuous/local/restarting_descent.hpp"
#include "continuous/search/declaration.hpp"
#include "core/checks.hpp"

namespace lasius::detail {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr std::size_t usual_sqp_steps = 300;
constexpr double first_radius = 3;
constexpr double least_sqp_radius = 1e-10;
constexpr std::size_t most_corrections = 2;
constexpr std::size_t most_rejected_trials = 8;
/// Functions often fail on a bound, as a logarithm does at 0. After a failure, steps stop short of
/// them.
constexpr double wary_reach = 0.9;
/// A descent that meets its constraints no faster than this share a step is stuck.
constexpr double least_mended_share = 0.005;
/// Steps aim this far inside a constraint, since only a point that meets it exactly is feasible.
constexpr double inner_margin = 1e-9;
/// A descent ends where a step promises less than this share of the value.
constexpr double least_promise = 1e-11;

Eigen::Map<const VectorXd> constraints_of(const Solution<double>& solution) {
  return {solution.constraints.data(), std::ssize(solution.constraints)};
}

class SqpDescent final : public LocalOptimizer<double> {
 public:
  SqpDescent(Box<double> box, std::size_t most_steps)
      : box_(std::move(box)), most_steps_(most_steps), dimensions_(box_.steppable_dimensions()) {
    require(most_steps > 0, "steps", 0, "at least 1");
    require(dimensions_.size() <= most_sqp_variables, "the number of real variables",
            dimensions_.size(), "at most 100 for SQP");
    current_.point.resize(box_.padded_dimensions());
    best_.point = current_.point;
  }

  void start(const Solution<double>& origin, bool /*exact_gradients*/) override {
    current_.copy_result(origin);
    best_.copy_result(origin);
    size_arrays();
    radius_ = first_radius;
    reach_ = 1;
    steps_ = 0;
    rejections_ = 0;
    stage_ = Stage::probing;
  }

  [[nodiscard]] bool running() const override { return stage_ != Stage::idle; }
  [[nodiscard]] std::size_t steps() const override { return steps_; }
  [[nodiscard]] bool cut_short() const override { return steps_ >= most_steps_; }
  void report(Solution<double>& result) const override { result.copy_result(best_); }
  [[nodiscard]] std::size_t count() const override {
    return stage_ == Stage::probing ? dimensions_.size() : 1;
  }

  void build(Batch<double> points) const override {
    for (Solution<double>* solution : points) solution->point = current_.point;
    for (std::size_t k = 0; k < dimensions_.size(); ++k) {
      const std::size_t j = dimensions_[k];
      const double x = current_.point[j];
      if (stage_ == Stage::stepping) {
        points.front()->point[j] =
            box_.clip(j, x + step_[static_cast<Index>(k)] * box_.step_scales()[j]);
        continue;
      }
      const double probe = std::max(probe_length() * box_.step_scales()[j],
                                    64 * std::numeric_limits<double>::epsilon() * std::abs(x));
      points[k]->point[j] = box_.clip(j, x + probe > box_.upper()[j] ? x - probe : x + probe);
    }
  }

  void learn(const Ranking& ranking, Batch<double> points) override {
    if (stage_ == Stage::probing) return learn_slopes(points);
    const Solution<double>& trial = *points.front();
    if (ranking.better(trial.score, best_.score)) best_.copy_result(trial);
    judge(trial);
  }

  void transfer(Record& record) override {
    record.version(1);
    record.choice("stage", stage_, Stage::stepping);
    record.solution("current", current_, box_.dimensions());
    record.solution("best", best_, box_.dimensions());
    record.count("steps", steps_);
    if (stage_ == Stage::idle) return;
    if (record.loading()) size_arrays();
    record.number("radius", radius_);
    record.number("promise", promise_);
    record.number("last_violation", last_violation_);
    record.number("reach", reach_);
    record.count("rejections", rejections_);
    record.count("corrections", corrections_);
    record.array("gradient", gradient_);
    record.array("jacobian", jacobian_);
    record.array("curvature", curvature_);
    record.array("multipliers", multipliers_);
    record.array("penalties", penalties_);
    record.array("step", step_);
  }

 private:
  enum class Stage { idle, probing, stepping };

  [[nodiscard]] Index size() const { return std::ssize(dimensions_); }

  /// Long ones tolerate values printed with few digits, and short ones find the minimum exactly.
  [[nodiscard]] double probe_length() const {
    constexpr double share_of_step = 1e-3;
    constexpr double shortest = 1e-7;
    constexpr double longest = 1e-3;
    return steps_ == 0 ? longest : std::clamp(share_of_step * step_.norm(), shortest, longest);
  }

  void size_arrays() {
    gradient_ = step_ = VectorXd::Zero(size());
    multipliers_ = penalties_ = VectorXd::Zero(std::ssize(current_.constraints));
    jacobian_ = MatrixXd::Zero(multipliers_.size(), size());
    curvature_ = MatrixXd::Identity(size(), size());
  }

  [[nodiscard]] bool is_usable(const Solution<double>& other) const {
    return std::isfinite(other.score.value) &&
           other.constraints.size() == current_.constraints.size() &&
           constraints_of(other).allFinite();
  }

  [[nodiscard]] double way_to(const Solution<double>& other, Index k) const {
    const std::size_t j = dimensions_[k];
    return (other.point[j] - current_.point[j]) / box_.step_scales()[j];
  }

  /// (2)
  [[nodiscard]] double merit_of(const Solution<double>& solution) const {
    return solution.score.value + penalties_.dot(constraints_of(solution).cwiseMax(0));
  }

  /// A dimension whose probe has failed counts as flat.
  void learn_slopes(Batch<double> probes) {
    const VectorXd old_slope = gradient_ + jacobian_.transpose() * multipliers_;
    gradient_.setZero();
    jacobian_.setZero();
    for (Index k = 0; k < size(); ++k) {
      const Solution<double>& probe = *probes[k];
      if (!is_usable(probe) || way_to(probe, k) == 0) continue;
      gradient_[k] = (probe.score.value - current_.score.value) / way_to(probe, k);
      jacobian_.col(k) = (constraints_of(probe) - constraints_of(current_)) / way_to(probe, k);
    }
    if (steps_ == 0) {
      curvature_ *= gradient_.isZero(0) ? 1 : gradient_.norm() / first_radius;
    } else {
      update_curvature(gradient_ + jacobian_.transpose() * multipliers_ - old_slope);
    }
    plan_step();
  }

  /// (4). `change` is that of the Lagrangian's gradient over the last step.
  void update_curvature(VectorXd change) {
    constexpr double least_bend = 0.2;
    const VectorXd expected = curvature_ * step_;
    const double expected_bend = step_.dot(expected);
    const double bend = step_.dot(change);
    if (bend < least_bend * expected_bend) {
      const double share = (1 - least_bend) * expected_bend / (expected_bend - bend);
      change = share * change + (1 - share) * expected;
    }
    const MatrixXd updated = curvature_ + change * change.transpose() / step_.dot(change) -
                             expected * expected.transpose() / expected_bend;
    constexpr double least_condition = 1e-9;
    if (!updated.allFinite()) return;
    curvature_ = updated;
    curvature_.diagonal().array() += least_condition * updated.diagonal().maxCoeff();
  }

  /// (1), for constraints with these values at no step. Out of reach, they are met in part.
  [[nodiscard]] QuadraticStep step_for(const VectorXd& values) const {
    const Index count = values.size();
    MatrixXd rows = MatrixXd::Zero(count + 2 * size(), size());
    VectorXd limits(rows.rows());
    VectorXd lengths = jacobian_.rowwise().norm();
    for (Index i = 0; i < count; ++i) {
      if (lengths[i] == 0) lengths[i] = HUGE_VAL;
      rows.row(i) = jacobian_.row(i) / lengths[i];
      limits[i] = lengths[i] == HUGE_VAL ? 0 : -values[i] / lengths[i] - inner_margin;
    }
    for (Index k = 0; k < size(); ++k) {
      const std::size_t j = dimensions_[k];
      rows(count + 2 * k, k) = 1;
      rows(count + 2 * k + 1, k) = -1;
      limits[count + 2 * k] =
          std::min(radius_, reach_ * (box_.upper()[j] - current_.point[j]) / box_.step_scales()[j]);
      limits[count + 2 * k + 1] =
          std::min(radius_, reach_ * (current_.point[j] - box_.lower()[j]) / box_.step_scales()[j]);
    }
    constexpr int most_retreats = 3;
    constexpr double retreat = 0.25;
    constexpr double slack = 1e-7;
    QuadraticStep found;
    for (int retreats = 0; retreats <= most_retreats; ++retreats) {
      found = solve_quadratic_program(curvature_, gradient_, rows, limits);
      if ((rows * found.step - limits).maxCoeff() <=
          slack * std::min(radius_, 1.0) + 2 * inner_margin)
        break;
      // The broken ones ask for less, and the other side of an equality still allows all.
      limits = limits.cwiseMax(retreat * limits);
    }
    found.multipliers = found.multipliers.head(count).cwiseQuotient(lengths).eval();
    return found;
  }

  void plan_step() {
    const auto values = constraints_of(current_);
    const QuadraticStep found = step_for(values);
    step_ = found.step;
    multipliers_ = found.multipliers;
    penalties_ = (2 * multipliers_).cwiseMax((penalties_ + multipliers_) / 2);
    const VectorXd mended = values.cwiseMax(0) - (values + jacobian_ * step_).cwiseMax(0);
    promise_ = penalties_.dot(mended) - gradient_.dot(step_);
    corrections_ = 0;
    last_violation_ = HUGE_VAL;
    const double least =
        current_.score.feasible() ? least_promise * std::abs(current_.score.value) : 0;
    const bool is_stuck =
        !current_.score.feasible() && mended.sum() < least_mended_share * current_.score.violation;
    stage_ = step_.allFinite() && promise_ > least && !is_stuck ? Stage::stepping : Stage::idle;
  }

  void judge(const Solution<double>& trial) {
    constexpr double least_share = 1e-4;  // of the promise
    for (Index k = 0; k < size(); ++k) step_[k] = way_to(trial, k);
    const double length = step_.lpNorm<Eigen::Infinity>();
    if (is_usable(trial) && correct(trial)) return;
    const double gain = is_usable(trial) ? merit_of(current_) - merit_of(trial) : -promise_;
    if (gain > least_share * promise_) {
      radius_ = gain > promise_ / 4 ? std::max(radius_, 3 * length) : std::max(radius_ / 2, length);
      current_.copy_result(trial);
      ++steps_;
      rejections_ = 0;
      stage_ = cut_short() ? Stage::idle : Stage::probing;
      return;
    }
    // The least point of the parabola along the step.
    radius_ = length * std::clamp(promise_ / (2 * (promise_ - gain)), 0.1, 0.5);
    stage_ = Stage::idle;
    if (!is_usable(trial)) reach_ = wary_reach;
    if (radius_ > least_sqp_radius && ++rejections_ < most_rejected_trials) plan_step();
  }

  /// (3). Returns whether there is a corrected step to try.
  bool correct(const Solution<double>& trial) {
    const double violation = trial.score.violation;
    const VectorXd linear = constraints_of(current_) + jacobian_ * step_;
    const bool is_curved = violation > 2 * linear.cwiseMax(0).sum();
    if (!is_curved || corrections_ == most_corrections || violation > last_violation_ / 2)
      return false;
    const VectorXd step = step_for(constraints_of(trial) - jacobian_ * step_).step;
    if (!step.allFinite() || (step - step_).norm() > step_.norm() / 2) return false;
    step_ = step;
    last_violation_ = violation;
    ++corrections_;
    return true;
  }

  Box<double> box_;
  std::size_t most_steps_;
  std::vector<std::size_t> dimensions_;  ///< The dimensions of real variables.
  Stage stage_ = Stage::idle;
  Solution<double> current_;
  Solution<double> best_;  ///< By the ranking, where the current point is so by the merit.
  VectorXd gradient_;
  MatrixXd jacobian_;
  MatrixXd curvature_;
  VectorXd multipliers_;
  VectorXd penalties_;
  VectorXd step_;  ///< The one to try, or while probing the last one.
  double radius_ = first_radius;
  double promise_ = 0;         ///< The fall of the merit that the linear models predict.
  double last_violation_ = 0;  ///< Of the trial that was last corrected.
  double reach_ = 1;           ///< The share of the way to a bound that a step may go.
  std::size_t corrections_ = 0;
  std::size_t rejections_ = 0;  ///< In a row.
  std::size_t steps_ = 0;
};

}  // namespace

LocalSearchDeclaration declare(Sqp& options) {
  return {.info = {.name = "sqp", .parameters = {{"steps", "steps", &options.steps}}},
          .for_minimize =
              [options](const Box<double>& box) {
                return restarting(
                    std::make_unique<SqpDescent>(box, options.steps.value_or(usual_sqp_steps)),
                    box);
              },
          .for_training =
              [](const TrainingProblem& /*problem*/) -> std::unique_ptr<LocalOptimizer<float>> {
            fail<OptionError>("local_search is sqp, which is not for training");
          }};
}

}  // namespace lasius::detail
