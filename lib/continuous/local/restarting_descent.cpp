#include "continuous/local/restarting_descent.hpp"

#include <utility>

namespace lasius::detail {
namespace {

class RestartingDescent final : public LocalOptimizer<double> {
 public:
  RestartingDescent(std::unique_ptr<LocalOptimizer<double>> descent, const Box<double>& box)
      : descent_(std::move(descent)), dimensions_(box.dimensions()) {
    origin_.point.resize(box.padded_dimensions());
  }

  void start(const Solution<double>& origin, bool exact_gradients) override {
    origin_.copy_result(origin);
    phase_ = origin.scored ? Phase::descending : Phase::opening;
    mark_ = Score::worst;
    exact_gradients_ = exact_gradients;
    if (origin.scored) descent_->start(origin, exact_gradients);
  }

  [[nodiscard]] bool restarts_anywhere() const override { return true; }
  [[nodiscard]] bool running() const override {
    return phase_ == Phase::opening || (phase_ == Phase::descending && descent_->running());
  }
  [[nodiscard]] std::size_t steps() const override { return has_begun() ? descent_->steps() : 0; }
  [[nodiscard]] bool cut_short() const override { return has_begun() && descent_->cut_short(); }
  [[nodiscard]] std::size_t count() const override { return has_begun() ? descent_->count() : 1; }

  void report(Solution<double>& result) const override {
    if (has_begun()) return descent_->report(result);
    result.copy_result(origin_);
  }

  void build(Batch<double> points) const override {
    if (has_begun()) return descent_->build(points);
    points.front()->point = origin_.point;
  }

  void learn(const Ranking& ranking, Batch<double> points) override {
    if (has_begun()) {
      const std::size_t earlier_steps = steps();
      descent_->learn(ranking, points);
      is_due_ = steps() > earlier_steps && steps() % steps_a_look == 0;
      return;
    }
    start(*points.front(), exact_gradients_);
    if (origin_.score.failed()) phase_ = Phase::failed;
  }

  [[nodiscard]] bool takes_discrete_steps() const override {
    return descent_->takes_discrete_steps();
  }
  void project(const SearchState<double>& state, Batch<double> ants) const override {
    descent_->project(state, ants);
  }
  [[nodiscard]] std::vector<double> standard_errors(const Solution<double>& at) const override {
    return descent_->standard_errors(at);
  }

  void heed_best(const Solution<double>& best) override {
    // The steps between two looks must close this share of the gap.
    constexpr double least_share = 0.05;
    descent_->heed_best(best);
    if (!std::exchange(is_due_, false)) return;
    Solution<double> own;
    descent_->report(own);
    if (!own.score.feasible()) return;
    const double gain = std::exchange(mark_, own.score.value) - own.score.value;
    if (gain > 0 && gain < least_share * (own.score.value - best.score.value))
      phase_ = Phase::given_up;
  }

  void transfer(Record& record) override {
    descent_->transfer(record);
    const bool has_news = phase_ != Phase::descending || mark_ != Score::worst || exact_gradients_;
    if (record.loading() ? !record.has("phase") : !has_news) return;
    record.choice("phase", phase_, Phase::failed);
    record.number("mark", mark_);
    record.choice("exact_gradients", exact_gradients_);
    record.solution("origin", origin_, dimensions_);
  }

 private:
  enum class Phase { descending, given_up, opening, failed };
  static constexpr std::size_t steps_a_look = 2;

  [[nodiscard]] bool has_begun() const { return phase_ < Phase::opening; }

  std::unique_ptr<LocalOptimizer<double>> descent_;
  std::size_t dimensions_;
  Phase phase_ = Phase::descending;
  Solution<double> origin_;
  double mark_ = Score::worst;  ///< Its value at the last look.
  bool exact_gradients_ = false;
  bool is_due_ = false;
};

}  // namespace

std::unique_ptr<LocalOptimizer<double>> restarting(std::unique_ptr<LocalOptimizer<double>> descent,
                                                   const Box<double>& box) {
  return std::make_unique<RestartingDescent>(std::move(descent), box);
}

}  // namespace lasius::detail
