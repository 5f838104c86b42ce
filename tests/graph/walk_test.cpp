#include <array>
#include <numeric>

#include "support/support.hpp"

namespace lasius::test {
namespace {

/// Job j costs |j - its slot|, plus the offset; the best order costs just the offset.
auto ordering(double offset) {
  return [=](Ant& ant) {
    std::vector<int> left(8);
    std::iota(left.begin(), left.end(), 0);
    double cost = offset;
    for (int slot = 0; slot < 8; ++slot) {
      const int job = ant.choose(slot, left);
      std::erase(left, job);
      cost += std::abs(job - slot);
    }
    return cost;
  };
}

Graph slots() { return {.states = 8, .choices = 8}; }

TEST_CASE("every algorithm learns a small ordering, alike on any threads") {
  using G = GraphMethod;
  G waves = G::ant_colony_system();
  waves.wave = 4;
  for (const G& method :
       {G{}, G::ant_system(), G::iteration_best(), G::global_best(), G::elitist(), G::rank_based(),
        G::ants_with_bound(0), G::ant_colony_system(), waves, G::max_min()}) {
    const auto run = [&](std::size_t threads) {
      return minimize(
          ordering(1), slots(),
          {.method = method,
           .run = {.threads = threads, .concurrent_calls = true, .max_evaluations = 4'001}});
    };
    const Result<Path> result = run(1);
    // A random order costs 22 on average.
    double late_costs = 0;
    std::size_t walks = 0;
    const auto watched = [&](Ant& ant) {
      const double cost = ordering(1)(ant);
      late_costs += ++walks > 3'000 ? cost : 0;
      return cost;
    };
    minimize(watched, slots(), {.method = method, .run = {.max_evaluations = 4'000}});
    CHECK(late_costs / 1'000 < 18);
    CHECK(result.evaluations == 4'001);
    CHECK(replay(ordering(1), result.best) == result.value);
    CHECK(run(8).best == result.best);
  }
}

TEST_CASE("costs of any sign suit the default, and a 1/cost rule refuses them") {
  CHECK(minimize(ordering(-5), slots(), {.run = {.stop_at = -5}}).reason == StopReason::stop_at);
  check_throws<OptionError>(
      "1 / cost", [] { minimize(ordering(-50), slots(), {.method = GraphMethod::max_min()}); });
}

TEST_CASE("trails on components teach every state at once") {
  for (const Trails trails : {Trails::connections, Trails::components, Trails::both}) {
    int state = 0;
    double last_costs = 0;
    const auto walk = [&](Ant& ant) {
      const double cost = ant.choose(state++, std::array{0, 1});
      last_costs += state > 1'000 ? cost : 0;
      return cost;
    };
    minimize(walk, {.states = 1'200, .choices = 2, .trails = trails},
             {.method = GraphMethod::rank_based(), .run = {.max_evaluations = 1'200}});
    CHECK((last_costs < 20) == (trails != Trails::connections));
  }
}

TEST_CASE("a dead end is discarded or penalised, and a feasible walk wins") {
  const auto walk = [](bool all_dead) {
    return [=](Ant& ant) {
      const int choice = ant.choose(0, std::array{0, 1});
      if (choice == 0 || all_dead) ant.dead_end();
      return 10.0 * choice;
    };
  };
  const GraphOptions brief{.run = {.max_evaluations = 50}};
  std::size_t dead_ends = 0;
  const auto counting = [&](Ant& ant) {
    const double cost = walk(false)(ant);
    if (cost == 0) ++dead_ends;
    return cost;
  };
  const auto discarding = minimize(counting, {.choices = 2}, brief);
  REQUIRE(dead_ends > 0);
  CHECK(discarding.failed_evaluations == dead_ends);
  CHECK(discarding.value == 10);
  CHECK(minimize(walk(false), {.choices = 2, .dead_end_penalty = 3}, brief).value == 10);
  CHECK(std::isnan(minimize(walk(true), {.choices = 2}, brief).value));
  const auto penalised = minimize(walk(true), {.choices = 2, .dead_end_penalty = 3}, brief);
  CHECK(penalised.value == 3);
  CHECK_FALSE(penalised.feasible);
  CHECK(replay(walk(true), penalised.best) == 3);
}

TEST_CASE("the first ant follows the start, and misuse is refused") {
  Path start;
  for (int slot = 0; slot < 8; ++slot) start.push_back({slot, slot});
  CHECK(minimize(ordering(0), slots(), {.run = {.max_evaluations = 1}, .start = start}).best ==
        start);
  start.push_back({7, 7});
  check_throws<OptionError>("ends before step 8", [&] { replay(ordering(0), start); });
  start[1].choice = 0;
  check_throws<OptionError>("step 1", [&] { replay(ordering(0), start); });
  check_throws<OptionError>("the choice 7",
                            [] { minimize(ordering(0), {.states = 8, .choices = 7}); });
  check_throws<OptionError>("dead_end",
                            [] { minimize([](Ant& ant) { return ant.choose(0, {}); }, slots()); });
  check_throws<OptionError>("evaporation is 2",
                            [] { minimize(ordering(0), slots(), {.method = {.evaporation = 2}}); });
}

}  // namespace
}  // namespace lasius::test
