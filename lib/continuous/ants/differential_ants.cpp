// Differential evolution with success-history adaptation and a shrinking population, after R.
// Tanabe and A. Fukunaga, "Improving the search performance of SHADE using linear population size
// reduction" (L-SHADE, 2014). Guides are drawn as in ACO_R, and constraints are relaxed as in
// Takahama and Sakai's epsilon constrained method. The equation numbers are this file's.
//
// The archive is the population. x is a member; F is the scale factor and CR the crossover rate,
// with means M_F and M_CR from a random slot of the history; t runs from 0 to 1 over the run.
//
//   (1)  F ~ Cauchy(M_F, 0.1), in (0, 1];  CR ~ Normal(M_CR, 0.1), in [0, 1]
//   (2)  v = x + F (guide - x + r1 - r2), with r1 a member, and r2 a member or a replaced one
//   (3)  the ant takes v_j with chance CR, and in one random dimension; elsewhere it takes x_j
//   (4)  the ant replaces x unless it is worse
//   (5)  M = sum(gain S^2) / sum(gain S), over the F or the CR of the ants that gained
//   (6)  the number of members falls linearly in t, to 4
//   (7)  epsilon = epsilon_0 max(1 - t / T_c, 0)^cp
#include "continuous/ants/differential_ants.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "continuous/ants/convergence.hpp"
#include "continuous/ants/discrete_steps.hpp"

namespace lasius::detail {
namespace {

/// The width of both distributions in (1).
constexpr double control_spread = 0.1;
/// q: guides are drawn by the Gaussian of their rank, whose deviation is q times the members.
constexpr double guide_locality = 0.1;
/// In ranks, so that the best member of a small archive is not the only guide.
constexpr double least_guide_deviation = 1.5;
/// Replaced members that are kept for each present one. More of them give longer differences.
constexpr std::size_t replaced_a_member = 2;
/// A larger gain comes from replacing a failed evaluation, or would overflow the sums of (5).
constexpr double most_weighable_gain = 1e300;
/// In (7), epsilon_0 is the violation at this quantile of the first members. A larger T_c or a
/// smaller cp explores the infeasible region for longer, and leaves less time for the feasible one.
constexpr double epsilon_quantile = 0.2;
constexpr double epsilon_lifetime = 0.6;  ///< T_c
constexpr int epsilon_exponent = 8;       ///< cp
/// Building an ant takes this long, plus about a nanosecond per dimension.
constexpr std::size_t nanoseconds_an_ant = 20;

/// (5), which favours large values.
struct LehmerMean {
  double squares = 0;
  double sum = 0;

  void add(double value, double weight) {
    squares += weight * value * value;
    sum += weight * value;
  }
  [[nodiscard]] double value() const { return sum > 0 ? squares / sum : 0; }
};

}  // namespace

void DifferentialAnts::begin(SearchState<double>& state, std::size_t members) {
  *this = DifferentialAnts(unit_);
  first_members_ = round_up(std::max(members, least_members), unit_);
  state.archive.keep(0);
}

std::size_t DifferentialAnts::count(const SearchState<double>& state) const {
  return state.archive.size() == 0 ? first_members_ : state.archive.size();
}

void DifferentialAnts::build(const SearchState<double>& state, Batch<double> ants) {
  if (state.archive.size() == 0) return state.draw_uniformly(ants);
  tried_.resize(ants.size());
  const std::size_t nanoseconds = ants.size() * (nanoseconds_an_ant + state.box.dimensions());
  parallel_for(ants.size(), static_cast<double>(nanoseconds),
               [&](std::size_t rank) { build_ant(state, rank, ants[rank]->point.data()); });
}

/// (1)
DifferentialAnts::Controls DifferentialAnts::draw_controls(Random& random) const {
  const Controls& mean = history_[random.below(history_.size())];
  // A Cauchy draw, within the quantiles that make it positive.
  const double least_angle = std::atan(-mean.scale_factor / control_spread);
  const double angle = random.uniform(least_angle, std::numbers::pi / 2);
  const double scale_factor = mean.scale_factor + control_spread * std::tan(angle);
  const double crossover_rate = mean.crossover_rate + control_spread * random.normal();
  return {std::min(scale_factor, 1.0), std::clamp(crossover_rate, 0.0, 1.0)};
}

void DifferentialAnts::build_ant(const SearchState<double>& state, std::size_t rank,
                                 double* point) {
  const Archive<double>& archive = state.archive;
  const Box<double>& box = state.box;
  const std::size_t size = archive.size();
  Random random = state.stream(rank);
  const Controls controls = draw_controls(random);
  tried_[rank] = controls;

  const double rank_deviation =
      std::max(guide_locality * static_cast<double>(size), least_guide_deviation);
  const auto guide_rank = static_cast<std::size_t>(std::abs(random.normal()) * rank_deviation);
  const std::size_t r1 = (rank + 1 + random.below(size - 1)) % size;
  std::size_t r2 = rank;
  while (r2 == rank || r2 == r1) r2 = random.below(size + replaced_.size());
  const double* own = archive[rank].point.data();
  const double* guide = archive[std::min(guide_rank, size - 1)].point.data();
  const double* plus = archive[r1].point.data();
  const double* minus = r2 < size ? archive[r2].point.data() : replaced_[r2 - size].data();

  const std::size_t always = random.below(box.dimensions());
  for (std::size_t j = 0; j < box.dimensions(); ++j) {
    const double step = controls.scale_factor * (guide[j] - own[j] + plus[j] - minus[j]);  // (2)
    const bool crosses = random.uniform() < controls.crossover_rate || j == always;        // (3)
    const double moved = own[j] + step * static_cast<double>(crosses);
    const double inside = box.clip(j, moved);
    point[j] = inside == moved ? moved : (own[j] + inside) / 2;  // halfway to a bound in the way
  }
  if (!box.discrete().empty()) take_discrete_steps(state, own, guide, random, point);
}

bool DifferentialAnts::learn(SearchState<double>& state, Batch<double> ants, double progress) {
  Archive<double>& archive = state.archive;
  if (archive.size() == 0) {
    fill_archive(state, ants);
  } else {
    select(state, ants);
  }
  const double life_left = std::max(1 - progress / epsilon_lifetime, 0.0);
  epsilon_ = first_epsilon_ * std::pow(life_left, epsilon_exponent);  // (7)
  archive.sort(relaxed_ranking(state));

  const double members =  // (6)
      std::lerp(static_cast<double>(first_members_), least_members, std::min(progress, 1.0));
  archive.keep(round_up(static_cast<std::size_t>(std::lround(members)), unit_));
  replaced_.resize(std::min(replaced_.size(), replaced_a_member * archive.size()));
  return epsilon_ > 0 || !has_converged(state);
}

void DifferentialAnts::fill_archive(SearchState<double>& state, Batch<double> ants) {
  Archive<double>& archive = state.archive;
  for (Solution<double>* ant : ants) archive.offer(ant, first_members_, state.ranking());
  const auto rank = static_cast<std::size_t>(epsilon_quantile * static_cast<double>(ants.size()));
  const Score& typical = archive[rank].score;
  // Relaxing slows a run down, so it is kept for feasible regions that are thin or not yet found.
  const bool needed = archive[0].has_equalities || !state.best().score.feasible();
  first_epsilon_ = needed && !typical.failed() ? typical.violation : 0;
}

/// (4) and (5)
void DifferentialAnts::select(SearchState<double>& state, Batch<double> ants) {
  const Ranking ranking = relaxed_ranking(state);
  Random random = state.stream(ants.size());
  LehmerMean scale_factor;
  LehmerMean crossover_rate;
  for (std::size_t rank = 0; rank < ants.size(); ++rank) {
    const double gain = ranking.gain(state.archive[rank].score, ants[rank]->score);
    if (gain < 0) {
      state.archive.release(ants[rank]);
      continue;
    }
    if (gain > 0 && gain < most_weighable_gain) {
      scale_factor.add(tried_[rank].scale_factor, gain);
      crossover_rate.add(tried_[rank].crossover_rate, gain);
      keep_replaced(state.archive[rank], state, random);
    }
    state.archive.replace(rank, ants[rank]);
  }
  if (scale_factor.sum == 0) return;
  history_[oldest_slot_] = {scale_factor.value(), crossover_rate.value()};
  oldest_slot_ = (oldest_slot_ + 1) % history_.size();
}

void DifferentialAnts::keep_replaced(const Solution<double>& member,
                                     const SearchState<double>& state, Random& random) {
  const bool full = replaced_.size() >= replaced_a_member * state.archive.size();
  auto& slot = full ? replaced_[random.below(replaced_.size())] : replaced_.emplace_back();
  slot.assign(member.point.data(), member.point.data() + state.box.dimensions());
}

void DifferentialAnts::adopt(SearchState<double>& state, Solution<double>* result) const {
  Archive<double>& archive = state.archive;
  const Ranking ranking = relaxed_ranking(state);
  const bool joins =
      archive.size() > 0 && ranking.better(result->score, archive[archive.size() - 1].score);
  if (!joins) return archive.release(result);
  archive.replace(archive.size() - 1, result);
  archive.sort(ranking);
}

void DifferentialAnts::transfer(Record& record, const SearchState<double>& state) {
  record.version(1);
  record.count("first_members", first_members_, least_members, most_saved_ants);
  record.expect(state.archive.size() == 0 || state.archive.size() >= least_members,
                "its archive is too small");
  for (std::size_t slot = 0; slot < history_.size(); ++slot) {
    record.number("reach" + std::to_string(slot), history_[slot].scale_factor);
    record.number("share" + std::to_string(slot), history_[slot].crossover_rate);
  }
  // The keys are those of released checkpoints, so they differ from the members' names.
  record.count("oldest_habit", oldest_slot_, 0, history_.size() - 1);
  record.number("first_slack", first_epsilon_);
  record.number("slack", epsilon_);
  const auto replaced = record.part("losers");
  std::size_t size = replaced_.size();
  replaced->count("size", size);
  for (std::size_t i = 0; i < size; ++i) {
    if (record.loading()) replaced_.emplace_back(state.box.dimensions());
    replaced->numbers(std::to_string(i), replaced_[i]);
  }
}

}  // namespace lasius::detail
