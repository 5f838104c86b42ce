#include "graph/sparse_trails.hpp"

#include <utility>

#include "core/checks.hpp"

namespace lasius::detail {

SparseTrails::SparseTrails(std::size_t states, bool symmetric) : symmetric_(symmetric) {
  require_memory(static_cast<double>(states * sizeof(std::vector<Listed>)), "the trails");
  rows_.resize(states);
}

void SparseTrails::set_trail(Step step, float trail) {
  std::vector<Listed>& row = rows_[static_cast<std::size_t>(step.state)];
  auto found = std::ranges::lower_bound(row, step.choice, {}, &Listed::choice);
  if (found == row.end() || found->choice != step.choice)
    found = row.insert(found, {step.choice, 0});
  found->trail = trail;
}

void SparseTrails::update_path(const Path& path, float kept, float added) {
  std::vector<std::pair<Step, float>> updated;
  const auto update = [&](Step step) {
    updated.emplace_back(
        step, std::clamp(kept * trail(step) + added, Pheromone::min_trail, Pheromone::max_trail));
  };
  for (const Step& step : path) {
    if (step.state == Step::no_state) continue;
    update(step);
    if (symmetric_) update({step.choice, step.state});
  }
  for (const auto& [step, new_trail] : updated) set_trail(step, new_trail);
}

void SparseTrails::evaporate(float kept, float lowest, float highest) {
  untaken_ = std::clamp(kept * untaken_, lowest, highest);
  for (std::vector<Listed>& row : rows_) {
    for (Listed& entry : row) entry.trail = std::clamp(kept * entry.trail, lowest, highest);
    std::erase_if(row, [&](const Listed& entry) { return entry.trail == untaken_; });
  }
}

}  // namespace lasius::detail
