#include "learners/design/race.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace lasius::detail {
namespace {

/// Every design is scored on folds with about this many rows in all.
constexpr double first_held_out_rows = 500;
/// This many designs of a generation go on to twice as many folds.
constexpr std::size_t semifinalists = 2;
constexpr std::size_t most_finalists = 5;
/// A generation's best design gets all folds if it looks as good as one of this many before it.
constexpr std::size_t contested_places = 3;
/// Within a budget, only one design is kept, so this many finalists and places are enough.
constexpr std::size_t small_finalists = 2;

std::size_t folds_at_first(const DesignTask& task) {
  const auto rows_a_fold = static_cast<double>(task.folded.split_of(0).held_out.size());
  const auto wanted = static_cast<std::size_t>(std::round(first_held_out_rows / rows_a_fold));
  return std::clamp<std::size_t>(wanted, 1, ceil_div(task.folds(), std::size_t{2}));
}

void add_orders(const std::vector<Candidate*>& candidates, std::size_t folds,
                std::vector<DesignTrainer::Order>& orders) {
  for (Candidate* candidate : candidates) orders.push_back({candidate, folds});
}

}  // namespace

Race::Race(const DesignTask& task, DesignTrainer& trainer, std::optional<std::size_t> most_weights)
    : task_(task),
      trainer_(trainer),
      most_weights_(most_weights),
      first_folds_(folds_at_first(task)),
      complete_{&trainer.candidates().front()} {}

double Race::mean_on_fold(std::size_t fold, Measure measure) const {
  double sum = 0;
  for (const Candidate* candidate : complete_) sum += candidate->networks.at(fold).*measure;
  return sum / static_cast<double>(complete_.size());
}

double Race::expected(const Candidate& candidate, Measure measure) const {
  if (candidate.folds == 0) return HUGE_VAL;
  double pars = 0;
  double excess = 0;
  for (std::size_t fold = 0; fold < task_.folds(); ++fold) {
    const double par = mean_on_fold(fold, measure);
    pars += par;
    if (fold < candidate.folds) excess += candidate.networks.at(fold).*measure - par;
  }
  return pars / static_cast<double>(task_.folds()) + excess / static_cast<double>(candidate.folds);
}

double Race::error_of(const Candidate& candidate) const {
  return expected(candidate, &NetworkRecord::error);
}

double Race::cost_of(const Candidate& candidate) const {
  return expected(candidate, &NetworkRecord::score);
}

std::vector<Candidate*> Race::ranked(bool complete) const {
  std::vector<std::pair<double, Candidate*>> by_cost;
  for (Candidate& candidate : trainer_.candidates()) {
    const bool fits = !most_weights_ || candidate.weights <= *most_weights_;
    const bool is_complete = candidate.folds == task_.folds();
    if (fits && is_complete == complete) by_cost.emplace_back(cost_of(candidate), &candidate);
  }
  std::ranges::stable_sort(by_cost, {}, &std::pair<double, Candidate*>::first);
  std::vector<Candidate*> candidates;
  candidates.reserve(by_cost.size());
  for (const auto& entry : by_cost) candidates.push_back(entry.second);
  return candidates;
}

std::vector<Candidate*> Race::finalists() const {
  std::vector<Candidate*> best = ranked(true);
  if (best.empty()) best = {ranked(false).front()};
  best.resize(std::min(best.size(), most_finalists));
  return best;
}

bool Race::advance(std::span<const DesignTrainer::Order> orders) {
  const bool is_complete = trainer_.score(orders);
  for (const auto& [candidate, folds] : orders) {
    while (candidate->folds < folds && candidate->networks.contains(candidate->folds)) {
      if (++candidate->folds == task_.folds()) complete_.push_back(candidate);
    }
  }
  return is_complete;
}

/// The default keeps its weights, since it is always a finalist.
void Race::free_memory() {
  std::vector<Candidate*> kept = finalists();
  const std::vector<Candidate*> waiting = ranked(false);
  const std::size_t places = most_finalists - kept.size();
  std::ranges::copy(std::span(waiting).first(std::min(waiting.size(), places)),
                    std::back_inserter(kept));
  for (Candidate& candidate : trainer_.candidates()) {
    if (std::ranges::count(semifinal_, &candidate) + std::ranges::count(final_, &candidate) > 0)
      continue;
    candidate.setup.reset();
    const bool is_kept = candidate.number == 0 || std::ranges::find(kept, &candidate) != kept.end();
    if (!is_kept) trainer_.retire(candidate);
  }
}

std::vector<Candidate*> Race::best_of(std::vector<Candidate*> candidates, std::size_t count) const {
  std::ranges::stable_sort(candidates, {}, [&](const Candidate* one) { return cost_of(*one); });
  candidates.resize(std::min(candidates.size(), count));
  return candidates;
}

bool Race::may_place(const Candidate& candidate) const {
  const std::vector<Candidate*> complete = ranked(true);
  const std::size_t places = most_weights_ ? small_finalists : contested_places;
  return complete.size() < places || cost_of(candidate) < cost_of(*complete[places - 1]);
}

bool Race::run_stages(std::vector<Candidate*> heat) {
  std::vector<DesignTrainer::Order> orders;
  add_orders(final_, task_.folds(), orders);
  add_orders(semifinal_, std::min(2 * first_folds_, task_.folds()), orders);
  add_orders(heat, first_folds_, orders);
  if (!advance(orders)) return false;
  final_ = best_of(std::move(semifinal_), 1);
  std::erase_if(final_, [&](const Candidate* winner) { return !may_place(*winner); });
  semifinal_ = best_of(std::move(heat), semifinalists);
  free_memory();
  return true;
}

std::optional<std::vector<double>> Race::run_heat(std::vector<Design> designs) {
  std::vector<Candidate*> heat;
  heat.reserve(designs.size());
  for (Design& design : designs) heat.push_back(&trainer_.enter(std::move(design)));
  if (!run_stages(heat)) return std::nullopt;
  std::vector<double> scores(heat.size());
  for (std::size_t h = 0; h < heat.size(); ++h) {
    for (std::size_t fold = 0; fold < first_folds_; ++fold)
      scores[h] += heat[h]->networks.at(fold).score / static_cast<double>(first_folds_);
  }
  return scores;
}

bool Race::catch_up() {
  while (!semifinal_.empty() || !final_.empty()) {
    if (!run_stages({})) return false;
  }
  return true;
}

void Race::finish() {
  constexpr std::size_t designs_a_finalist = 3;
  const std::size_t wanted =
      std::min(most_weights_ ? small_finalists : most_finalists,
               1 + ceil_div(trainer_.candidates().size(), designs_a_finalist));
  const std::size_t complete = ranked(true).size();
  if (complete >= wanted) return;
  std::vector<DesignTrainer::Order> orders;
  add_orders(best_of(ranked(false), wanted - complete), task_.folds(), orders);
  advance(orders);
}

}  // namespace lasius::detail
