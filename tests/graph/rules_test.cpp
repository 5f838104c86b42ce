#include <array>
#include <map>
#include <numeric>

#include "graph/path_search.hpp"
#include "graph/pheromone_update.hpp"
#include "graph/top_two_sampler.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

/// Four trails, and ants that each take one of them.
struct FourTrails {
  explicit FourTrails(GraphMethod rule) : method(std::move(rule)) {}

  void generation(const std::vector<std::pair<int, double>>& choices_and_costs) {
    std::vector<detail::AntSolution> ants;
    std::vector<const detail::AntSolution*> ranked;
    ants.reserve(choices_and_costs.size());
    ranked.reserve(choices_and_costs.size());
    for (const auto& [choice, cost] : choices_and_costs)
      ranked.push_back(&ants.emplace_back(detail::AntSolution{{{0, choice}}, cost}));
    update.apply_global(ranked);
  }

  void check(std::array<double, 4> wanted) const {
    for (int choice = 0; choice < 4; ++choice)
      CHECK(trails.trail({0, choice}) == Approx(wanted.at(choice)));
  }

  GraphMethod method;
  detail::Pheromone trails{{.width = 4}};
  detail::PheromoneUpdate update{method, {&trails}, 4};
};

/// From trails of 1 and an evaporation of 0.5: a generation with the cost 1 on trail 0, and then
/// one with 2 on trail 1 and 4 on trail 2.
void check_rule(GraphMethod method, std::array<double, 4> wanted) {
  method.evaporation = 0.5;
  method.level = [](const Harvest&) { return 1.0; };
  FourTrails colony(method);
  colony.generation({{0, 1}});
  colony.generation({{1, 2}, {2, 4}});
  colony.check(wanted);
}

TEST_CASE("each update rule gives hand-worked trails") {
  check_rule(GraphMethod::ant_system(), {0.75, 0.75, 0.5, 0.25});
  check_rule(GraphMethod::iteration_best(), {0.75, 0.75, 0.25, 0.25});
  check_rule(GraphMethod::global_best(), {1.75, 0.25, 0.25, 0.25});
  check_rule(GraphMethod::elitist(2), {3.75, 0.75, 0.5, 0.25});
  check_rule(GraphMethod::rank_based(3), {5.75, 2.25, 1.25, 0.25});
  // The mean before is 1, so with the bound -9 the deposits are -0.1 and -0.3.
  check_rule(GraphMethod::ants_with_bound(-9), {0.25, 0.15, 0, 0.25});
  check_rule(
      {.deposit = [](const Harvest&, Deposits& deposits) { deposits.ants.back() = 1; }, .floor = 0},
      {0.75, 0.25, 1.25, 0.25});
}

TEST_CASE("MAX-MIN holds trails within its limits, and resets them on stagnation") {
  GraphMethod method = GraphMethod::max_min();
  method.evaporation = 0.5;
  method.reset_after = 4;
  FourTrails colony(method);
  colony.generation({{0, 10}});  // the upper limit, 1 / (0.5 x 10), is the unit
  colony.check({1, 0.5, 0.5, 0.5});
  for (int generation = 0; generation < 3; ++generation) colony.generation({{1, 20}});
  colony.check({0.125, 0.5, 0.125, 0.125});
  colony.generation({{1, 20}});
  colony.check({1, 1, 1, 1});
}

TEST_CASE("lagging deposits come a round late, and none from before a reset") {
  std::vector<double> deposited;
  GraphMethod method = GraphMethod::max_min();
  method.reset_after = 3;
  method.deposit = [&](const Harvest& harvest, Deposits&) {
    deposited.push_back(harvest.costs.front());
  };
  double round = 0;  // which is each ant's cost, so the search stalls
  const auto construct = [&](std::span<detail::AntTask> batch) {
    for (const detail::AntTask& ant : batch) ant.solution->cost = round;
  };
  detail::StopRule stop({.max_generations = 8, .stall = 0});
  const detail::PathProblem problem{.tables = {},
                                    .choices = 2,
                                    .construct = construct,
                                    .concurrent = false,
                                    .prepare = [&] { ++round; },
                                    .lags = true};
  CHECK(detail::search_paths(problem, method, stop).evaluations == 9 * method.ants);
  CHECK(deposited == std::vector<double>{1, 1, 2, 2, 4, 4});
}

TEST_CASE("a search that ends within a round keeps all of its ants") {
  const GraphMethod method = GraphMethod::max_min();
  double cost = 100;
  const auto construct = [&](std::span<detail::AntTask> batch) {
    for (const detail::AntTask& ant : batch) ant.solution->cost = --cost;
  };
  detail::StopRule stop({.on_generation = [](const Progress&) { return Next::stop; }});
  const Result<Path> result = detail::search_paths(
      {.tables = {}, .choices = 2, .construct = construct, .concurrent = false, .lags = true},
      method, stop);
  CHECK(result.evaluations == 2 * method.ants);
  CHECK(result.value == cost);
}

TEST_CASE("Ant Colony System evaporates only what is used") {
  GraphMethod method = GraphMethod::ant_colony_system();
  method.level = [](const Harvest&) { return 0.01; };
  FourTrails colony(method);
  colony.generation({{0, 10}, {1, 20}});
  colony.check({0.9 + 0.1 * 10, 1, 1, 1});
  colony.update.apply_local({{0, 0}, {0, 1}});
  colony.check({0.9 * 1.9 + 0.1, 1, 1, 1});
}

TEST_CASE("unused trails evaporate for thousands of generations without underflow") {
  FourTrails colony(GraphMethod::ant_system());
  for (int generation = 0; generation < 5'000; ++generation) colony.generation({{0, 1}});
  CHECK(colony.trails.trail({0, 3}) < 1e-9);
  CHECK(std::isnormal(colony.trails.weights(0)[3]));
}

TEST_CASE("a symmetric graph lays a trail both ways") {
  detail::Pheromone trails({.states = 3, .width = 3, .symmetric = true});
  trails.update_path({{0, 2}, {2, 0}}, 1, 0.5);
  CHECK(trails.trail({2, 0}) == 1.5);
  CHECK(trails.trail({0, 2}) == 1.5);
}

void check_frequencies(const Graph& graph, GraphMethod method,
                       const std::function<int(Ant&)>& choose, std::array<double, 3> weights) {
  method.ants = 20'000;
  method.guides = 0;
  std::array<double, 3> counts{};
  minimize([&](Ant& ant) { return ++counts.at(choose(ant)); }, graph,
           {.method = method, .run = {.max_generations = 0}});
  for (std::size_t i = 0; i < 3; ++i) {
    const double expected = 20'000 * weights.at(i) / (weights[0] + weights[1] + weights[2]);
    CHECK(std::abs(counts.at(i) - expected) <= 4 * std::sqrt(expected));
  }
}

TEST_CASE("each choice rule draws with the right frequencies") {
  const std::array all{0, 1, 2};
  const auto plain = [&](Ant& ant) { return ant.choose(0, all); };
  const Graph graph{.choices = 3, .heuristic = {1, 2, 3}};
  check_frequencies(graph, {}, plain, {1, 4, 9});
  check_frequencies(graph, {.heuristic_power = 1, .greed = 0.5}, plain, {1, 2, 9});
  check_frequencies(graph, {},
                    [&](Ant& ant) {
                      return ant.choose(0, all, std::array{6.0, 0.0, 1.0});
                    },
                    {4, 0, 1});
  check_frequencies(graph, {}, [&](Ant& ant) { return ant.choose_start(all); }, {1, 1, 1});
  check_frequencies({.choices = 3, .heuristic = {1, 2, 3}, .candidates = 2}, {}, plain, {0, 4, 9});
  check_frequencies({.states = 2, .choices = 3, .heuristic = {1, 0, 1, 0, 1, 1}}, {},
                    [&](Ant& ant) {
                      return ant.choose(std::array{0, 1}, all);
                    },
                    {1, 1, 2});
}

TEST_CASE("the top-two sampler accepts allowed candidates by their weight") {
  detail::Pheromone trails({.width = 5});
  trails.set_candidates(0, std::array{4, 3, 2, 1, 0});
  trails.set_heuristic(0, std::array{1.0, 28.0, 2.0, 26.0, 3.0}, 1);
  detail::TopTwoSampler sampler(trails, 1, 5);
  sampler.refresh();
  REQUIRE(sampler.pays());
  const std::array allowed{1.F, 1.F, 0.F, 0.F, 1.F};
  std::map<int, int> counts;
  for (int draw = 0; draw < 3'200; ++draw)
    ++counts[sampler.draw(0, allowed.data(), static_cast<float>(draw) / 3'200)];
  for (const auto& [choice, weight] : {std::pair(0, 3), {1, 26}, {4, 1}})
    CHECK(std::abs(counts[choice] - 100 * weight) <= 1);
  CHECK(counts[2] + counts[3] == 0);
  CHECK(std::abs(counts[detail::TopTwoSampler::rejected] - 200) <= 1);

  const std::array only_light_ones{1.F, 0.F, 1.F, 0.F, 1.F};
  CHECK(sampler.draw(0, only_light_ones.data(), 0) == detail::TopTwoSampler::rejected);
  trails.set_heuristic(0, std::array{1.0, 8.0, 2.0, 6.0, 3.0}, 1);
  sampler.refresh();
  CHECK_FALSE(sampler.pays());
}

}  // namespace
}  // namespace lasius::test
