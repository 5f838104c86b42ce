// Racing, for noisy objectives. A race ends with the budget, and shorter ones at a half of it, a
// quarter and so on, so that a search that is cut short has an estimate too. The ants' best
// candidate is the incumbent, and is compared with each challenger in turn: both are re-evaluated
// until the Mann-Whitney test tells them apart or the comparison's draws are spent. The winner then
// gets fresh draws, which select nothing and so have an unbiased mean.
#include "continuous/ants/racing_ants.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

namespace lasius::detail {
namespace {

/// No race but the last ends before this many evaluations.
constexpr std::size_t earliest_race_end = 16;
/// The last race takes this factor times sqrt(budget) evaluations, up to a share of the budget.
constexpr double race_a_root_evaluation = 2;
constexpr double largest_race_share = 0.2;
constexpr std::size_t early_races_in_last = 4;
/// A race keeps one draw in this many for the estimate, and at least this many.
constexpr std::size_t draws_an_estimating_one = 3;
constexpr std::size_t fewest_estimating_draws = 3;
constexpr std::size_t fewest_comparison_draws = 4;
/// In deviations of the test statistic: the lead that ends a comparison, and the one that wins it.
constexpr double settling_lead = 2;
constexpr double winning_lead = 0.8;

struct Contender {
  std::vector<double> point;
  std::vector<Score> draws{};

  void transfer(Record& record, std::size_t dimensions) {
    point.resize(dimensions);
    record.numbers("point", point);
    std::size_t count = draws.size();
    record.count("draws", count);
    for (std::size_t i = 0; i < count; ++i) {
      if (record.loading()) draws.emplace_back();
      record.score(std::to_string(i), draws[i]);
    }
  }
};

/// By how many standard deviations of the Mann-Whitney statistic `one` is better.
double lead_of(const Contender& one, const Contender& other, const Ranking& ranking) {
  double wins = 0;
  for (const Score& own : one.draws) {
    for (const Score& others : other.draws) {
      if (!ranking.tied(own, others)) wins += ranking.better(own, others) ? 0.5 : -0.5;
    }
  }
  const auto m = static_cast<double>(one.draws.size());
  const auto n = static_cast<double>(other.draws.size());
  return wins == 0 ? 0 : wins / std::sqrt(m * n * (m + n + 1) / 12);
}

class RacingAnts final : public Ants<double> {
 public:
  explicit RacingAnts(std::unique_ptr<Ants<double>> ants) : ants_(std::move(ants)) {}

  [[nodiscard]] std::size_t count(const SearchState<double>& state) const override {
    if (!is_racing()) return ants_->count(state);
    return is_comparing() ? fewest_comparison_draws : draws_left_;
  }

  void build(const SearchState<double>& state, Batch<double> ants) override {
    if (!is_racing()) return ants_->build(state, ants);
    for (std::size_t a = 0; a < ants.size(); ++a) {
      const Contender& repeated = contenders_[is_comparing() ? a % 2 : 0];
      std::ranges::copy(repeated.point, ants[a]->point.begin());
    }
  }

  void learn(SearchState<double>& state, Batch<double> ants) override {
    if (is_racing()) {
      learn_repeats(state, ants);
    } else {
      ants_->learn(state, ants);
    }
    if (!is_racing()) start_race_if_due(state);
  }

  void adopt(SearchState<double>& state, Solution<double>* result) override {
    ants_->adopt(state, result);
  }

  [[nodiscard]] bool winding_down(const SearchState<double>& /*state*/) const override {
    return false;
  }
  [[nodiscard]] bool allows_descent(const SearchState<double>& /*state*/) const override {
    return false;
  }

  [[nodiscard]] Judgement<double> judgement() const override {
    if (!estimate_.scored) return {.is_certain = false};
    return {.best = &estimate_, .standard_error = standard_error_};
  }

  void transfer(Record& record, const SearchState<double>& state) override {
    const std::size_t dimensions = state.box.dimensions();
    record.version(1);
    ants_->transfer(*record.part("ants"), state);
    estimate_.point.resize(state.box.padded_dimensions());
    record.solution("estimate", estimate_, dimensions);
    record.number("standard_error", standard_error_);
    record.count("race_end", race_end_);
    record.count("draws_left", draws_left_, 0, most_saved_ants);
    record.count("duel_draws", comparison_draws_);
    std::size_t count = contenders_.size();
    record.count("contenders", count);
    for (std::size_t i = 0; i < count; ++i) {
      if (record.loading()) contenders_.emplace_back();
      contenders_[i].transfer(*record.part(std::to_string(i)), dimensions);
    }
    record.expect(!is_racing() || draws_left_ > 0, "its race has no draws left");
  }

 private:
  [[nodiscard]] bool is_racing() const { return !contenders_.empty(); }
  [[nodiscard]] bool is_comparing() const { return contenders_.size() > 1; }

  /// The evaluations at which the next race ends.
  [[nodiscard]] std::size_t next_race_end(const SearchState<double>& state) const {
    const std::size_t past = std::max({state.evaluations(), race_end_, earliest_race_end - 1});
    if (!state.budget()) return std::bit_ceil(past + 1);
    std::size_t end = *state.budget();
    while (end / 2 > past) end /= 2;
    return end;
  }

  void start_race_if_due(const SearchState<double>& state) {
    const std::size_t end = next_race_end(state);
    if (end <= state.evaluations() || end == race_end_) return;
    const auto span = static_cast<double>(end);
    auto length = static_cast<std::size_t>(
        std::min(race_a_root_evaluation * std::sqrt(span), largest_race_share * span));
    if (state.budget() && end < state.budget()) length /= early_races_in_last;
    length = std::max(length, fewest_estimating_draws);
    if (state.evaluations() + state.under_way.size() + ants_->count(state) + length <= end) return;

    race_end_ = end;
    draws_left_ =
        end == state.budget() ? end - state.evaluations() : length + state.under_way.size();
    const std::size_t estimating =
        std::max(draws_left_ / draws_an_estimating_one, fewest_estimating_draws);
    const std::size_t comparing = draws_left_ - std::min(estimating, draws_left_);
    enter_contenders(state, 1 + comparing / fewest_comparison_draws);
    comparison_draws_ = comparing / std::max<std::size_t>(contenders_.size() - 1, 1);
  }

  /// The last race's winner is the first challenger.
  void enter_contenders(const SearchState<double>& state, std::size_t most) {
    std::vector<std::vector<double>> points = ants_->best_candidates(state);
    if (estimate_.scored) {
      const double* winner = estimate_.point.data();
      points.emplace(points.begin() + 1, winner, winner + state.box.dimensions());
    }
    for (std::vector<double>& point : points) {
      state.box.snap(point.data());
      const bool is_new = std::ranges::count(contenders_, point, &Contender::point) == 0;
      if (is_new && contenders_.size() < most) contenders_.push_back({std::move(point)});
    }
  }

  /// In an asynchronous search, other points' results come between the repeats.
  void learn_repeats(SearchState<double>& state, Batch<double> ants) {
    for (Solution<double>* ant : ants) {
      for (Contender& contender : contenders_) {
        const bool is_own =
            std::equal(contender.point.begin(), contender.point.end(), ant->point.begin());
        if (is_own) contender.draws.push_back(ant->score);
      }
      ants_->adopt(state, ant);
    }
    draws_left_ -= std::min(draws_left_, ants.size());
    if (is_comparing()) {
      judge_comparison(state.ranking());
    } else {
      estimate(contenders_.front(), state);
      draws_left_ = 0;
    }
    if (draws_left_ == 0) contenders_.clear();
  }

  void judge_comparison(const Ranking& ranking) {
    const double lead = lead_of(contenders_[1], contenders_[0], ranking);
    const bool is_spent =
        2 * contenders_[1].draws.size() + fewest_comparison_draws > comparison_draws_;
    const bool is_late = draws_left_ < fewest_comparison_draws + fewest_estimating_draws;
    if (std::abs(lead) < settling_lead && !is_spent && !is_late) return;
    contenders_.erase(contenders_.begin() + (lead > winning_lead ? 0 : 1));
    if (is_late) contenders_.resize(1);
    if (!is_comparing()) contenders_.front().draws.clear();
  }

  /// Estimates the winner's mean and median violation. Failures are skipped; too many leave none.
  void estimate(Contender& winner, const SearchState<double>& state) {
    std::vector<Score>& draws = winner.draws;
    std::erase_if(draws, [](const Score& draw) { return draw.failed(); });
    if (draws.size() < 2) return;
    const auto count = static_cast<double>(draws.size());
    double mean = 0;
    for (const Score& draw : draws) mean += (draw.value - draws.front().value) / count;
    mean += draws.front().value;
    double squares = 0;
    for (const Score& draw : draws) squares += std::pow(draw.value - mean, 2);
    std::ranges::sort(draws, {}, &Score::violation);
    estimate_.point.resize(state.box.padded_dimensions());
    std::ranges::copy(winner.point, estimate_.point.begin());
    estimate_.score = Score::of(mean, draws[draws.size() / 2].violation);
    estimate_.scored = true;
    standard_error_ = std::sqrt(squares / (count - 1) / count);
  }

  std::unique_ptr<Ants<double>> ants_;
  std::vector<Contender> contenders_;  ///< The incumbent is first. Empty between races.
  std::size_t race_end_ = 0;           ///< The evaluation count at which the latest race ends.
  std::size_t draws_left_ = 0;         ///< Evaluations left in this race.
  std::size_t comparison_draws_ = 0;   ///< The most evaluations that one comparison may take.
  Solution<double> estimate_;
  double standard_error_ = 0;
};

}  // namespace

std::unique_ptr<Ants<double>> racing_ants(std::unique_ptr<Ants<double>> ants) {
  return std::make_unique<RacingAnts>(std::move(ants));
}

}  // namespace lasius::detail
