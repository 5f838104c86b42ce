// The loop that the gradient methods share: a rule proposes a step, the step is projected onto the
// box, the rule judges the trial point by its value, and its gradient is found unless it was
// rejected. Without exact gradients, finite differences stand in.
#include "continuous/local/descent.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "continuous/local/finite_differences.hpp"
#include "core/checks.hpp"

namespace lasius::detail {
namespace {

/// The most rejections in a row. Each shortens the step severalfold, so more means a bad direction.
constexpr std::size_t most_rejections = 12;
/// Progress is judged over this many steps, since a single short step says little.
constexpr std::size_t progress_window = 10;
/// A step shorter than 1e-14 step scales is lost in rounding.
constexpr double least_squared_step = 1e-28;
/// A gain below this share of the value's rounding unit is lost in rounding.
constexpr double least_gain_in_roundings = 0.25;

struct DescentLimits {
  std::size_t most_steps;
  /// A descent also ends when a window of steps gains less than this share of the value.
  double tolerance = 0;
};

template <class Real>
class RuleDescent final : public LocalOptimizer<Real> {
 public:
  RuleDescent(Box<Real> box, std::unique_ptr<StepRule<Real>> rule, DescentLimits limits)
      : box_(std::move(box)),
        lower_(box_.lower(), static_cast<Eigen::Index>(box_.dimensions())),
        upper_(box_.upper(), lower_.size()),
        scales_(box_.step_scales(), lower_.size()),
        rule_(std::move(rule)),
        limits_(limits),
        differences_(box_),
        current_(lower_.size()),
        trial_(current_),
        step_(current_.point) {
    require(limits.most_steps > 0, "steps", 0, "at least 1");
  }

  void start(const Solution<Real>& origin, bool exact_gradients) override {
    exact_gradients_ = exact_gradients;
    std::copy_n(origin.point.begin(), current_.point.size(), current_.point.begin());
    current_.score = origin.score;
    steps_ = 0;
    restart(/*central=*/false);
  }

  [[nodiscard]] bool running() const override { return stage_ != Stage::idle; }
  [[nodiscard]] std::size_t steps() const override { return steps_; }
  [[nodiscard]] bool cut_short() const override { return steps_ >= limits_.most_steps; }

  void report(Solution<Real>& result) const override {
    std::ranges::copy(current_.point, result.point.begin());
    result.score = current_.score;
    result.scored = true;
  }

  [[nodiscard]] std::size_t count() const override {
    return stage_ == Stage::differencing ? differences_.count() : 1;
  }

  void build(Batch<Real> points) const override {
    if (stage_ == Stage::differencing) return differences_.build(trial_, points);
    std::ranges::copy(trial_.point, points.front()->point.begin());
    if (exact_gradients_) points.front()->want_gradient();
  }

  void learn(const Ranking& ranking, Batch<Real> points) override {
    if (stage_ == Stage::differencing) {
      differences_.learn(trial_, points);
      if (differences_.count() == 0) apply_verdict(ranking);
      return;
    }
    const Solution<Real>& tried = *points.front();
    trial_.score = tried.score;
    if (!restarting_) verdict_ = rule_->judge(trial(ranking));
    if (tried.score.failed()) verdict_ = Verdict::reject;
    if (tried.has_gradient) {
      std::copy_n(tried.gradient.begin(), trial_.gradient.size(), trial_.gradient.begin());
    } else if (verdict_ != Verdict::reject) {
      differences_.begin(differences_.central());
      stage_ = Stage::differencing;
      return;
    }
    apply_verdict(ranking);
  }

  void transfer(Record& record) override {
    record.version(1);
    transfer_iterate(*record.part("here"), current_);
    transfer_iterate(*record.part("trial"), trial_);
    record.array("step", step_);
    record.choice("stage", stage_, Stage::differencing);
    record.choice("verdict", verdict_, Verdict::accept);
    record.choice("exact_gradients", exact_gradients_);
    record.choice("arriving", restarting_);
    record.choice("gained", gained_);
    record.count("steps", steps_);
    record.count("rejections", rejections_);
    record.number("milestone", window_start_value_);
    differences_.transfer(record);
    record.expect(count() > 0, "the local search has nothing left to probe");
    rule_->transfer(*record.part("rule"));
  }

 private:
  enum class Stage { idle, trying, differencing };

  static void transfer_iterate(Record& record, Iterate<Real>& iterate) {
    record.array("point", iterate.point);
    record.array("gradient", iterate.gradient);
    record.array("free", iterate.free);
    record.score("score", iterate.score);
  }

  [[nodiscard]] Trial<Real> trial(const Ranking& ranking) const {
    return {current_, trial_, step_, ranking.gain(current_.score, trial_.score)};
  }

  /// Begins afresh from the current iterate, by finding its gradient.
  void restart(bool central) {
    rule_->reset();
    differences_.begin(central);
    trial_ = current_;
    verdict_ = Verdict::accept;
    restarting_ = true;
    gained_ = false;
    rejections_ = 0;
    stage_ = exact_gradients_ ? Stage::trying : Stage::differencing;
  }

  /// Brings the trial's gradient into step scales, and finds the bounds that block the way down.
  void scale_gradient() {
    for (Eigen::Index j = 0; j < step_.size(); ++j) {
      const Real slope = trial_.gradient[j] * scales_[j];
      const Real bound_ahead = slope > 0 ? lower_[j] : upper_[j];
      const bool usable = std::isfinite(slope);
      trial_.gradient[j] = usable ? slope : 0;
      trial_.free[j] = usable && trial_.point[j] != bound_ahead ? 1 : 0;
    }
  }

  /// Call it once the trial point has its value and, if needed, its gradient.
  void apply_verdict(const Ranking& ranking) {
    if (verdict_ != Verdict::reject) scale_gradient();
    const bool stepped = !std::exchange(restarting_, false);
    if (stepped) rule_->learn(trial(ranking), verdict_);
    if (!stepped && steps_ == 0) window_start_value_ = trial_.score.value;
    if (verdict_ == Verdict::reject) rejections_ = stepped ? rejections_ + 1 : most_rejections;
    if (verdict_ == Verdict::accept) std::swap(current_, trial_);
    if (verdict_ == Verdict::accept && stepped) {
      ++steps_;
      gained_ = true;
      rejections_ = 0;
      if (cut_short() || check_stagnation()) {
        stage_ = Stage::idle;
        return;
      }
    }
    choose_trial();
  }

  /// When no step helps, the descent tries central differences, and then resets the rule.
  void choose_trial() {
    stage_ = Stage::trying;
    if (rejections_ < most_rejections && propose_step()) return;
    const bool can_sharpen = !exact_gradients_ && !differences_.central();
    if (gained_ || can_sharpen) return restart(/*central=*/!exact_gradients_);
    stage_ = Stage::idle;
  }

  /// Projects the rule's step onto the box. Returns whether it still leads anywhere.
  [[nodiscard]] bool propose_step() {
    using Limits = std::numeric_limits<Real>;
    rule_->propose(current_, step_);
    if (!step_.allFinite()) return false;
    trial_.point = (current_.point + step_.cwiseProduct(scales_)).cwiseMax(lower_).cwiseMin(upper_);
    step_ = (trial_.point - current_.point).cwiseQuotient(scales_.cwiseMax(Limits::min()));
    const double rounding = Limits::epsilon() * std::abs(current_.score.value);
    return std::abs(current_.linear_gain(step_)) > rounding * least_gain_in_roundings &&
           step_.squaredNorm() > static_cast<Real>(least_squared_step);
  }

  /// At the end of a window, begins the next and says whether this one gained too little.
  [[nodiscard]] bool check_stagnation() {
    if (steps_ % progress_window != 0 || limits_.tolerance == 0) return false;
    const double value = current_.score.value;
    const double gain = window_start_value_ - value;
    window_start_value_ = value;
    return gain < limits_.tolerance * std::abs(value);
  }

  Box<Real> box_;
  Eigen::Map<const StepVector<Real>> lower_;
  Eigen::Map<const StepVector<Real>> upper_;
  Eigen::Map<const StepVector<Real>> scales_;
  std::unique_ptr<StepRule<Real>> rule_;
  DescentLimits limits_;
  FiniteDifferences<Real> differences_;
  Iterate<Real> current_;
  Iterate<Real> trial_;
  StepVector<Real> step_;
  Stage stage_ = Stage::idle;
  Verdict verdict_ = Verdict::accept;
  bool exact_gradients_ = false;
  bool restarting_ = false;  ///< The trial is the current iterate, whose gradient is being found.
  bool gained_ = false;      ///< Whether a step has gained since the rule was last reset.
  std::size_t steps_ = 0;
  std::size_t rejections_ = 0;  ///< Rejected steps in a row.
  double window_start_value_ = 0;
};

}  // namespace

std::unique_ptr<LocalOptimizer<double>> descent_for_minimize(const Box<double>& box,
                                                             std::unique_ptr<StepRule<double>> rule,
                                                             std::optional<std::size_t> steps) {
  // On a kinked function a descent can crawl for ever, so there is always a limit.
  constexpr std::size_t base_steps = 100;
  constexpr std::size_t steps_a_variable = 50;
  const DescentLimits limits{steps.value_or(base_steps + steps_a_variable * box.dimensions())};
  return std::make_unique<RuleDescent<double>>(box, std::move(rule), limits);
}

std::unique_ptr<LocalOptimizer<float>> descent_for_training(const Box<float>& box,
                                                            std::unique_ptr<StepRule<float>> rule,
                                                            std::optional<std::size_t> steps) {
  // The last digits of a training loss are worth less than a descent in another basin.
  constexpr double tolerance = 1e-3;
  const DescentLimits limits{steps.value_or(std::numeric_limits<std::size_t>::max()), tolerance};
  return std::make_unique<RuleDescent<float>>(box, std::move(rule), limits);
}

}  // namespace lasius::detail
