#include "continuous/ants/kriging_ants.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "continuous/ants/acquisition_search.hpp"
#include "continuous/ants/cma_distribution.hpp"
#include "continuous/model/quadratic_model.hpp"
#include "core/parallel.hpp"

namespace lasius::detail {
namespace {

/// The process is fitted to this many samples at most, since its time grows with their cube.
constexpr std::size_t most_modelled = 120;
/// Of a longer history, the best are kept.
constexpr std::size_t most_kept_samples = 1'000;
/// Optimisation steps on the kernel's hyperparameters, after the first generation and later ones.
constexpr int first_adaptations = 8;
constexpr int later_adaptations = 2;

/// The first generation is a Latin hypercube within this distance of the centre.
constexpr double design_reach = 0.3;
/// The hypercube has this many points more than dimensions, and at most a CMA-ES population.
constexpr std::size_t spare_design_points = 2;

// Later generations grow with the budget, which lets programs run side by side at little loss.
constexpr std::size_t fewest_kriged_ants = 2;
constexpr std::size_t most_kriged_ants = 4;
constexpr std::size_t generations_a_dimension = 10;

/// A wave's ants search side by side, and those of later waves keep away from them.
constexpr std::size_t most_kriging_waves = 4;

/// A dimension's steps follow its length scale, within this factor of the others'.
constexpr double most_stretch = 5;

constexpr double least_radius = 1e-12;
constexpr double radius_growth = 2;
constexpr double radius_fall = 0.6;
/// The quadratic is fitted to the nearest samples, with this many for each coefficient.
constexpr double neighbours_a_term = 1.3;
/// A sample's weight in that fit falls with this power of its distance.
constexpr double distance_power = 1.5;
constexpr double nearest_distance = 0.2;  // added to each, as a share of the median
/// After k failed trust-region steps in a row, the next waits k generations, at most this many.
constexpr std::size_t longest_pause = 6;

}  // namespace

KrigingAnts::KrigingAnts(const UnitFrame& frame, std::size_t unit, bool noisy)
    : frame_(&frame),
      unit_(unit),
      noisy_(noisy),
      settings_(GaussianProcess::usual_settings(frame, noisy)) {}

std::size_t KrigingAnts::design_size() const {
  const auto dimensions = static_cast<std::size_t>(frame_->size());
  return std::min(dimensions + spare_design_points, usual_cma_ants(dimensions));
}

std::size_t KrigingAnts::count(const SearchState<double>& state) const {
  const std::size_t generations =
      generations_a_dimension * static_cast<std::size_t>(frame_->size());
  const std::size_t affordable = state.budget() ? *state.budget() / generations : most_kriged_ants;
  const std::size_t usual = std::clamp(affordable, fewest_kriged_ants, most_kriged_ants);
  if (!state.is_first_generation() || samples_.size() >= design_size())
    return round_up(usual, unit_);

  constexpr std::size_t designs_a_budget = 3;
  std::size_t design = design_size() - samples_.size();
  if (state.budget()) design = std::min(design, *state.budget() / designs_a_budget);
  return round_up(std::max(design, most_kriged_ants), unit_);
}

/// The centre comes last, since start points take the first places.
void KrigingAnts::build_design(const SearchState<double>& state, Batch<double> ants) const {
  Random random(state.key);
  const auto count = static_cast<double>(ants.size());
  Eigen::MatrixXd design(frame_->size(), ants.size());
  std::vector<double> strata(ants.size());
  std::iota(strata.begin(), strata.end(), 0);
  for (Eigen::Index j = 0; j < design.rows(); ++j) {
    random.shuffle(strata);
    const double reach = frame_->is_label(j) ? 0.5 : design_reach;
    for (Eigen::Index a = 0; a < design.cols(); ++a) {
      design(j, a) = std::lerp(0.5 - reach, 0.5 + reach, (strata[a] + random.uniform()) / count);
    }
    if (samples_.empty() && state.under_way.empty() && !frame_->is_label(j))
      design(j, design.cols() - 1) = 0.5;
  }
  for (Eigen::Index a = 0; a < design.cols(); ++a) {
    frame_->to_point(design.col(a), ants[a]->point.data());
  }
}

Eigen::VectorXd KrigingAnts::stretches() const {
  const Eigen::ArrayXd lengths = settings_.head(frame_->size());
  return (lengths - lengths.mean()).exp().max(1 / most_stretch).min(most_stretch);
}

std::vector<Sample> KrigingAnts::nearest(const Eigen::VectorXd& centre, std::size_t count) const {
  const Eigen::VectorXd units = stretches();
  std::vector<std::pair<double, std::size_t>> distances;
  distances.reserve(samples_.size());
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    distances.emplace_back((samples_[i].x - centre).cwiseQuotient(units).squaredNorm(), i);
  }
  std::ranges::sort(distances);
  distances.resize(std::min(count, distances.size()));
  std::vector<Sample> near;
  near.reserve(distances.size());
  for (const auto& [distance, i] : distances) near.push_back(samples_[i]);
  return near;
}

std::vector<Sample> KrigingAnts::modelled() const {
  return nearest(samples_[best_].x, most_modelled);
}

std::vector<Sample> KrigingAnts::ranked() const {
  std::vector<Sample> near = modelled();
  if (!noisy_) {
    rank_samples(near);
    return near;
  }
  std::vector<Sample> sorted;
  for (const std::size_t i : Acquisition(*frame_, settings_, near, noisy_).ranked())
    sorted.push_back(near[i]);
  return sorted;
}

std::optional<Eigen::VectorXd> KrigingAnts::trust_region_step() const {
  const Sample& best = samples_[best_];
  if (noisy_ || pause_ > 0 || !best.constraints.empty() || best.score.failed()) return std::nullopt;
  const auto is_unlike_best = [&](const Sample& sample) {
    for (Eigen::Index j = 0; j < frame_->size(); ++j) {
      if (frame_->is_label(j) && sample.x[j] != best.x[j]) return true;
    }
    return sample.score.failed();
  };
  std::vector<Sample> near = nearest(best.x, samples_.size());
  std::erase_if(near, is_unlike_best);
  if (std::ssize(near) < frame_->size() + 3) return std::nullopt;
  const auto terms = static_cast<double>(QuadraticModel::most_terms(frame_->size()));
  near.resize(std::min(near.size(), static_cast<std::size_t>(neighbours_a_term * terms) + 1));

  const Eigen::VectorXd units = stretches();
  Eigen::ArrayXd distances(near.size());
  std::ranges::transform(near, distances.begin(), [&](const Sample& sample) {
    return (sample.x - best.x).cwiseQuotient(units).norm();
  });
  const double usual = std::max(distances[distances.size() / 2], least_radius);
  const Eigen::VectorXd weights = (nearest_distance + distances / usual).pow(-distance_power);
  const QuadraticModel model(best.x, (usual * units).asDiagonal(), near, weights);
  return frame_->legal(model.lowest_within(radius_ / usual));
}

void KrigingAnts::build(const SearchState<double>& state, Batch<double> ants) const {
  const bool is_design = state.is_first_generation() && samples_.size() < design_size();
  if (is_design || samples_.empty()) return build_design(state, ants);
  const std::vector<Sample> near = modelled();
  Acquisition acquisition(*frame_, settings_, near, noisy_);
  AcquisitionSearch search(*frame_, stretches());
  for (const std::size_t i : acquisition.ranked()) search.add_guide(near[i].x);
  if (!noisy_) {
    for (const Sample& sample : samples_) search.avoid(sample.x);
  }
  for (const std::vector<double>& point : state.under_way) {
    const Eigen::VectorXd x = frame_->to_unit(point.data());
    search.avoid(x);
    acquisition.discount(x.transpose());
  }
  const std::optional<Eigen::VectorXd> step = trust_region_step();
  const std::size_t wave_size = ceil_div(ants.size(), most_kriging_waves);
  for (std::size_t first = 0; first < ants.size(); first += wave_size) {
    Eigen::MatrixXd wave(std::min(wave_size, ants.size() - first), frame_->size());
    parallel_for(wave.rows(), wave.rows() > 1 ? HUGE_VAL : 0, [&](std::size_t i) {
      const bool steps = first + i == 0 && step && !search.avoids(*step);
      wave.row(static_cast<Eigen::Index>(i)) =
          steps ? *step : search.maximise(acquisition, state.stream(first + i));
    });
    for (Eigen::Index i = 0; i < wave.rows(); ++i) {
      const bool is_taken = i > 0 && search.avoids(wave.row(i));
      if (is_taken) wave.row(i) = search.maximise(acquisition, state.stream(first + i));
      frame_->to_point(wave.row(i), ants[first + i]->point.data());
      search.avoid(wave.row(i));
    }
    if (first + wave_size < ants.size()) acquisition.discount(wave);
  }
}

void KrigingAnts::add(const Solution<double>& result) {
  const auto is_better = [](const Score& one, const Score& other) {
    return Ranking{}.better(one, other);
  };
  auto place = samples_.end();
  if (samples_.size() < most_kept_samples) {
    place = samples_.emplace(place);
  } else {
    place = std::ranges::max_element(samples_, is_better, &Sample::score);
    if (!is_better(result.score, place->score)) return;
  }
  *place = sample_of(result, *frame_);
  if (is_better(result.score, samples_[best_].score)) best_ = place - samples_.begin();
}

void KrigingAnts::judge_step(const Sample& stepped, const Sample& best) {
  const double length = (stepped.x - best.x).cwiseQuotient(stretches()).norm();
  if (Ranking{}.better(stepped.score, best.score)) {
    radius_ = std::max(radius_, radius_growth * length);
    failed_steps_ = 0;
    pause_ = 0;
  } else {
    radius_ = std::max(radius_fall * std::min(radius_, radius_growth * length), least_radius);
    pause_ = std::min(++failed_steps_, longest_pause);
  }
}

void KrigingAnts::learn(const SearchState<double>& state, Batch<double> ants) {
  const bool is_first = state.is_first_generation();
  const std::optional<Eigen::VectorXd> step = samples_.empty() ? std::nullopt : trust_region_step();
  if (pause_ > 0) --pause_;
  const Sample first = sample_of(*ants.front(), *frame_);
  constexpr double rounding = 1e-12;
  if (step && (*step - first.x).norm() < rounding) {
    judge_step(first, samples_[best_]);
  } else if (!samples_.empty() && Ranking{}.better(first.score, samples_[best_].score)) {
    radius_ = std::max(radius_, (first.x - samples_[best_].x).cwiseQuotient(stretches()).norm());
  }
  for (const Solution<double>* ant : ants) add(*ant);

  const std::vector<Sample> near = modelled();
  Acquisition acquisition(*frame_, settings_, near, noisy_);
  acquisition.process().adapt(GaussianProcess::usual_settings(*frame_, noisy_),
                              is_first ? first_adaptations : later_adaptations);
  settings_ = acquisition.process().settings();
  if (!noisy_) return;
  const Eigen::VectorXd& favourite = near[acquisition.ranked().front()].x;
  best_ = std::ranges::find(samples_, favourite, &Sample::x) - samples_.begin();
}

void KrigingAnts::transfer(Record& record) {
  record.version(1);
  transfer_samples(*record.part("samples"), samples_, *frame_);
  record.array("settings", settings_);
  record.count("best", best_, 0, std::max<std::size_t>(samples_.size(), 1) - 1);
  record.number("radius", radius_);
  record.expect(settings_.allFinite() && std::isfinite(radius_), "its model is not finite");
  record.count("failed_steps", failed_steps_);
  record.count("pause", pause_);
}

}  // namespace lasius::detail
