// The ant that a user's walk steers. It draws each choice by the rule in graph/choice.hpp, or
// follows a given path.
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/checks.hpp"
#include "graph/ant_state.hpp"
#include "graph/choice.hpp"
#include "simd/dispatch.hpp"

namespace lasius {
namespace {

using detail::AntState;
using detail::fail;
using detail::GraphTrails;

void check_range(std::string_view what, std::span<const int> indices, std::size_t count) {
  if (indices.empty())
    fail<OptionError>("an ant was given no {} to choose by; call dead_end instead", what);
  unsigned largest = 0;
  for (const int index : indices) largest = std::max(largest, static_cast<unsigned>(index));
  if (largest >= count) {
    fail<OptionError>("an ant was given the {} {}, but the graph has 0 to {}", what,
                      static_cast<int>(largest), count - 1);
  }
}

/// Where the path has no step to follow, the walk goes on at random, as local search may mend it.
int follow_path(AntState& ant, detail::PathFollower& follower, std::span<const int> states,
                std::span<const int> allowed) {
  if (allowed.empty()) fail<OptionError>("an ant was given no choice; call dead_end instead");
  const std::optional<int> choice = follower.follow(states, allowed);
  return choice ? *choice : allowed[ant.random.below(allowed.size())];
}

/// Multiplies each weight by eta^beta. Dividing eta by its largest value prevents overflow.
void apply_heuristic(std::span<const double> heuristic, double power, std::span<float> weights) {
  detail::require(heuristic.size() == weights.size(), "the length of an ant's heuristic",
                  heuristic.size(), "that of its allowed choices");
  double largest = 0;
  for (const double value : heuristic) {
    if (!(value >= 0 && value < HUGE_VAL))
      detail::require_non_negative("an ant's heuristic", value);
    largest = std::max(largest, value);
  }
  if (largest == 0) return;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const auto eta = static_cast<float>(heuristic[i] / largest);
    weights[i] *= power == 2 ? eta * eta : std::pow(eta, static_cast<float>(power));
  }
}

/// Zeroes the weights of choices outside the state's candidate list, unless that leaves none.
void keep_candidates(const GraphTrails& trails, int state, std::span<const int> allowed,
                     std::span<float> weights) {
  const std::size_t row_start = trails.row(state) * trails.graph.choices;
  const auto listed = [&](int choice) {
    return trails.is_candidate[row_start + static_cast<std::size_t>(choice)];
  };
  if (std::ranges::none_of(allowed, listed)) return;
  for (std::size_t i = 0; i < allowed.size(); ++i) weights[i] *= listed(allowed[i]) ? 1.F : 0.F;
}

int draw_choice(AntState& ant, std::span<const int> states, std::span<const int> allowed,
                std::span<const double> heuristic) {
  const GraphTrails& trails = *ant.trails;
  const std::size_t padded = detail::round_up(allowed.size(), detail::widest_lanes);
  ant.weights.resize(std::max(ant.weights.size(), padded));
  std::fill_n(ant.weights.begin(), padded, 0.F);
  const std::span weights(ant.weights.data(), allowed.size());

  for (const int state : states) {
    const float* row = trails.connections.weights(trails.row(state));
    for (std::size_t i = 0; i < allowed.size(); ++i) weights[i] += row[allowed[i]];
  }
  if (trails.components) {
    const float* row = trails.components->weights(0);
    for (std::size_t i = 0; i < allowed.size(); ++i) weights[i] *= row[allowed[i]];
  }
  if (!heuristic.empty()) apply_heuristic(heuristic, trails.method.heuristic_power, weights);
  if (!trails.is_candidate.empty()) keep_candidates(trails, states.back(), allowed, weights);

  detail::Roulette wheel{.weights = weights.data(), .count = padded, .scratch = weights.data()};
  const std::size_t picked =
      choose_option(detail::kernels(), wheel, trails.method.greed, ant.random);
  if (picked < allowed.size()) return allowed[picked];
  return allowed[ant.random.below(allowed.size())];  // All weights are 0.
}

}  // namespace

int Ant::choose(int state, std::span<const int> allowed, std::span<const double> heuristic) {
  return choose({&state, 1}, allowed, heuristic);
}

int Ant::choose(std::span<const int> states, std::span<const int> allowed,
                std::span<const double> heuristic) {
  AntState& ant = *state_;
  if (ant.trails != nullptr) {
    check_range("state", states, ant.trails->graph.states);
    check_range("choice", allowed, ant.trails->graph.choices);
  }
  const int choice = ant.follower ? follow_path(ant, *ant.follower, states, allowed)
                                  : draw_choice(ant, states, allowed, heuristic);
  for (const int state : states) ant.path.push_back({state, choice});
  return choice;
}

int Ant::choose_start(std::span<const int> allowed) {
  AntState& ant = *state_;
  if (ant.trails != nullptr) check_range("choice", allowed, ant.trails->graph.choices);
  const int choice = ant.follower ? follow_path(ant, *ant.follower, {&Step::no_state, 1}, allowed)
                                  : allowed[ant.random.below(allowed.size())];
  ant.path.push_back({Step::no_state, choice});
  return choice;
}

std::size_t Ant::random(std::size_t count) {
  detail::require(count >= 1, "the count to draw below", count, "at least 1");
  return state_->random.below(count);
}

void Ant::dead_end() { ++state_->dead_ends; }

void Ant::replace(Path path) {
  if (const GraphTrails* trails = state_->trails) {
    for (const Step& step : path) {
      if (step.state != Step::no_state)
        check_range("state", {&step.state, 1}, trails->graph.states);
      check_range("choice", {&step.choice, 1}, trails->graph.choices);
    }
  }
  state_->path = std::move(path);
  state_->replaced = true;
}

const Path& Ant::path() const { return state_->path; }

double replay(const Walk& walk, const Path& path) {
  AntState ant{.follower = detail::PathFollower(path)};
  const double cost = ant.run_walk(walk);
  if (ant.follower) ant.follower->require_restored(ant.path);
  return cost;
}

}  // namespace lasius
