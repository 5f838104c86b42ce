// After N. Hansen, "A global surrogate assisted CMA-ES" (lq-CMA-ES, 2019). Beyond that method, a
// model that ranks well also lends its curvature to the covariance, and one that ranks badly is
// switched off for a few populations.
#include "continuous/ants/screened_ants.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "continuous/ants/convergence.hpp"

namespace lasius::detail {
namespace {

/// The model is trusted if Kendall's tau between it and the latest samples is at least this.
constexpr double trusted_tau = 0.85;
constexpr std::size_t fewest_compared = 15;
/// This many samples are kept per coefficient of the model, which is fitted to the better share.
constexpr double remembered_a_term = 2;
constexpr double fitted_share = 0.75;
constexpr double least_fitted_a_term = 1.2;
/// In the fit, the best sample weighs this many times the worst.
constexpr double best_weight = 20;
/// In deviations of each dimension: how far from the mean the model's optimum is sought.
constexpr double optimum_reach = 3;
/// Each population moves the covariance by this power of the model's curvature.
constexpr double curvature_power = 0.1;
/// After misranking k populations in a row, the model is off for k / this many populations.
constexpr std::size_t misses_per_pause = 4;
constexpr std::size_t longest_model_pause = 8;

// The step sizes with which a run begins, as shares of the start range.
constexpr double least_first_step_size = 0.01;
constexpr double least_noisy_step_size = 0.1;
constexpr double polishing_step_size = 1e-3;
constexpr double restart_step_size = 0.2;
/// A restart begins at least this far inside the start range.
constexpr double restart_margin = 0.1;

/// Each restart has this many times the ants of the last run.
constexpr std::size_t population_growth = 3;
constexpr std::size_t largest_population = 2'000;
/// A run ends after this many populations without a gain, plus this many ants per dimension.
constexpr std::size_t patience_in_populations = 20;
constexpr std::size_t ants_of_patience = 60;

/// The least deviation of an integer variable, in its own steps, so that it never freezes.
constexpr double least_whole_deviation = 0.25;

/// With noise, the population grows unless the recent medians fall with at least this tau.
constexpr double falling_tau = 0.2;
constexpr std::size_t trend_populations = 16;
constexpr std::size_t noisy_growth = 2;
constexpr double noisy_widening = 1.5;

/// Pairs that are tied in either list count for nothing.
double kendall_tau(const std::vector<double>& one, const std::vector<double>& other) {
  const auto order = [](double a, double b) {
    return static_cast<int>(a < b) - static_cast<int>(b < a);
  };
  double agreement = 0;
  double pairs = 0;
  for (std::size_t i = 0; i < one.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k, ++pairs) {
      agreement += order(one[i], one[k]) * order(other[i], other[k]);
    }
  }
  return agreement / std::max(pairs, 1.0);
}

bool can_be_modelled(const Sample& sample) {
  return sample.score.feasible() && std::isfinite(sample.score.value);
}

}  // namespace

ScreenedAnts::ScreenedAnts(const UnitFrame& frame, std::size_t unit, bool noisy)
    : frame_(&frame),
      unit_(unit),
      noisy_(noisy),
      distribution_(Eigen::VectorXd::Ones(frame.size())),
      model_(frame.size()),
      population_size_(first_population_size()) {}

std::size_t ScreenedAnts::first_population_size() const {
  return round_up(usual_cma_ants(dimensions()) * (noisy_ ? noisy_growth : 1), unit_);
}

void ScreenedAnts::polish(const Eigen::VectorXd& centre) {
  distribution_.begin(centre, polishing_step_size);
  population_size_ = first_population_size();
}

/// The first steps are as long as the best few samples are apart.
void ScreenedAnts::begin(std::span<const Sample> ranked) {
  const std::size_t elite = std::min(ranked.size(), 2 * (dimensions() + 1));
  double squares = 0;
  for (const Sample& sample : ranked.first(elite))
    squares += (sample.x - ranked.front().x).squaredNorm();
  const double spread = std::sqrt(squares / static_cast<double>(elite * dimensions()));
  const double least = noisy_ ? least_noisy_step_size : least_first_step_size;
  distribution_.begin(ranked.front().x,
                      std::clamp(spread, least, CmaDistribution::widest_step_size));
  if (noisy_) return;
  for (std::size_t rank = ranked.size(); rank-- > 0;) remember(ranked[rank]);
  fit_model();
}

std::size_t ScreenedAnts::count() const {
  const std::size_t left = population_size_ - tried_.size();
  if (!screens()) return left;
  constexpr std::size_t ants_a_first_try = 50;
  const std::size_t wanted =
      std::max(1 + population_size_ / ants_a_first_try, ceil_div(tried_.size(), std::size_t{2}));
  return std::min(round_up(wanted, unit_), left);
}

std::vector<Eigen::VectorXd> ScreenedAnts::draw(Random random, std::size_t count) const {
  Eigen::MatrixXd draws(frame_->size(), count);
  for (double& value : draws.reshaped()) value = random.normal();
  const Eigen::MatrixXd points = distribution_.points_at(draws);
  std::vector<Eigen::VectorXd> legal;
  for (const auto& point : points.colwise()) legal.push_back(frame_->legal(point));
  return legal;
}

/// The population is redrawn from its own random stream, so checkpoints need not hold it.
std::vector<Eigen::VectorXd> ScreenedAnts::untried_population(
    const SearchState<double>& state) const {
  std::vector<Eigen::VectorXd> population =
      draw(state.lasting_stream(populations_), population_size_);
  if (!optimum_.empty()) std::ranges::copy(optimum_, population.front().begin());
  const auto take_out = [&](const Eigen::VectorXd& x) {
    const auto found = std::ranges::find_if(
        population, [&](const Eigen::VectorXd& own) { return coincide(own, x); });
    if (found != population.end()) population.erase(found);
  };
  for (const Sample& sample : tried_) take_out(sample.x);
  for (const std::vector<double>& point : state.under_way) take_out(frame_->to_unit(point.data()));
  return population;
}

void ScreenedAnts::sort_by_model(std::vector<Eigen::VectorXd>& points) const {
  std::vector<Sample> guesses;
  for (Eigen::VectorXd& x : points) {
    const double value = model_.at(x);
    guesses.push_back({std::move(x), Score::of(value)});
  }
  rank_samples(guesses);
  std::ranges::transform(guesses, points.begin(), [](Sample& guess) { return std::move(guess.x); });
}

void ScreenedAnts::build(const SearchState<double>& state, Batch<double> ants) const {
  std::vector<Eigen::VectorXd> population = untried_population(state);
  if (population.size() < ants.size())
    population = draw(Random(state.key), std::max(population_size_, ants.size()));
  if (screens()) sort_by_model(population);
  if (screens() && frame_->is_mixed()) {
    std::ranges::stable_partition(population, [&](const Eigen::VectorXd& x) {
      return std::ranges::none_of(recent_,
                                  [&](const Sample& known) { return coincide(known.x, x); });
    });
  }
  for (std::size_t a = 0; a < ants.size(); ++a)
    frame_->to_point(population[a], ants[a]->point.data());
}

void ScreenedAnts::remember(const Sample& sample) {
  const auto terms = static_cast<double>(QuadraticModel::most_terms(frame_->size()));
  const std::size_t most = std::max(
      {static_cast<std::size_t>(remembered_a_term * terms), population_size_, fewest_compared});
  recent_.push_back(sample);
  if (recent_.size() > most) recent_.erase(recent_.begin());
}

/// Returns whether there were samples enough.
bool ScreenedAnts::fit_model() {
  std::vector<Sample> fitted;
  std::ranges::copy_if(recent_, std::back_inserter(fitted), can_be_modelled);
  if (fitted.size() < dimensions() + 2) return false;
  rank_samples(fitted);
  const double needed =
      least_fitted_a_term * static_cast<double>(QuadraticModel::most_terms(frame_->size())) + 1;
  const double wanted = std::max(needed, fitted_share * static_cast<double>(fitted.size()));
  fitted.resize(std::min(fitted.size(), static_cast<std::size_t>(wanted)));
  const Eigen::VectorXd weights = Eigen::VectorXd::LinSpaced(std::ssize(fitted), best_weight, 1);
  model_ = QuadraticModel(distribution_.mean(), distribution_.basis(), fitted, weights);
  return true;
}

bool ScreenedAnts::model_ranks_well() const {
  const std::size_t compared = std::min(recent_.size(), std::max(fewest_compared, tried_.size()));
  std::vector<double> values;
  std::vector<double> guesses;
  for (const Sample& sample : std::span(recent_).last(compared)) {
    if (!can_be_modelled(sample)) return false;
    values.push_back(sample.score.value);
    guesses.push_back(model_.at(sample.x));
  }
  return kendall_tau(values, guesses) >= trusted_tau;
}

bool ScreenedAnts::learn(const SearchState<double>& state, Batch<double> ants) {
  std::vector<Sample> samples;
  for (const Solution<double>* ant : ants) samples.push_back(sample_of(*ant, *frame_));
  rank_samples(samples);
  for (std::size_t rank = samples.size(); rank-- > 0;) remember(samples[rank]);
  tried_.insert(tried_.end(), samples.begin(), samples.end());
  const bool is_trusted = screens() && fit_model() && model_ranks_well();
  if (!is_trusted && tried_.size() < population_size_) return false;
  end_population(state, is_trusted);
  return distribution_.generations() == 0;
}

void ScreenedAnts::follow(const std::vector<Eigen::VectorXd>& ranked) {
  Eigen::MatrixXd points(frame_->size(), ranked.size());
  for (Eigen::Index rank = 0; rank < points.cols(); ++rank) {
    points.col(rank) = distribution_.within_reach(ranked[rank]);
  }
  const Eigen::Index parents = points.cols() / 2;
  distribution_.adapt(points.leftCols(parents), points.rightCols(points.cols() - parents));
  if (!frame_->is_mixed()) return;
  Eigen::VectorXd least(frame_->size());
  for (Eigen::Index j = 0; j < least.size(); ++j) {
    least[j] = least_whole_deviation * frame_->spacing(j, distribution_.mean()[j]);
  }
  distribution_.widen_to(least);
}

void ScreenedAnts::end_population(const SearchState<double>& state, bool by_model) {
  std::vector<Eigen::VectorXd> ranked;
  const bool is_whole = tried_.size() >= population_size_;
  if (!is_whole) ranked = untried_population(state);
  rank_samples(tried_);
  for (const Sample& sample : tried_) ranked.push_back(sample.x);
  if (!is_whole) sort_by_model(ranked);
  follow(ranked);
  if (by_model && model_.is_complete() && distribution_.is_sound()) {
    distribution_.set_basis(model_.rounder_basis(distribution_.basis(), curvature_power));
  }

  optimum_.clear();
  if (screens()) {
    const Eigen::VectorXd lowest =
        frame_->legal(model_.lowest_within(optimum_reach * std::sqrt(frame_->size())));
    optimum_.assign(lowest.begin(), lowest.end());
    misses_ = by_model ? 0 : misses_ + 1;
    pause_ = std::min(misses_ / misses_per_pause, longest_model_pause);
  } else if (pause_ > 0) {
    --pause_;
    if (pause_ == 0) fit_model();
  }
  if (noisy_) resist_noise();
  if (has_run_out(state)) restart(state);
  tried_.clear();
  ++populations_;
}

/// More ants average more noise away.
void ScreenedAnts::resist_noise() {
  medians_.push_back(tried_[tried_.size() / 2].score.value);
  if (medians_.size() < trend_populations) return;
  std::vector<double> ages(medians_.size());
  for (std::size_t i = 0; i < ages.size(); ++i) ages[i] = static_cast<double>(ages.size() - i);
  const bool falls = kendall_tau(medians_, ages) >= falling_tau;
  medians_.erase(medians_.begin(),
                 falls ? medians_.begin() + trend_populations / 2 : medians_.end());
  if (falls) return;
  population_size_ = round_up(std::min(noisy_growth * population_size_, largest_population), unit_);
  distribution_.scale(noisy_widening);
}

bool ScreenedAnts::has_run_out(const SearchState<double>& state) {
  if (!distribution_.is_sound()) return true;
  if (noisy_) return false;
  ++stalled_;
  if (state.ranking().better(tried_.front().score, run_best_)) {
    run_best_ = tried_.front().score;
    stalled_ = 0;
  }
  if (stalled_ >= patience_in_populations + ants_of_patience * dimensions() / population_size_)
    return true;
  if (recent_.size() < population_size_) return false;
  const auto better = [&](const Score& one, const Score& other) {
    return state.ranking().better(one, other);
  };
  const auto [first, last] = std::ranges::minmax_element(std::span(recent_).last(population_size_),
                                                         better, &Sample::score);
  return has_converged(state, first->score, last->score);
}

void ScreenedAnts::restart(const SearchState<double>& state) {
  Random random = state.stream(population_size_);
  Eigen::VectorXd centre(frame_->size());
  for (double& coordinate : centre) coordinate = random.uniform(restart_margin, 1 - restart_margin);
  distribution_.begin(centre, restart_step_size);
  population_size_ =
      round_up(std::min(population_growth * population_size_, largest_population), unit_);
  model_ = QuadraticModel(frame_->size());
  recent_.clear();
  optimum_.clear();
  medians_.clear();
  pause_ = 0;
  misses_ = 0;
  run_best_ = {};
  stalled_ = 0;
}

void ScreenedAnts::transfer(Record& record) {
  record.version(1);
  distribution_.transfer(*record.part("distribution"));
  model_.transfer(*record.part("model"));
  record.count("brood_size", population_size_, CmaDistribution::least_ants, most_saved_ants);
  record.count("broods", populations_);
  transfer_samples(*record.part("tried"), tried_, *frame_);
  transfer_samples(*record.part("recent"), recent_, *frame_);
  record.list("optimum", optimum_);
  record.expect(
      tried_.size() < population_size_ && (optimum_.empty() || optimum_.size() == dimensions()),
      "its population is misshapen");
  record.count("rest", pause_);
  record.count("misses", misses_);
  record.score("run_best", run_best_);
  record.count("stalled", stalled_);
  record.list("medians", medians_);
}

}  // namespace lasius::detail
