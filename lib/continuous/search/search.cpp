#include "continuous/search/search.hpp"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

namespace lasius::detail {

template <class Real>
Search<Real>::Search(Box<Real> box, Strategy<Real> strategy, const RunOptions& run)
    : strategy_(std::move(strategy)),
      ledger_(box.padded_dimensions(), strategy_.ranking, run),
      schedule_(strategy_.schedule),
      state_{ledger_, std::move(box)} {
  restart_point_.point.resize(state_.box.padded_dimensions());
  if (strategy_.local_search && !can_move(*strategy_.local_search)) strategy_.local_search.reset();
}

template <class Real>
bool Search<Real>::can_move(const LocalOptimizer<Real>& local_search) const {
  return state_.box.has_continuous_dimension() || local_search.takes_discrete_steps();
}

template <class Real>
Batch<Real> Search<Real>::ask() {
  if (!stop_rule().done() && ledger_.generation().empty()) build_generation();
  tickets_ = ledger_.hand_out();
  asked_.clear();
  for (const Ticket ticket : tickets_) asked_.push_back(&ledger_.solution(ticket));
  return asked_;
}

template <class Real>
void Search<Real>::count_asked() {
  for (const Ticket ticket : tickets_) ledger_.receive(ticket);
}

template <class Real>
void Search<Real>::tell() {
  count_asked();
  GenerationOutcome outcome = ledger_.outcome();
  if (outcome.whole) finish_generation();
  const Judgement<Real> judgement = strategy_.ants->judgement();
  outcome.improved = judgement.improved.value_or(outcome.improved);
  if (judgement.best != nullptr) ledger_.describe(judgement.best->score, outcome);
  if (!judgement.is_certain) outcome.reached_goal = false;
  stop_rule().record(outcome);
  if (state_.box.is_point() || ledger_.only_repeats()) stop_rule().finish(StopReason::converged);
}

template <class Real>
void Search<Real>::tell_extra(const Solution<Real>& result) {
  Solution<Real>* copy = state_.archive.acquire();
  *copy = result;
  ledger_.receive_extra(copy);
  if (ledger_.generation().empty()) adopt_extras();
  if (stop_rule().allowance() == 0) stop_rule().finish(StopReason::max_evaluations);
}

template <class Real>
void Search<Real>::adopt_extras() {
  if (ledger_.extras().empty()) return;
  const std::vector<Solution<Real>*> extras(ledger_.extras().begin(), ledger_.extras().end());
  const Score before = ledger_.settled_best().score;
  ledger_.settle_extras();
  if (ledger_.ranking().better(ledger_.settled_best().score, before)) {
    schedule_.record_new_best(Schedule::Side::ants);
  }
  for (Solution<Real>* extra : extras) strategy_.ants->adopt(state_, extra);
}

template <class Real>
std::vector<std::vector<Real>> Search<Real>::build_spare_ants(std::size_t attempt) {
  const std::uint64_t own_key = state_.key;
  state_.key = stream_key(stop_rule().options().seed, stop_rule().counts().batches, attempt);
  std::vector<Solution<Real>*> spares;
  state_.archive.acquire(strategy_.ants->count(state_), spares);
  strategy_.ants->build(state_, spares);
  repair(spares);
  state_.key = own_key;
  std::vector<std::vector<Real>> points;
  for (Solution<Real>* spare : spares) {
    points.emplace_back(spare->point.data(), spare->point.data() + state_.box.dimensions());
    state_.archive.release(spare);
  }
  return points;
}

template <class Real>
bool Search<Real>::replace_local_search(std::unique_ptr<LocalOptimizer<Real>> local_search) {
  if (!local_points_.empty() || !can_move(*local_search)) return false;
  strategy_.local_search = std::move(local_search);
  return true;
}

template <class Real>
const Solution<Real>& Search<Real>::best() const {
  const Solution<Real>* judged = strategy_.ants->judgement().best;
  return judged != nullptr ? *judged : ledger_.best();
}

template <class Real>
std::vector<const Solution<Real>*> Search<Real>::known_solutions() const {
  std::vector<const Solution<Real>*> known;
  for (const Batch<Real> batch :
       {state_.archive.members(), ledger_.generation(), ledger_.extras()}) {
    std::ranges::copy_if(batch, std::back_inserter(known), &Solution<Real>::scored);
  }
  return known;
}

template <class Real>
Schedule::Status Search<Real>::status() const {
  const auto& local = strategy_.local_search;
  return {.descending = local != nullptr && local->running(),
          .descent_steps = local != nullptr ? local->steps() : 0,
          .winding_down = strategy_.ants->winding_down(state_)};
}

template <class Real>
void Search<Real>::build_generation() {
  state_.key = stream_key(stop_rule().options().seed, stop_rule().counts().batches);
  const Schedule::Turn turn = schedule_.next_turn(status());
  if (turn.ants) build_ants();
  if (turn.local_search) {
    state_.archive.acquire(strategy_.local_search->count(), local_points_);
    strategy_.local_search->build(local_points_);
  }
  repair(ant_points_);
  repair(local_points_);
  ledger_.enter(ant_points_);
  ledger_.enter(local_points_);
}

template <class Real>
void Search<Real>::repair(Batch<Real> points) const {
  if (state_.box.region() == nullptr) return;
  constexpr std::size_t nanoseconds_a_dimension = 200;
  const std::size_t nanoseconds = nanoseconds_a_dimension * state_.box.dimensions() * points.size();
  parallel_for(points.size(), static_cast<double>(nanoseconds),
               [&](std::size_t i) { state_.box.repair(points[i]->point.data()); });
}

/// In the first generation, the start points take the places of the first ants.
template <class Real>
void Search<Real>::build_ants() {
  const bool first = state_.is_first_generation();
  const std::size_t starts = first ? strategy_.start.size() : 0;
  std::size_t count = std::max(strategy_.ants->count(state_), starts);
  if (first && state_.box.is_point()) count = 1;
  state_.archive.acquire(count, ant_points_);
  strategy_.ants->build(state_, ant_points_);
  if (strategy_.local_search) strategy_.local_search->project(state_, ant_points_);
  for (std::size_t i = 0; i < std::min(starts, count); ++i) {
    std::ranges::copy(strategy_.start[i], ant_points_[i]->point.begin());
  }
}

template <class Real>
TurnOutcome Search<Real>::effort_of(Batch<Real> points) const {
  const Solution<Real>* best = ledger_.ranking().best_of(points);
  if (best == nullptr) return {};
  return {points.size(), ledger_.ranking().gain(ledger_.settled_best().score, best->score)};
}

/// Restarts find new basins as well as the ants do at first, but they learn nothing from each
/// other.
template <class Real>
double Search<Real>::share_beside_restarts() const {
  constexpr double first_share = 0.15;
  // By when the ants have all. Fits have narrow basins, which restarts find for far longer.
  const double evaluations_a_variable = state_.best().outputs.empty() ? 200 : 2'000;
  const double spent =
      static_cast<double>(state_.evaluations()) / static_cast<double>(state_.box.dimensions());
  return std::min(std::max(spent / evaluations_a_variable, first_share),
                  strategy_.schedule.usual_ant_share);
}

template <class Real>
void Search<Real>::finish_generation() {
  using Side = Schedule::Side;
  const auto& local = strategy_.local_search;
  const Solution<Real>* best_ant = ledger_.ranking().best_of(Batch<Real>(ant_points_));
  if (local != nullptr && local->restarts_anywhere())
    schedule_.set_usual_ant_share(share_beside_restarts());
  schedule_.record_generation(effort_of(ant_points_), effort_of(local_points_));
  if (const Solution<Real>* winner = ledger_.close(); winner != nullptr) {
    schedule_.record_new_best(winner == best_ant ? Side::ants : Side::local_search);
  }
  if (best_ant != nullptr) {
    if (local != nullptr) restart_point_.copy_result(*best_ant);
    strategy_.ants->learn(state_, ant_points_);
  }
  if (!local_points_.empty()) {
    local->learn(ledger_.ranking(), local_points_);
    local->heed_best(state_.best());
    for (Solution<Real>* point : local_points_) state_.archive.release(point);
    if (!local->running()) end_descent();
  }
  ant_points_.clear();
  local_points_.clear();
  adopt_extras();
  if (local != nullptr && strategy_.ants->allows_descent(state_)) restart_descent();
}

template <class Real>
void Search<Real>::end_descent() {
  Solution<Real>* result = state_.archive.acquire();
  strategy_.local_search->report(*result);
  const bool is_best = ledger_.ranking().tied(result->score, state_.best().score);
  if (is_best && strategy_.local_search->cut_short()) {
    schedule_.record_descent_pause();
  } else {
    schedule_.record_descent_end(state_.exact_gradients || !state_.best().outputs.empty());
  }
  strategy_.ants->adopt(state_, result);
}

template <class Real>
void Search<Real>::restart_descent() {
  const Schedule::Restart restart = schedule_.next_restart(status());
  if (restart == Schedule::Restart::none) return;
  const bool from_best = restart == Schedule::Restart::from_best;
  if (!from_best && strategy_.perturb) {
    restart_point_.copy_result(state_.best());
    Random random(state_.key);
    strategy_.perturb(random, restart_point_.point.data());
  }
  const bool goes_far = !from_best && strategy_.local_search->restarts_anywhere();
  if (goes_far) draw_far_start();
  const Solution<Real>& origin = from_best ? state_.best() : restart_point_;
  if (!goes_far && (!origin.scored || origin.score.failed())) return;
  strategy_.local_search->start(origin, state_.exact_gradients);
  schedule_.record_descent_start();
  restart_point_.scored = false;
}

/// Starts take turns by chance: the latest good ant, a random point, and the best point with a few
/// of its variables drawn anew.
template <class Real>
void Search<Real>::draw_far_start() {
  constexpr double share_of_ants = 0.2;
  constexpr double share_of_random = 0.3;
  Random random(~state_.key);
  const double kind = random.uniform();
  if (kind < share_of_ants && restart_point_.scored && !restart_point_.score.failed()) return;
  restart_point_.scored = false;
  state_.box.draw(Random(random.bits()), restart_point_.point.data());
  if (kind > 1 - share_of_random) return;
  const std::size_t dimensions = state_.box.dimensions();
  const std::size_t one = random.below(dimensions);
  for (std::size_t j = 0; j < dimensions; ++j) {
    if (j != one && random.below(dimensions) > 0) restart_point_.point[j] = state_.best().point[j];
  }
}

/// The order of the calls is that of the keys in the file.
template <class Real>
void Search<Real>::transfer(Record& record) {
  const std::size_t dimensions = state_.box.dimensions();
  record.version(1);
  ledger_.transfer_counts(record);
  record.choice("exact_gradients", state_.exact_gradients);
  schedule_.transfer_restarts(record);
  ledger_.transfer_best(record, dimensions);
  record.solution("scout", restart_point_, dimensions);  // its key in released checkpoints
  state_.archive.transfer(*record.part("archive"), dimensions);
  strategy_.ants->transfer(*record.part("ants"), state_);
  schedule_.transfer_share(record);
  if (strategy_.local_search) strategy_.local_search->transfer(*record.part("local_search"));
  transfer_generation(*record.part("generation"));
  if (record.loading() ? record.has("extras") : !ledger_.extras().empty()) {
    transfer_extras(*record.part("extras"));
  }
}

template <class Real>
void Search<Real>::transfer_extras(Record& record) {
  std::size_t size = ledger_.extras().size();
  record.count("size", size);
  for (std::size_t i = 0; i < size; ++i) {
    Solution<Real>* extra = record.loading() ? state_.archive.acquire() : ledger_.extras()[i];
    record.solution(std::to_string(i), *extra, state_.box.dimensions());
    if (!record.loading()) continue;
    extra->remembered = true;  // since the counts include it
    ledger_.receive_extra(extra);
  }
}

/// A generation that was cut short is built again, and then gets the results that it had.
template <class Real>
void Search<Real>::transfer_generation(Record& record) {
  record.version(1);
  std::size_t size = ledger_.generation().size();
  record.count("size", size);
  if (size == 0) return;
  if (record.loading()) build_generation();
  const Batch<Real> generation = ledger_.generation();
  record.expect(size == generation.size(), "its last generation has the wrong size");
  for (std::size_t i = 0; i < size; ++i) {
    record.solution(std::to_string(i), *generation[i], state_.box.dimensions());
  }
  record.expect(!ledger_.complete(), "its last generation is left unfinished");
}

template class Search<float>;
template class Search<double>;

}  // namespace lasius::detail
