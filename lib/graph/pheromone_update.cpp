#include "graph/pheromone_update.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/checks.hpp"

namespace lasius::detail {

void validate(const GraphMethod& method) {
  const auto require_share = [](std::string_view field, double value) {
    require(value >= 0 && value <= 1, field, value, "from 0 to 1");
  };
  require(method.ants >= 1 && method.ants <= 1'000'000, "ants", method.ants, "from 1 to 1,000,000");
  require_non_negative("trail_power", method.trail_power);
  require_non_negative("heuristic_power", method.heuristic_power);
  require_share("greed", method.greed);
  require_share("evaporation", method.evaporation);
  require_share("local_evaporation", method.local_evaporation);
  require_share("floor", method.floor.value_or(0));
  require(method.guides.value_or(0) <= 10'000, "guides", method.guides.value_or(0),
          "at most 10,000");
  require(method.wave >= 1, "wave", method.wave, "at least 1");
  require(method.deposit != nullptr, "deposit", "empty", "a function");
}

PheromoneUpdate::PheromoneUpdate(const GraphMethod& method, std::vector<TrailTable*> tables,
                                 std::size_t choices)
    : method_(&method), tables_(std::move(tables)), choices_(choices) {}

/// tau_min / tau_max, or 0 for no limits. Stuetzle and Hoos let one ant in twenty rebuild a settled
/// path. Where local search follows, as in tours and assignments, they take 1 / (2 x the choices).
double PheromoneUpdate::floor() const {
  if (method_->floor) return *method_->floor;
  constexpr double chance_to_rebuild = 0.05;
  const double by_choices = 0.5 / static_cast<double>(choices_);
  if (restart_best_.alternatives == 0) return by_choices;
  return std::min(by_choices,
                  -std::log(chance_to_rebuild) / static_cast<double>(restart_best_.alternatives));
}

void PheromoneUpdate::apply_local(const Path& path) const {
  // Eq. 4, in which tau_0 is the unit.
  const auto xi = static_cast<float>(method_->local_evaporation);
  for (TrailTable* table : tables_) table->update_path(path, 1 - xi, xi);
}

void PheromoneUpdate::apply_global(std::span<const AntSolution* const> ranked) {
  if (ranked.empty()) return;
  ++stalled_generations_;
  if (restart_best_.failed() || ranked.front()->cost < restart_best_.cost) {
    restart_best_ = *ranked.front();
    stalled_generations_ = 0;
  }
  const Deposits deposits = compute_deposits(ranked);

  // Eq. 1 or 3.
  if (!is_colony_system()) scale_and_clamp(1 - method_->evaporation, 0, HUGE_VAL);
  deposit(restart_best_.path, deposits.best);
  for (std::size_t rank = 0; rank < ranked.size(); ++rank)
    deposit(ranked[rank]->path, deposits.ants[rank]);

  // Eq. 2.
  const double tau_max = level_ / unit_;
  if (floor() > 0) scale_and_clamp(1, floor() * tau_max, tau_max);
  if (method_->reset_after > 0 && stalled_generations_ >= method_->reset_after) {
    scale_and_clamp(1, tau_max, tau_max);
    restart_best_ = {};
  }

  remember_costs();
  ++generation_;
}

Deposits PheromoneUpdate::compute_deposits(std::span<const AntSolution* const> ranked) {
  costs_.clear();
  for (const AntSolution* ant : ranked) costs_.push_back(ant->cost);
  const Harvest generation{.generation = generation_,
                           .costs = costs_,
                           .earlier = earlier_costs_,
                           .best_cost = restart_best_.cost,
                           .best_steps = restart_best_.path.size()};
  amounts_.assign(ranked.size(), 0);
  Deposits deposits{.ants = amounts_};
  method_->deposit(generation, deposits);
  const auto is_finite = [](double amount) { return std::isfinite(amount); };
  require(is_finite(deposits.best) && std::ranges::all_of(amounts_, is_finite), "a deposit",
          "not finite", "a finite number");

  level_ = level_of(generation, deposits);
  if (unit_ == 0) unit_ = level_;
  return {.ants = amounts_, .best = deposits.best};
}

double PheromoneUpdate::level_of(const Harvest& generation, const Deposits& deposits) const {
  if (method_->level) {
    const double level = method_->level(generation);
    require_positive("the level of the trails", level);
    return level;
  }
  // The fixed point of Eq. 1 or 3, for a trail that gets every deposit.
  double fixed_point = std::max(deposits.best, 0.0);
  for (const double amount : deposits.ants) fixed_point += std::max(amount, 0.0);
  if (!is_colony_system() && method_->evaporation > 0) fixed_point /= method_->evaporation;
  // The highest so far, which for deposits of 1 / cost is that of the best solution.
  const double highest = std::max(fixed_point, level_);
  return highest > 0 ? highest : 1;
}

void PheromoneUpdate::deposit(const Path& path, double amount) const {
  if (amount == 0) return;
  const double rho = method_->evaporation;
  const double kept = is_colony_system() ? 1 - rho : 1;
  const double delta = is_colony_system() ? rho * amount : amount;
  const double added =
      std::clamp<double>(delta / unit_, -Pheromone::max_trail, Pheromone::max_trail);
  for (TrailTable* table : tables_)
    table->update_path(path, static_cast<float>(kept), static_cast<float>(added));
}

void PheromoneUpdate::scale_and_clamp(double kept, double lowest, double highest) const {
  const auto representable = [](double trail) {
    return static_cast<float>(
        std::clamp<double>(trail, Pheromone::min_trail, Pheromone::max_trail));
  };
  for (TrailTable* table : tables_)
    table->evaporate(static_cast<float>(kept), representable(lowest), representable(highest));
}

void PheromoneUpdate::remember_costs() {
  constexpr std::ptrdiff_t most_remembered = 1'000;  // As `Harvest::earlier` documents.
  earlier_costs_.insert(earlier_costs_.end(), costs_.begin(), costs_.end());
  if (std::ssize(earlier_costs_) > most_remembered)
    earlier_costs_.erase(earlier_costs_.begin(), earlier_costs_.end() - most_remembered);
}

}  // namespace lasius::detail
