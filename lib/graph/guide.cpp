#include "graph/guide.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <numeric>
#include <utility>

#include "core/checks.hpp"

namespace lasius::detail {
namespace {

/// In this last share of the budget, the temperature also falls in a line to 0.
constexpr double quenched_share = 0.2;

/// A move's reward is the change of cost that it brings, in temperatures, up to this.
constexpr double greatest_reward = 2;
constexpr double remembered_walks = 10'000;

/// The share of the worse ants to take. `sweeps` is the budget over the number of ways to leave the
/// guide in one step: a search that can barely descend has no time to climb. Ants that a heuristic
/// narrows down lose less, so more of them are taken at the same temperature.
double wanted_share_at(double progress, double sweeps, double breadth) {
  constexpr double usual_sweeps = 100;
  const double heat = std::min(sweeps / usual_sweeps, 2.0);
  const double first = std::min(0.25 * heat, 0.09);
  const double last = 0.004 * std::sqrt(heat);
  constexpr double greatest_share = 0.3;
  return std::min(first * std::pow(last / first, progress) / breadth, greatest_share);
}

/// A ruin changes many steps, and yet loses little.
double wanted_share_of_ruins(double progress) {
  constexpr double first = 0.4;
  constexpr double last = 0.02;
  return first * std::pow(last / first, progress);
}

Json saved_steps(const Path& path) {
  Json json = Json::array();
  for (const Step& step : path) json.insert(json.end(), {step.state, step.choice});
  return json;
}

Path loaded_steps(const Json& json, const GraphTrails& trails) {
  Path path;
  for (std::size_t i = 0; i < json.size(); i += 2) {
    path.push_back({json.at(i), json.at(i + 1)});
    if (!trails.contains(path.back())) fail("a saved step is outside the graph");
  }
  return path;
}

Json saved_walk(const Walked& walked) {
  if (walked.failed()) return nullptr;
  return {{"cost", std::max(walked.cost, std::numeric_limits<double>::lowest())},
          {"feasible", walked.feasible},
          {"alternatives", walked.alternatives},
          {"path", saved_steps(walked.path)},
          {"decisions", saved_steps(walked.decisions)},
          {"inherited", saved_steps(walked.inherited)},
          {"random_key", walked.random_key},
          {"used_random", walked.used_random},
          {"replaced", walked.replaced}};
}

Walked loaded_walk(const Json& json, const GraphTrails& trails) {
  if (json.is_null()) return {};
  return {{loaded_steps(json.at("path"), trails), json.at("cost"), json.at("feasible"),
           json.at("alternatives")},
          loaded_steps(json.at("decisions"), trails),
          loaded_steps(json.at("inherited"), trails),
          json.at("random_key"),
          json.at("used_random"),
          json.at("replaced"),
          trails.graph.dead_end_penalty.value_or(NAN)};
}

}  // namespace

void Guide::adopt(const Walked& walked) {
  current = walked;
  if (current.beats(best)) best = current;
}

/// As running sums. A move that has not been tried for long looks good again.
std::array<double, move_count> Guide::move_odds() const {
  const double mean = (std::reduce(rewards.begin(), rewards.end()) + 1) /
                      (std::reduce(tries.begin(), tries.end()) + 1);
  std::array<double, move_count> odds{};
  double sum = 0;
  for (std::size_t move = 0; move < move_count; ++move) {
    const double rate = (rewards[move] + 1) / (tries[move] + 1 / mean);
    sum += rate * rate;
    odds[move] = sum;
  }
  return odds;
}

bool Guide::accepts(double loss, double wanted_share, double quench, Random& random) {
  if (loss <= 0) return true;
  if (temperature == 0) temperature = loss / -std::log(wanted_share);
  const double chance = std::exp(-loss / temperature);
  // Robbins and Monro's rule, whose steps stay large enough to follow the search.
  constexpr double least_rate = 0.03;
  const double rate = std::max(least_rate, 3 / std::sqrt(static_cast<double>(++losses)));
  temperature = std::max(temperature * std::exp(rate * (wanted_share - chance)),
                         std::numeric_limits<double>::min());
  return loss < -std::log(1 - random.uniform()) * temperature * quench;
}

void Guide::lead(const Walk& walk, AntState& ant, Outing& outing, FunctionRef<bool()> may_walk) {
  const std::array<double, move_count> odds = move_odds();
  const double sweeps =
      outing.expected_walks / (breadth * static_cast<double>(best.alternatives) + 1);
  const std::array wanted_shares{wanted_share_at(outing.progress, sweeps, breadth),
                                 wanted_share_of_ruins(outing.progress)};
  const double quench = std::min((1 - outing.progress) / quenched_share, 1.0);
  Random random(outing.key);
  for (; outing.walks < outing.ants && may_walk(); ++outing.walks) {
    const auto move = static_cast<std::size_t>(
        std::upper_bound(odds.begin(), odds.end() - 1, random.uniform() * odds.back()) -
        odds.begin());
    if (current.failed()) {
      ant.breadth = 0;
      ant.walk_freely(walk, Random(random.bits()), outing.greed);
      breadth = (std::exchange(ant.breadth, {}).value_or(0) + 1) /
                static_cast<double>(ant.walked.alternatives + 1);
    } else {
      const Turn turn{static_cast<Move>(move), turns[move]++};
      ant.walk_behind(walk, current, turn, Random(random.bits()));
    }
    ++tries[move];
    Walked& walked = ant.walked;
    if (walked.failed()) {
      ++outing.failures;
      continue;
    }
    if (walked.beats(best)) best = walked;
    // Sums in another order differ in their last digits, which is no loss.
    constexpr double round_off = 1e-12;
    double loss = walked.cost - current.cost;
    if (!(std::abs(loss) > round_off * std::abs(current.cost))) loss = 0;
    if (!accepts(loss, wanted_shares.at(ant.has_inherited ? 1 : 0), quench, random)) continue;
    if (loss != 0)
      rewards[move] +=
          temperature == 0 ? 1 : std::min(std::abs(loss) / temperature, greatest_reward);
    std::swap(current, walked);
  }
  const double kept = std::exp(-static_cast<double>(outing.walks) / remembered_walks);
  for (double& count : tries) count *= kept;
  for (double& reward : rewards) reward *= kept;
}

Json Guide::saved() const {
  return {{"current", saved_walk(current)},
          {"best", saved_walk(best)},
          {"breadth", breadth},
          {"temperature", temperature},
          {"losses", losses},
          {"tries", tries},
          {"rewards", rewards},
          {"turns", turns}};
}

Guide Guide::loaded(const Json& json, const GraphTrails& trails) {
  Guide guide{loaded_walk(json.at("current"), trails), loaded_walk(json.at("best"), trails),
              json.at("breadth"), json.at("temperature"), json.at("losses")};
  json.at("tries").get_to(guide.tries);
  json.at("rewards").get_to(guide.rewards);
  json.at("turns").get_to(guide.turns);
  return guide;
}

}  // namespace lasius::detail
