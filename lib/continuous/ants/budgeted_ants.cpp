// The fewer evaluations there are, the more time each is worth. So the ants go through stages, from
// the costliest surrogate model to none at all, and a large budget begins with the last stage:
//
//   kriging   ants are ranked on a Gaussian process, in milliseconds for each evaluation
//   screened  ants of CMA-ES are ranked on a quadratic, in tens of microseconds
//   sweep     once, after the first run of CMA-ES, each variable is searched by itself
//   epochs    every ant is evaluated, in about a microsecond
#include "continuous/ants/budgeted_ants.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "continuous/ants/adaptive_ants.hpp"
#include "continuous/ants/axis_sweep.hpp"
#include "continuous/ants/kriging_ants.hpp"
#include "continuous/ants/screened_ants.hpp"
#include "continuous/local/sqp.hpp"

namespace lasius::detail {
namespace {

/// Surrogates pay for their time up to this many evaluations per variable, and this many in all.
constexpr std::size_t middling_a_variable = 2'000;
constexpr std::size_t largest_middling_budget = 20'000;
/// The fewest evaluations per variable that can pay for finite differences.
constexpr std::size_t differences_budget = 50;

/// The same where they also linearise constraints, which nothing else can meet so soon.
constexpr std::size_t linearising_budget = 2;

/// An ant's time grows with the variables, so kriging shortens to nothing between these counts.
constexpr std::size_t fading_kriging_variables = 100;
constexpr std::size_t most_kriging_variables = 200;
constexpr std::size_t most_kriging_ants = 64;
/// Kriging has this many evaluations, and this many more for each variable.
constexpr std::size_t base_kriging = 10;
constexpr std::size_t kriging_a_variable = 8;
/// Kriging goes on for up to this many evaluations where the later stages would do badly. It beats
/// the later stages only while the whole budget is a few times as large.
constexpr std::size_t longest_kriging = 300;
constexpr std::size_t long_krigings_a_budget = 4;
/// This many of kriging's best samples compete in the first epoch.
constexpr std::size_t handed_over_samples = 4;

class BudgetedAnts final : public Ants<double> {
 public:
  BudgetedAnts(const Hybrid& method, const MinimizeProblem& problem)
      : noisy_(problem.options.noisy),
        costly_(problem.options.costly),
        has_chosen_descent_(problem.options.local_search.has_value()),
        epochs_(adaptive_ants(method, problem.box)) {
    const std::size_t unit = method.ants.value_or(1);
    const std::size_t dimensions = problem.box.varying_dimensions().size();
    if (dimensions == 0 || dimensions >= most_kriging_variables || unit > most_kriging_ants) return;
    frame_.emplace(problem.box);
    kriging_.emplace(*frame_, unit, noisy_);
    if (!frame_->has_labels() && variables() <= CmaDistribution::most_dimensions) {
      screened_.emplace(*frame_, unit, noisy_);
      sweep_.emplace(*frame_, unit);
    }
    if (!has_chosen_descent_ && !method.archive_size) stage_ = Stage::undecided;
  }

  [[nodiscard]] std::size_t count(const SearchState<double>& state) const override {
    switch (stage_in(state)) {
      case Stage::kriging: return kriging_->count(state);
      case Stage::screened: return screened_->count();
      case Stage::sweep: return sweep_->count();
      default: return epochs_->count(state);
    }
  }

  void build(const SearchState<double>& state, Batch<double> ants) override {
    switch (stage_in(state)) {
      case Stage::kriging: return kriging_->build(state, ants);
      case Stage::screened: return screened_->build(state, ants);
      case Stage::sweep: return sweep_->build(state, ants);
      default: return epochs_->build(state, ants);
    }
  }

  void learn(SearchState<double>& state, Batch<double> ants) override {
    stage_ = stage_in(state);
    if (stage_ == Stage::epochs) {
      epochs_->learn(state, ants);
      return hand_over_samples(state);
    }
    if (stage_ == Stage::kriging) {
      kriging_->learn(state, ants);
      kriged_ += ants.size();
      if (kriged_ >= kriging_length(state)) end_kriging(state);
    } else if (stage_ == Stage::sweep) {
      sweep_->learn(ants);
      if (sweep_->is_done()) end_sweep();
    } else {
      const bool has_restarted = screened_->learn(state, ants);
      if (!noisy_) follow_screening(state, has_restarted);
    }
    for (Solution<double>* ant : ants) state.archive.release(ant);
  }

  void adopt(SearchState<double>& state, Solution<double>* result) override {
    if (stage_ == Stage::undecided || stage_ == Stage::kriging) kriging_->add(*result);
    epochs_->adopt(state, result);
  }

  [[nodiscard]] bool winding_down(const SearchState<double>& state) const override {
    return stage_ == Stage::epochs && epochs_->winding_down(state);
  }

  [[nodiscard]] bool allows_descent(const SearchState<double>& state) const override {
    const bool can_linearise =
        !noisy_ && state.is_constrained() && state.box.dimensions() <= most_sqp_variables;
    if (can_linearise &&
        (!state.budget() || state.budget() >= linearising_budget * state.box.dimensions()))
      return true;
    if (stage_ != Stage::epochs) return false;
    const bool can_pay =
        !state.budget() || state.budget() >= differences_budget * state.box.dimensions();
    return can_pay || has_chosen_descent_ || has_derivatives(state);
  }

  [[nodiscard]] std::vector<std::vector<double>> best_candidates(
      const SearchState<double>& state) const override {
    constexpr std::size_t most_samples = 4;
    if (stage_ != Stage::kriging && stage_ != Stage::screened)
      return epochs_->best_candidates(state);
    std::vector<std::vector<double>> points;
    const auto add = [&](const Eigen::VectorXd& x) {
      frame_->to_point(x, points.emplace_back(state.box.dimensions()).data());
    };
    if (stage_ == Stage::screened) {
      add(screened_->centre());
      return points;
    }
    for (const Sample& sample : kriging_->ranked()) {
      if (points.size() < most_samples) add(sample.x);
    }
    return points;
  }

  /// The last stage's fields are at the record's top level, where older checkpoints have them.
  void transfer(Record& record, const SearchState<double>& state) override {
    epochs_->transfer(record, state);
    if (!record.has("stage")) stage_ = Stage::epochs;
    if (!record.has("stage") || !kriging_) return;
    record.choice("stage", stage_, Stage::epochs);
    const bool is_screening = stage_ == Stage::screened || stage_ == Stage::sweep;
    record.expect(screened_ || !is_screening, "its stage does not fit its variables");
    record.count("kriged", kriged_);
    record.choice("handed_over", has_handed_over_);
    kriging_->transfer(*record.part("kriging"));
    record.expect(stage_ != Stage::kriging || !kriging_->samples().empty(), "it has no samples");
    record.choice("swept", has_swept_);
    if (is_screening) screened_->transfer(*record.part("screened"));
    if (stage_ == Stage::sweep) sweep_->transfer(*record.part("sweep"));
  }

 private:
  enum class Stage { undecided, kriging, screened, sweep, epochs };

  [[nodiscard]] std::size_t variables() const { return static_cast<std::size_t>(frame_->size()); }

  [[nodiscard]] bool has_full_quadratic() const {
    return frame_->size() <= QuadraticModel::most_crossed_dimensions;
  }

  /// Without cross terms, a model gives way as soon as finite differences can be paid for.
  [[nodiscard]] std::size_t middling_budget() const {
    if (!has_full_quadratic()) return differences_budget * variables();
    return std::min(middling_a_variable * variables(), largest_middling_budget);
  }

  /// Whether the objective gives a gradient, or residuals, which give a Jacobian.
  static bool has_derivatives(const SearchState<double>& state) {
    return state.exact_gradients || !state.best().outputs.empty();
  }

  /// The stage is chosen after the first generation, since with ask and tell only its results show
  /// whether the objective gives derivatives.
  [[nodiscard]] Stage stage_in(const SearchState<double>& state) const {
    if (stage_ != Stage::undecided) return stage_;
    const bool is_middling = state.budget() && state.budget() <= middling_budget();
    const bool can_descend = state.evaluations() > 0 && has_derivatives(state);
    const bool wants_models = noisy_ || ((costly_ || is_middling) && !can_descend);
    return wants_models ? Stage::kriging : Stage::epochs;
  }

  [[nodiscard]] bool can_screen(const SearchState<double>& state) const {
    return screened_ && (noisy_ || !state.is_constrained());
  }

  [[nodiscard]] std::size_t kriging_length(const SearchState<double>& state) const {
    const std::size_t usual =
        std::min(base_kriging + kriging_a_variable * variables(), longest_kriging);
    const bool is_smooth_case = screened_ && !noisy_ && !frame_->is_mixed();
    const bool has_ample_budget = state.budget() > long_krigings_a_budget * longest_kriging;
    const std::size_t length = is_smooth_case || has_ample_budget ? usual : longest_kriging;
    return length * (most_kriging_variables - std::max(variables(), fading_kriging_variables)) /
           (most_kriging_variables - fading_kriging_variables);
  }

  void follow_screening(const SearchState<double>& state, bool has_restarted) {
    if (state.evaluations() > middling_budget() && (has_restarted || !has_full_quadratic())) {
      stage_ = Stage::epochs;
    } else if (has_restarted) {
      sweep_if_due(state);
    }
  }

  void sweep_if_due(const SearchState<double>& state) {
    const std::size_t needed = state.evaluations() + 2 * AxisSweep::axis_length * variables();
    const bool can_pay = !state.budget() || state.budget() > needed;
    const Score& best = state.best().score;
    if (has_swept_ || !can_pay || !best.feasible() || !std::isfinite(best.value)) return;
    has_swept_ = true;
    sweep_->begin(sample_of(state.best(), *frame_));
    if (!sweep_->is_done()) stage_ = Stage::sweep;
  }

  void end_sweep() {
    stage_ = Stage::screened;
    if (sweep_->has_gained()) screened_->polish(sweep_->best().x);
  }

  void end_kriging(const SearchState<double>& state) {
    stage_ = can_screen(state) ? Stage::screened : Stage::epochs;
    if (stage_ == Stage::screened) screened_->begin(kriging_->ranked());
  }

  /// Offers kriging's best samples to the first epoch, as soon as that has an archive.
  void hand_over_samples(SearchState<double>& state) {
    if (has_handed_over_ || state.archive.size() == 0) return;
    has_handed_over_ = true;
    if (!kriging_ || kriging_->samples().empty()) return;
    std::vector<Sample> ranked = kriging_->ranked();
    ranked.resize(std::min(ranked.size(), handed_over_samples));
    for (const Sample& sample : ranked) {
      Solution<double>* solution = state.archive.acquire();
      frame_->to_point(sample.x, solution->point.data());
      solution->score = sample.score;
      solution->scored = true;
      epochs_->adopt(state, solution);
    }
  }

  bool noisy_;
  bool costly_;
  bool has_chosen_descent_;
  std::optional<UnitFrame> frame_;  ///< Each stage's part is unset if it does not suit the problem.
  std::optional<KrigingAnts> kriging_;
  std::optional<ScreenedAnts> screened_;
  std::optional<AxisSweep> sweep_;
  std::unique_ptr<Ants<double>> epochs_;
  Stage stage_ = Stage::epochs;
  std::size_t kriged_ = 0;  ///< The ants of the kriging stage so far.
  bool has_swept_ = false;
  bool has_handed_over_ = false;
};

}  // namespace

std::unique_ptr<Ants<double>> budgeted_ants(const Hybrid& method, const MinimizeProblem& problem) {
  return std::make_unique<BudgetedAnts>(method, problem);
}

}  // namespace lasius::detail
