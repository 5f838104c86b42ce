// After J. Nocedal and S. J. Wright, "Numerical Optimization", chapter 18. All is in step scales.
// With the constraints c <= 0, their Jacobian A, the gradient g and a model B of the Lagrangian's
// Hessian:
//
//   (1)  the step d minimises g'd + d'Bd / 2, where c + Ad <= 0 and no part of d exceeds the radius
//   (2)  a point is taken if it lowers the merit f + sum(penalty x excess of a constraint)
//   (3)  a trial that breaks a curved constraint is first corrected by the error in its c + Ad
//   (4)  B follows the BFGS update, or is 2J'J for residuals with the Jacobian J
//
// Slopes cost an evaluation for each variable, and a step only one. So after a good step the
// descent coasts: it steps on with the slopes that it has, for as long as that gains.
#include "continuous/local/sqp.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "continuous/local/fit.hpp"
#include "continuous/local/restarting_descent.hpp"
#include "continuous/local/sqp_subproblem.hpp"
#include "continuous/local/tangent_equalities.hpp"
#include "continuous/search/declaration.hpp"
#include "core/checks.hpp"

namespace lasius::detail {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr std::size_t usual_sqp_steps = 300;
/// With more variables, the discrete ones are held: each takes two more quadratic programs a step.
constexpr std::size_t most_mixed_variables = 30;
constexpr double first_radius = 5;
constexpr std::size_t most_corrections = 2;
constexpr std::size_t most_rejected_trials = 8;
/// Functions often fail on a bound, as a logarithm does at 0. After a failure, steps stop short of
/// them.
constexpr double wary_reach = 0.9;
/// Until a point is feasible, steps aim past a broken inequality by this share of its excess.
constexpr double overshoot = 0.3;
/// A descent that meets its constraints no faster than this share a step is stuck.
constexpr double least_mended_share = 0.005;
/// A descent ends where a step promises less than this share of the value.
constexpr double least_promise = 1e-11;
/// It coasts while a step promises this share of the last one's gain.
constexpr double least_coasting_promise = 0.1;

Eigen::Map<const VectorXd> constraints_of(const Solution<double>& solution) {
  return {solution.constraints.data(), std::ssize(solution.constraints)};
}

class SqpDescent final : public LocalOptimizer<double> {
 public:
  SqpDescent(const Box<double>& box, std::size_t most_steps)
      : frame_(box, box.dimensions() <= most_mixed_variables), most_steps_(most_steps) {
    require(most_steps > 0, "steps", 0, "at least 1");
    require(std::cmp_less_equal(frame_.size(), most_sqp_variables), "the number of real variables",
            frame_.size(), "at most 100 for SQP");
    current_.point.resize(box.padded_dimensions());
    best_.point = current_.point;
  }

  void start(const Solution<double>& origin, bool exact_gradients) override {
    current_.copy_result(origin);
    best_.copy_result(origin);
    uses_gradients_ = exact_gradients && origin.constraints.empty() && !takes_discrete_steps();
    size_arrays();
    trust_ = {first_radius};
    steps_ = 0;
    rejections_ = 0;
    is_coasting_ = false;
    begin_probing();
  }

  [[nodiscard]] bool running() const override { return stage_ != Stage::idle; }
  [[nodiscard]] std::size_t steps() const override { return steps_; }
  [[nodiscard]] bool cut_short() const override { return steps_ >= most_steps_; }
  void report(Solution<double>& result) const override { result.copy_result(best_); }
  [[nodiscard]] std::size_t count() const override { return has_probes() ? probes_.count() : 1; }

  void build(Batch<double> points) const override {
    if (has_probes()) return probes_.build(points);
    Solution<double>& trial = *points.front();
    trial.point = current_.point;
    if (stage_ == Stage::stepping) frame_.move(trial.point.data(), step_);
    if (uses_gradients_) trial.want_gradient();
  }

  void learn(const Ranking& ranking, Batch<double> points) override {
    for (const Solution<double>* point : points) {
      if (ranking.better(point->score, best_.score)) best_.copy_result(*point);
    }
    if (stage_ == Stage::stepping) return judge(*points.front());
    learn_slopes(points);
  }

  [[nodiscard]] bool takes_discrete_steps() const override {
    return frame_.size() > frame_.reals();
  }
  void project(const SearchState<double>& state, Batch<double> ants) const override {
    equalities_.project(frame_, state, ants);
  }
  void heed_best(const Solution<double>& best) override { fits_.heed(frame_.box(), best); }
  [[nodiscard]] std::vector<double> standard_errors(const Solution<double>& at) const override {
    return fits_.errors_at(frame_.box(), at);
  }

  void transfer(Record& record) override {
    const std::size_t dimensions = frame_.box().dimensions();
    record.version(1);
    record.choice("stage", stage_, Stage::stepping);
    record.solution("current", current_, dimensions);
    record.solution("best", best_, dimensions);
    record.count("steps", steps_);
    equalities_.transfer(*record.part("equalities"), frame_);
    fits_.transfer(record, dimensions);
    if (stage_ == Stage::idle) return;
    if (record.loading()) size_arrays();
    record.choice("uses_gradients", uses_gradients_);
    record.choice("coasting", is_coasting_);
    record.number("radius", trust_.radius);
    record.number("reach", trust_.reach);
    record.number("promise", promise_);
    record.number("last_violation", last_violation_);
    record.count("rejections", rejections_);
    record.count("corrections", corrections_);
    model_.transfer(*record.part("model"));
    if (stage_ == Stage::stepping) probed_.transfer(*record.part("probed"));
    record.array("step", step_);
    record.array("way", way_);
    if (stage_ == Stage::probing && record.loading()) begin_probing();
  }

 private:
  enum class Stage { idle, probing, stepping };

  [[nodiscard]] bool has_probes() const { return stage_ == Stage::probing && !uses_gradients_; }

  /// Long ones tolerate values printed with few digits, and short ones find the minimum exactly.
  [[nodiscard]] double probe_length() const {
    constexpr double share_of_step = 1e-3;
    constexpr double shortest = 1e-7;
    constexpr double longest = 1e-3;
    return steps_ == 0 ? longest : std::clamp(share_of_step * way_.norm(), shortest, longest);
  }

  void size_arrays() {
    step_ = way_ = VectorXd::Zero(frame_.size());
    model_ = probed_ = LocalModel(frame_.size(), std::ssize(current_.constraints));
  }

  [[nodiscard]] bool is_usable(const Solution<double>& other) const {
    return std::isfinite(other.score.value) &&
           other.constraints.size() == current_.constraints.size() &&
           constraints_of(other).allFinite();
  }

  /// (2)
  [[nodiscard]] double merit_of(const Solution<double>& solution) const {
    return solution.score.value + model_.penalties.dot(constraints_of(solution).cwiseMax(0));
  }

  void begin_probing() {
    if (std::exchange(is_coasting_, false)) model_ = probed_;
    if (!uses_gradients_)
      probes_ = Probes(frame_, current_.point, VectorXd::Constant(frame_.size(), probe_length()),
                       trust_.radius, way_);
    stage_ = uses_gradients_ || probes_.count() > 0 ? Stage::probing : Stage::idle;
  }

  /// `points` are the probes, or the current point with its gradient.
  void learn_slopes(Batch<double> points) {
    const VectorXd old_slope = model_.lagrangian_slope();
    uses_gradients_ ? take_gradient(*points.front()) : take_differences(points);
    if (!current_.outputs.empty() && !uses_gradients_) {
      take_residuals(points);
    } else if (steps_ == 0) {
      model_.set_curvature(model_.curvature * model_.gradient.norm() / first_radius);
    } else {
      model_.update_curvature(way_, model_.lagrangian_slope() - old_slope);  // (4)
    }
    way_.setZero();
    plan_step();
    probed_ = model_;
  }

  void take_gradient(const Solution<double>& point) {
    for (Index axis = 0; axis < frame_.size(); ++axis) {
      const double slope = point.has_gradient ? point.gradient[frame_.dimension(axis)] : 0;
      model_.gradient[axis] = std::isfinite(slope) ? slope * frame_.scale(axis) : 0;
    }
  }

  /// A probe that has failed counts as flat, and an axis without one keeps its slopes.
  void take_differences(Batch<double> probes) {
    Eigen::RowVectorXd changes(probes.size());
    std::ranges::transform(probes, changes.begin(), [&](const Solution<double>* probe) {
      return is_usable(*probe) ? probe->score.value - current_.score.value : 0;
    });
    const MatrixXd gradient = probes_.slopes(changes);
    const MatrixXd jacobian =
        probes_.slopes(changes_in(&Solution<double>::constraints, current_, probes));
    for (Index axis = 0; axis < frame_.size(); ++axis) {
      if (probes_.ways().row(axis).isZero(0)) continue;
      model_.gradient[axis] = gradient(0, axis);
      model_.jacobian.col(axis) = jacobian.col(axis);
    }
    equalities_.learn(model_.jacobian);
  }

  /// (4)
  void take_residuals(Batch<double> probes) {
    const MatrixXd changes = changes_in(&Solution<double>::outputs, current_, probes);
    fits_.add({frame_, current_, probes_, changes});
    const MatrixXd jacobian = probes_.slopes(changes);
    const auto residuals = VectorXd::Map(current_.outputs.data(), changes.rows());
    model_.gradient = 2 * jacobian.transpose() * residuals;
    model_.set_curvature(2 * jacobian.transpose() * jacobian);
  }

  /// (1), for constraints with these values at no step.
  [[nodiscard]] QuadraticStep step_for(const VectorXd& values) const {
    return solve_subproblem(frame_, current_.point.data(), model_, trust_, values);
  }

  void plan_step() {
    const auto values = constraints_of(current_);
    const VectorXd excesses = values.cwiseMax(0);
    const double extra = best_.score.feasible() ? 0 : overshoot;
    const auto [step, multipliers] = step_for(values + extra * equalities_.without(excesses));
    step_ = step;
    model_.multipliers = multipliers;
    model_.penalties = (2 * multipliers).cwiseMax((model_.penalties + multipliers) / 2);
    const VectorXd mended = excesses - (values + model_.jacobian * step_).cwiseMax(0);
    promise_ = model_.penalties.dot(mended) - model_.gradient.dot(step_);
    corrections_ = 0;
    last_violation_ = HUGE_VAL;
    const bool is_feasible = current_.score.feasible();
    const double least = is_feasible ? least_promise * std::abs(current_.score.value) : 0;
    const bool is_stuck = !is_feasible && mended.sum() < least_mended_share * excesses.sum();
    stage_ = step_.allFinite() && promise_ > least && !is_stuck ? Stage::stepping : Stage::idle;
  }

  void judge(Solution<double>& trial) {
    constexpr double least_share = 1e-4;  // of the promise
    step_ = frame_.way(current_.point.data(), trial.point.data());
    if (is_usable(trial) && correct(trial)) return;
    const double gain = is_usable(trial) ? merit_of(current_) - merit_of(trial) : -promise_;
    if (gain > least_share * promise_) return accept(trial, gain);
    if (is_coasting_) return begin_probing();
    reject(trial, gain);
  }

  /// (3). Returns whether there is a corrected step to try.
  bool correct(const Solution<double>& trial) {
    constexpr double least_correction = 1e-9;  // as a share of the step, and at most a half
    const double violation = trial.score.violation;
    const VectorXd linear = constraints_of(current_) + model_.jacobian * step_;
    const bool is_curved = violation > 2 * linear.cwiseMax(0).sum();
    if (!is_curved || corrections_ >= most_corrections || violation > last_violation_ / 2)
      return false;
    const VectorXd step = step_for(constraints_of(trial) - model_.jacobian * step_).step;
    const double correction = (step - step_).norm() / step_.norm();
    if (!(correction > least_correction && correction <= 0.5)) return false;
    step_ = step;
    last_violation_ = violation;
    ++corrections_;
    return true;
  }

  void accept(Solution<double>& trial, double gain) {
    const double length = step_.lpNorm<Eigen::Infinity>();
    trust_.radius = gain > promise_ / 4 ? std::max(trust_.radius, 3 * length)
                                        : std::max(trust_.radius / 2, length);
    if (!is_coasting_) ++steps_;
    way_ += step_;
    is_coasting_ = std::exchange(rejections_, 0) == 0 && !uses_gradients_;
    if (is_coasting_) {
      model_.carry_along(step_, trial.score.value - current_.score.value,
                         constraints_of(trial) - constraints_of(current_));
    }
    current_.copy_result(trial);
    stage_ = Stage::idle;
    if (cut_short()) return;
    if (uses_gradients_) return learn_slopes(std::array{&trial});
    if (is_coasting_) plan_step();
    if (stage_ == Stage::idle || promise_ < least_coasting_promise * gain) begin_probing();
  }

  /// Keeping the direction lets B learn a kink, at which a shrinking radius would get stuck.
  void reject(const Solution<double>& trial, double gain) {
    const double length = step_.lpNorm<Eigen::Infinity>();
    // The least point of the parabola along the step.
    const double share = std::clamp(promise_ / (2 * (promise_ - gain)), 0.1, 0.5);
    if (++rejections_ >= most_rejected_trials || length == 0) {
      stage_ = Stage::idle;
    } else if (is_usable(trial) && step_.tail(frame_.size() - frame_.reals()).isZero(0)) {
      trust_.radius = std::min(trust_.radius, 2 * length);
      step_ *= share;
      promise_ *= share;
      corrections_ = most_corrections;
    } else {
      trust_ = {share * length, is_usable(trial) ? trust_.reach : wary_reach};
      plan_step();
    }
  }

  StepFrame frame_;
  std::size_t most_steps_;
  Stage stage_ = Stage::idle;
  bool uses_gradients_ = false;  ///< In place of probes.
  bool is_coasting_ = false;
  Solution<double> current_;
  Solution<double> best_;  ///< By the ranking, where the current point is so by the merit.
  LocalModel model_;
  LocalModel probed_;  ///< As it was before any coasting.
  TrustRegion trust_;
  Probes probes_;
  TangentEqualities equalities_{frame_};
  Fits fits_;
  VectorXd step_;              ///< The one to try.
  VectorXd way_;               ///< From the point of the last probes.
  double promise_ = 0;         ///< The fall of the merit that the linear models predict.
  double last_violation_ = 0;  ///< Of the trial that was last corrected.
  std::size_t corrections_ = 0;
  std::size_t rejections_ = 0;  ///< In a row.
  std::size_t steps_ = 0;       ///< Without those of coasting.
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
