#include "mlp/design/race.hpp"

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
/// As a share of the default's error.
constexpr double price_of_a_suspect = 1e-4;

std::size_t folds_at_first(const DesignTask& task) {
  const auto rows_a_fold = static_cast<double>(task.folded.split_of(0).held_out.size());
  const auto wanted = static_cast<std::size_t>(std::round(first_held_out_rows / rows_a_fold));
  return std::clamp<std::size_t>(wanted, 1, ceil_div(task.folds(), std::size_t{2}));
}

}  // namespace

Race::Race(const DesignTask& task, const DesignSpace& space, Workshop& workshop,
           std::optional<std::size_t> most_weights)
    : task_(task),
      space_(space),
      workshop_(workshop),
      most_weights_(most_weights),
      first_folds_(folds_at_first(task)),
      complete_{&workshop.entrants().front()} {}

double Race::par_of(std::size_t fold, Measure measure) const {
  double sum = 0;
  for (const Entrant* entrant : complete_) sum += entrant->networks.at(fold).*measure;
  return sum / static_cast<double>(complete_.size());
}

double Race::expected(const Entrant& entrant, Measure measure) const {
  if (entrant.folds == 0) return HUGE_VAL;
  double pars = 0;
  double excess = 0;
  for (std::size_t fold = 0; fold < task_.folds(); ++fold) {
    const double par = par_of(fold, measure);
    pars += par;
    if (fold < entrant.folds) excess += entrant.networks.at(fold).*measure - par;
  }
  return pars / static_cast<double>(task_.folds()) + excess / static_cast<double>(entrant.folds);
}

double Race::error_of(const Entrant& entrant) const {
  return expected(entrant, &NetworkRecord::error);
}

double Race::price_of(std::size_t suspects) const {
  constexpr double most_price = 0.02;  // a table of words has thousands, which add up to much
  const double share = std::min(price_of_a_suspect * static_cast<double>(suspects), most_price);
  return share * std::abs(error_of(workshop_.entrants().front()));
}

double Race::cost_of(const Entrant& entrant) const {
  return expected(entrant, &NetworkRecord::score) + price_of(space_.suspects_in(entrant.design));
}

std::vector<Entrant*> Race::ranked(bool complete) const {
  std::vector<std::pair<double, Entrant*>> by_cost;
  for (Entrant& entrant : workshop_.entrants()) {
    const bool fits = !most_weights_ || entrant.weights <= *most_weights_;
    const bool is_complete = entrant.folds == task_.folds();
    if (fits && is_complete == complete) by_cost.emplace_back(cost_of(entrant), &entrant);
  }
  std::ranges::stable_sort(by_cost, {}, &std::pair<double, Entrant*>::first);
  std::vector<Entrant*> entrants;
  entrants.reserve(by_cost.size());
  for (const auto& entry : by_cost) entrants.push_back(entry.second);
  return entrants;
}

std::vector<Entrant*> Race::finalists() const {
  std::vector<Entrant*> best = ranked(true);
  if (best.empty()) best = {ranked(false).front()};
  best.resize(std::min(best.size(), most_finalists));
  return best;
}

bool Race::advance(std::span<Entrant* const> entrants, std::size_t folds) {
  folds = std::min(folds, task_.folds());
  std::vector<Workshop::Order> orders;
  for (Entrant* entrant : entrants) orders.push_back({entrant, folds});
  const bool is_complete = workshop_.score(orders);
  for (Entrant* entrant : entrants) {
    while (entrant->folds < folds && entrant->networks.contains(entrant->folds)) {
      if (++entrant->folds == task_.folds()) complete_.push_back(entrant);
    }
  }
  return is_complete;
}

/// The default keeps its weights, since a search that resumes reads its heuristic off them.
void Race::free_memory() {
  std::vector<Entrant*> kept = finalists();
  const std::vector<Entrant*> waiting = ranked(false);
  const std::size_t places = most_finalists - kept.size();
  std::ranges::copy(std::span(waiting).first(std::min(waiting.size(), places)),
                    std::back_inserter(kept));
  for (Entrant& entrant : workshop_.entrants()) {
    entrant.setup.reset();
    const bool is_kept = entrant.number == 0 || std::ranges::find(kept, &entrant) != kept.end();
    if (!is_kept) workshop_.retire(entrant);
  }
}

std::optional<std::vector<double>> Race::run_heat(std::vector<Design> designs) {
  std::vector<Entrant*> heat;
  heat.reserve(designs.size());
  for (Design& design : designs) heat.push_back(&workshop_.enter(std::move(design)));
  if (!advance(heat, first_folds_)) return std::nullopt;

  std::vector<Entrant*> leaders = heat;
  const auto keep_best = [&](std::size_t count) {
    std::ranges::stable_sort(leaders, {},
                             [&](const Entrant* entrant) { return cost_of(*entrant); });
    leaders.resize(std::min(leaders.size(), count));
  };
  keep_best(semifinalists);
  if (!advance(leaders, 2 * first_folds_)) return std::nullopt;
  keep_best(1);
  const std::vector<Entrant*> complete = ranked(true);
  const std::size_t places = most_weights_ ? small_finalists : contested_places;
  const bool may_place =
      complete.size() < places || cost_of(*leaders.front()) < cost_of(*complete[places - 1]);
  if (may_place && !advance(leaders, task_.folds())) return std::nullopt;

  std::vector<double> costs;
  costs.reserve(heat.size());
  for (const Entrant* entrant : heat) costs.push_back(cost_of(*entrant));
  free_memory();
  return costs;
}

void Race::finish() {
  constexpr std::size_t designs_a_finalist = 3;
  const std::size_t wanted =
      std::min(most_weights_ ? small_finalists : most_finalists,
               1 + ceil_div(workshop_.entrants().size(), designs_a_finalist));
  const std::size_t complete = ranked(true).size();
  if (complete >= wanted) return;
  std::vector<Entrant*> next = ranked(false);
  next.resize(std::min(next.size(), wanted - complete));
  advance(next, task_.folds());
}

}  // namespace lasius::detail
