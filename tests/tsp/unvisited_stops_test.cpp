#include "tsp/colonies/unvisited_stops.hpp"

#include "core/random.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

TEST_CASE("the nearest unvisited stop is found however far it lies along the sorted axis") {
  constexpr int cities = 700;
  detail::Random random(1);
  Tsp problem;
  while (problem.points.size() < cities)
    problem.points.push_back({random.uniform(), 3 * random.uniform(), 0});
  const detail::TourGraph graph(problem);
  const detail::OpenStops open(graph);
  detail::UnvisitedStops unvisited;
  unvisited.reset(open);
  for (int here = 0; here + 1 < cities; ++here) {
    unvisited.remove(here);
    double least = HUGE_VAL;
    for (int other = here + 1; other < cities; ++other)
      least = std::min(least, graph.cost(here, other));
    const int nearest = unvisited.nearest_to(here);
    REQUIRE(nearest > here);
    CHECK(graph.cost(here, nearest) == Approx(least).epsilon(1e-5));
    CHECK(unvisited.fairly_near_to(here) > here);
  }
}

TEST_CASE("ants that must hurry from the start still go to near cities") {
  detail::Random random(1);
  Tsp problem;
  while (problem.points.size() < 5'000)
    problem.points.push_back({random.uniform(), random.uniform(), 0});
  const RunOptions no_time{.time_limit = Seconds(0)};
  const double hurried =
      minimize(problem, {GraphMethod::max_min(), TourSearch::none, no_time}).value;
  CHECK(hurried < 2 * minimize(problem, {.run = no_time}).value);
}

TEST_CASE("a tour of the globe that has no time does not jump between its halves") {
  detail::Random random(1);
  Tsp globe{.distance = Distance::great_circle};
  while (globe.points.size() < 5'000)
    globe.points.push_back({160 * random.uniform() - 80, 360 * random.uniform() - 180, 0});
  const double hurried = minimize(globe, {.run = {.time_limit = Seconds(0)}}).value;
  CHECK(hurried < 2 * minimize(globe, {.run = {.max_evaluations = 1}}).value);
}

}  // namespace
}  // namespace lasius::test
