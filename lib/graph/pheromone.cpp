#include "graph/pheromone.hpp"

#include <algorithm>
#include <cmath>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "simd/dispatch.hpp"

namespace lasius::detail {

Pheromone::Pheromone(const Shape& shape)
    : shape_(shape), stride_(round_up(shape.width, widest_lanes)) {
  constexpr double bytes_a_slot = 3 * sizeof(float) + sizeof(int);
  require_memory(bytes_a_slot * static_cast<double>(shape.states) * static_cast<double>(stride_),
                 "the trails");
  trails_.assign(shape.states * stride_, 1);
  heuristics_.resize(trails_.size());
  is_updated_.resize(trails_.size());
  for (std::size_t state = 0; state < shape.states; ++state)
    std::fill_n(heuristics_.data() + state * stride_, shape.width, 1.F);
  weights_ = heuristics_;
}

void Pheromone::set_candidates(std::size_t state, std::span<const int> choices) {
  candidates_.resize(trails_.size());
  std::ranges::copy(choices, candidates_.data() + state * stride_);
}

void Pheromone::set_heuristic(std::size_t state, std::span<const double> heuristic, double power) {
  const double largest = std::ranges::max(heuristic);
  for (std::size_t i = 0; i < heuristic.size(); ++i) {
    const std::size_t at = state * stride_ + i;
    const double eta = largest > 0 ? heuristic[i] / largest : 0;
    const auto powered = static_cast<float>(std::pow(eta, power));
    heuristics_[at] = heuristic[i] > 0 ? std::max(powered, min_trail) : powered;
    weights_[at] = weight_of(at);
  }
}

std::optional<std::size_t> Pheromone::slot(Step step) const {
  if (shape_.by_component) return step.choice;
  if (step.state == Step::no_state) return std::nullopt;
  const std::size_t row = static_cast<std::size_t>(step.state) * stride_;
  if (candidates_.empty()) return row + static_cast<std::size_t>(step.choice);
  // The place in the candidate list, from 1. It is found without a branch, which would be
  // mispredicted at every step.
  int place = 0;
  for (int i = 0; i < static_cast<int>(shape_.width); ++i)
    place |= candidates_[row + static_cast<std::size_t>(i)] == step.choice ? i + 1 : 0;
  if (place == 0) return std::nullopt;
  return row + static_cast<std::size_t>(place - 1);
}

float Pheromone::weight_of(std::size_t slot) const {
  if (shape_.trail_power == 1) return trails_[slot] * heuristics_[slot];
  const float powered = std::pow(trails_[slot], static_cast<float>(shape_.trail_power));
  return std::clamp(powered, min_trail, max_trail) * heuristics_[slot];
}

void Pheromone::set_trail(Step step, float trail) {
  const std::size_t at = slot(step).value();
  trails_[at] = trail;
  weights_[at] = weight_of(at);
}

void Pheromone::update_path(const Path& path, float kept, float added) {
  const auto update = [&](Step step) {
    const std::optional<std::size_t> at = slot(step);
    if (!at || is_updated_[*at] != 0) return;
    is_updated_[*at] = 1;
    updated_slots_.push_back(*at);
    trails_[*at] = std::clamp(kept * trails_[*at] + added, min_trail, max_trail);
    weights_[*at] = weight_of(*at);
  };
  for (const Step& step : path) {
    update(step);
    if (shape_.symmetric && step.state != Step::no_state) update({step.choice, step.state});
  }
  for (const std::size_t at : updated_slots_) is_updated_[at] = 0;
  updated_slots_.clear();
}

void Pheromone::evaporate(float kept, float lowest, float highest) {
  constexpr std::size_t cells_a_task = 16'384;
  const bool linear = shape_.trail_power == 1;
  const double nanoseconds_a_cell = linear ? 0.1 : 5;  // Roughly; std::pow dominates.
  const double nanoseconds = static_cast<double>(trails_.size()) * nanoseconds_a_cell;
  const auto evaporate_range = [&](std::size_t begin, std::size_t end) {
    kernels().evaporate({.trails = &trails_[begin],
                         .heuristics = &heuristics_[begin],
                         .weights = linear ? &weights_[begin] : nullptr,
                         .count = end - begin,
                         .kept = kept,
                         .lowest = lowest,
                         .highest = highest});
    if (linear) return;
    for (std::size_t at = begin; at < end; ++at) weights_[at] = weight_of(at);
  };
  parallel_ranges(trails_.size(), cells_a_task, nanoseconds, evaporate_range);
}

}  // namespace lasius::detail
