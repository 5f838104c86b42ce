#include <algorithm>

#include "support/support.hpp"

namespace lasius::test {
namespace {

/// Covers three rows, each time by a set that has the first open one. It then lists the
/// sets from the last to the first.
double cover_rows(Ant& ant) {
  const std::vector<std::vector<int>> sets_with{{0, 1}, {2}, {3}};
  Path chosen;
  double cost = 0;
  for (const std::vector<int>& allowed : sets_with) {
    chosen.push_back({0, ant.choose(0, allowed)});
    cost += chosen.back().choice + 1;
  }
  std::ranges::reverse(chosen);
  ant.replace(chosen);
  return cost;
}

/// A round trip through points on a line, which is replaced by its edges alone.
double sweep_line(Ant& ant) {
  std::vector<int> open{0, 1, 2, 3, 4};
  std::vector<int> tour{ant.choose_start(open)};
  for (std::erase(open, tour.back()); !open.empty(); std::erase(open, tour.back()))
    tour.push_back(ant.choose(tour.back(), open));
  Path edges;
  double length = 0;
  for (std::size_t i = 0; i < tour.size(); ++i) {
    edges.push_back({tour[i], tour[(i + 1) % tour.size()]});
    length += std::abs(edges.back().state - edges.back().choice);
  }
  ant.replace(edges);
  return length;
}

void check_round_trip(const Walk& walk, const Graph& graph, double least) {
  const auto found = minimize(walk, graph, {.run = {.max_generations = 5}});
  CHECK(found.value == least);
  CHECK(replay(walk, found.best) == least);
  const auto again = minimize(walk, graph, {.run = {.max_evaluations = 1}, .start = found.best});
  CHECK(again.best == found.best);
}

/// Its cost depends on its own numbers, and on choices that its last steps do not show.
double hidden_luck(Ant& ant) {
  const auto luck = static_cast<double>(ant.random(1'000));
  const int choice = ant.choose(0, std::vector{0, 1, 2});
  ant.replace({{0, 2 - choice}});
  return luck + 10 * choice;
}

TEST_CASE(
    "a result replays at its cost after random and replace, and no search from it ends worse") {
  for (const GraphMethod& method : {GraphMethod{}, GraphMethod::rank_based()}) {
    const auto found =
        minimize(hidden_luck, {.choices = 3}, {.method = method, .run = {.max_evaluations = 500}});
    CHECK(replay(hidden_luck, found.best) == found.value);
    const GraphOptions again{
        .method = method, .run = {.seed = 1, .max_evaluations = 3}, .start = found.best};
    CHECK(minimize(hidden_luck, {.choices = 3}, again).value <= found.value);
  }
}

TEST_CASE(
    "a start that the walk cannot take is refused, and an edited result is followed as it is") {
  const auto one_route = [](Ant& ant) {
    const int first = ant.choose(0, std::vector{1, 2});
    const int second = ant.choose(first, std::vector{3 - first});
    ant.replace({{0, first}, {first, second}, {second, 0}});
    return 10 * first;
  };
  const Graph graph{.states = 3, .choices = 3};
  check_throws<OptionError>("the path", [&] {
    minimize(one_route, graph, {.start = {{0, 1}, {1, 0}, {0, 2}, {2, 0}}});
  });
  Path edited = minimize(one_route, graph, {.run = {.max_generations = 2}}).best;
  edited.assign({{0, 2}, {2, 1}, {1, 0}});
  CHECK(replay(one_route, edited) == 20);
}

TEST_CASE("a walk that replaces its steps is replayed and warm-started from its result") {
  check_round_trip(cover_rows, {.choices = 4}, 8);
  check_round_trip(sweep_line, {.states = 5, .choices = 5, .symmetric = true}, 8);
  check_throws<OptionError>("does not allow", [] { replay(cover_rows, {{0, 9}, {0, 2}, {0, 3}}); });
}

}  // namespace
}  // namespace lasius::test
