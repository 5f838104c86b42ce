#include "graph/graph_trails.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "core/checks.hpp"

namespace lasius::detail {
namespace {

/// Past this many, a whole table would be slow to evaporate, and mostly unused.
constexpr std::size_t most_dense_trails = 512UL * 512;

const Graph& checked(const Graph& graph) {
  constexpr std::size_t most = 1'000'000'000;
  require(graph.states >= 1 && graph.states <= most, "states", graph.states,
          "from 1 to 1,000,000,000");
  require(graph.choices >= 1 && graph.choices <= most, "choices", graph.choices,
          "from 1 to 1,000,000,000");
  const std::size_t size = graph.heuristic.size();
  require(size == 0 || size == graph.choices || size == graph.states * graph.choices,
          "the length of heuristic", size, "0, choices or states x choices");
  for (const double value : graph.heuristic) require_non_negative("a heuristic", value);
  require(!graph.symmetric || graph.states == graph.choices, "states", graph.states,
          "equal to choices in a symmetric graph");
  require(graph.candidates == 0 || size > 0, "candidates", graph.candidates,
          "0 without a heuristic");
  if (graph.dead_end_penalty) require_non_negative("dead_end_penalty", *graph.dead_end_penalty);
  return graph;
}

float powered(double base, double power) {
  if (power == 1) return static_cast<float>(base);
  return static_cast<float>(power == 2 ? base * base : std::pow(base, power));
}

/// Multiplies each weight by eta^beta. Dividing eta by its largest value prevents overflow.
void apply_heuristic(std::span<const double> heuristic, double power, std::span<float> weights) {
  require(heuristic.size() == weights.size(), "the length of an ant's heuristic", heuristic.size(),
          "that of its allowed choices");
  double largest = 0;
  for (const double value : heuristic) {
    if (!(value >= 0 && value < HUGE_VAL)) require_non_negative("an ant's heuristic", value);
    largest = std::max(largest, value);
  }
  if (largest == 0) return;
  for (std::size_t i = 0; i < weights.size(); ++i)
    weights[i] *= powered(heuristic[i] / largest, power);
}

/// Of two choices that look alike, the first counts as the better.
bool looks_better(std::span<const double> heuristic, int one, int other) {
  return heuristic[one] != heuristic[other] ? heuristic[one] > heuristic[other] : one < other;
}

std::vector<int> best_looking(std::span<const double> heuristic, std::size_t count) {
  std::vector<int> all(heuristic.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<int> best(std::min(count, all.size()));
  std::ranges::partial_sort_copy(
      all, best, [&](int one, int other) { return looks_better(heuristic, one, other); });
  return best;
}

}  // namespace

GraphTrails::GraphTrails(const Graph& given, const GraphMethod& rule)
    : graph(checked(given)),
      method(rule),
      one_row_(graph.trails == Trails::components && graph.heuristic.size() <= graph.choices) {
  const std::size_t rows = one_row_ ? 1 : graph.states;
  if (rows * graph.choices > most_dense_trails) {
    sparse_.emplace(rows, graph.symmetric);
  } else {
    connections_.emplace(Pheromone::Shape{.states = rows,
                                          .width = graph.choices,
                                          .symmetric = graph.symmetric,
                                          .trail_power = method.trail_power});
  }
  if (graph.trails != Trails::connections)
    components_.emplace(Pheromone::Shape{
        .width = graph.choices, .by_component = true, .trail_power = method.trail_power});
  if (graph.heuristic.empty()) return;

  for (std::size_t state = 0; connections_ && state < rows; ++state)
    connections_->set_heuristic(state, heuristic_row(static_cast<int>(state)),
                                method.heuristic_power);
  for (int state = 0; state < static_cast<int>(graph.heuristic.size() / graph.choices); ++state) {
    largest_heuristics_.push_back(std::ranges::max(heuristic_row(state)));
    if (graph.candidates > 0)
      last_candidates_.push_back(best_looking(heuristic_row(state), graph.candidates).back());
  }
}

std::vector<TrailTable*> GraphTrails::tables() {
  std::vector<TrailTable*> updated;
  if (graph.trails != Trails::components && connections_) updated.push_back(&*connections_);
  if (graph.trails != Trails::components && sparse_) updated.push_back(&*sparse_);
  if (components_) updated.push_back(&*components_);
  return updated;
}

std::span<const double> GraphTrails::heuristic_row(int state) const {
  const bool same_for_all_states = graph.heuristic.size() == graph.choices;
  const std::size_t start =
      same_for_all_states ? 0 : static_cast<std::size_t>(state) * graph.choices;
  return std::span(graph.heuristic).subspan(start, graph.choices);
}

float GraphTrails::connection_weight(Step step) const {
  if (connections_) return connections_->weights(row(step.state))[step.choice];
  const float of_trail =
      std::clamp(powered(sparse_.value().trail({row(step.state), step.choice}), method.trail_power),
                 Pheromone::min_trail, Pheromone::max_trail);
  if (graph.heuristic.empty()) return of_trail;
  const double eta = heuristic_row(step.state)[step.choice];
  if (eta == 0) return method.heuristic_power == 0 ? of_trail : 0;
  const double largest = largest_heuristics_[largest_heuristics_.size() == 1 ? 0 : step.state];
  return of_trail * std::max(powered(eta / largest, method.heuristic_power), Pheromone::min_trail);
}

float GraphTrails::weight_of(Step step) const {
  if (step.state == Step::no_state) return 1;
  return connection_weight(step) * (components_ ? components_->weights(0)[step.choice] : 1);
}

void GraphTrails::weigh(std::span<const int> states, std::span<const int> allowed,
                        std::span<const double> heuristic, std::span<float> weights) const {
  for (const int state : states) {
    if (connections_) {
      const float* own = connections_->weights(row(state));
      for (std::size_t i = 0; i < allowed.size(); ++i) weights[i] += own[allowed[i]];
    } else {
      for (std::size_t i = 0; i < allowed.size(); ++i)
        weights[i] += connection_weight({state, allowed[i]});
    }
  }
  if (components_) {
    const float* own = components_->weights(0);
    for (std::size_t i = 0; i < allowed.size(); ++i) weights[i] *= own[allowed[i]];
  }
  if (!heuristic.empty()) apply_heuristic(heuristic, method.heuristic_power, weights);
  if (!last_candidates_.empty()) keep_candidates(states.back(), allowed, weights);
}

/// Zeroes the weights of choices outside the state's candidate list, unless that leaves none.
void GraphTrails::keep_candidates(int state, std::span<const int> allowed,
                                  std::span<float> weights) const {
  const std::span<const double> heuristic = heuristic_row(state);
  const int last = last_candidates_[last_candidates_.size() == 1 ? 0 : state];
  const auto is_listed = [&](int choice) { return !looks_better(heuristic, last, choice); };
  if (std::ranges::none_of(allowed, is_listed)) return;
  for (std::size_t i = 0; i < allowed.size(); ++i) weights[i] *= is_listed(allowed[i]) ? 1.F : 0.F;
}

std::span<const int> GraphTrails::related_to(int choice) const {
  constexpr std::size_t most_related = 100;
  if (graph.states != graph.choices || graph.heuristic.size() <= graph.choices) return {};
  std::call_once(relating_, [&] {
    for (int state = 0; state < static_cast<int>(graph.states); ++state)
      related_.push_back(best_looking(heuristic_row(state), most_related));
  });
  return related_[choice];
}

// Each table is its least trail, and a list of the state, the choice and the trail of each other
// one.

Json GraphTrails::saved() const {
  Json json = Json::object();
  const auto save_dense = [&](const Pheromone& table, std::size_t rows, Json& own) {
    std::vector<std::pair<Step, float>> all;
    for (int state = 0; state < static_cast<int>(rows); ++state) {
      for (int choice = 0; choice < static_cast<int>(graph.choices); ++choice)
        all.emplace_back(Step{state, choice}, table.trail({state, choice}));
    }
    const float least = std::ranges::min(all, {}, &std::pair<Step, float>::second).second;
    own = {{"least", least}, {"others", Json::array()}};
    for (const auto& [step, trail] : all) {
      if (trail != least) own["others"].push_back({step.state, step.choice, trail});
    }
  };
  if (components_) save_dense(*components_, 1, json["components"]);
  if (graph.trails == Trails::components) return json;
  Json& own = json["connections"];
  if (connections_) save_dense(*connections_, graph.states, own);
  if (!sparse_) return json;
  own = {{"least", sparse_->untaken()}, {"others", Json::array()}};
  for (int state = 0; state < static_cast<int>(graph.states); ++state) {
    for (const auto& [choice, trail] : sparse_->listed(state))
      own["others"].push_back({state, choice, trail});
  }
  return json;
}

void GraphTrails::load(const Json& json) {
  const auto trail_in = [](const Json& number) {
    return std::clamp(number.get<float>(), Pheromone::min_trail, Pheromone::max_trail);
  };
  const auto load_table = [&](auto& table, const Json& own) {
    const float least = trail_in(own.at("least"));
    table.evaporate(1, least, least);
    for (const Json& other : own.at("others")) {
      const Step step{other.at(0), other.at(1)};
      if (step.state == Step::no_state || !contains(step))
        fail("a saved trail is outside the graph");
      table.set_trail(step, trail_in(other.at(2)));
    }
  };
  if (components_) load_table(*components_, json.at("components"));
  if (graph.trails == Trails::components) return;
  if (connections_) load_table(*connections_, json.at("connections"));
  if (sparse_) load_table(*sparse_, json.at("connections"));
}

}  // namespace lasius::detail
