#include <numeric>

#include "core/random.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

using Order = std::vector<int>;

Order in_order(std::size_t size) {
  Order order(size);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

Tsp scattered(std::size_t size, std::uint64_t seed) {
  detail::Random random(seed);
  Tsp problem;
  while (problem.points.size() < size)
    problem.points.push_back({random.uniform() / 3, random.uniform() / 3, 0});
  return problem;
}

bool keeps_rules(const Tsp& problem, const Order& tour, bool symmetric) {
  const auto follows = [&](int a, int b) {
    const auto next = std::ranges::find(tour, a) + 1;
    return next == tour.end() ? !problem.open && tour.front() == b : *next == b;
  };
  return problem.first.value_or(tour.front()) == tour.front() &&
         problem.last.value_or(tour.back()) == tour.back() &&
         std::ranges::all_of(problem.fixed_edges, [&](const auto& edge) {
           return follows(edge.first, edge.second) ||
                  (symmetric && follows(edge.second, edge.first));
         });
}

/// Nine cities, with the features that the bits of `kind` choose.
Tsp awkward_problem(unsigned kind) {
  detail::Random random(kind);
  Tsp problem{.costs = std::vector<double>(81), .open = (kind & 2U) != 0};
  for (std::size_t i = 0; i < 81; ++i)
    problem.costs[i] = random.uniform() < 0.15 ? HUGE_VAL : random.uniform(-3, 9);
  for (std::size_t i = 0; i < 81 && (kind & 1U) == 0; ++i)
    problem.costs[i] = problem.costs[i % 9 * 9 + i / 9];
  if ((kind & 4U) != 0) problem.first = 4;
  if ((kind & 6U) == 6) problem.last = 2;
  if ((kind & 8U) != 0) {
    problem.fixed_edges = {{1, 7}, {7, 3}};
    for (const std::size_t edge : {16U, 64U, 66U, 34U}) problem.costs[edge] = 20;
  }
  return problem;
}

double least_by_brute_force(const Tsp& problem, bool symmetric) {
  double least = HUGE_VAL;
  Order tour = in_order(9);
  do {
    double cost = problem.open ? 0 : problem.costs[tour[8] * 9 + tour[0]];
    for (std::size_t i = 1; i < 9; ++i) cost += problem.costs[tour[i - 1] * 9 + tour[i]];
    if (cost < least && keeps_rules(problem, tour, symmetric)) least = cost;
  } while (std::ranges::next_permutation(tour).found);
  return least;
}

TEST_CASE(
    "tours equal brute force: asymmetric, open, with ends, fixed, missing and negative edges") {
  for (unsigned kind = 0; kind < 16; ++kind) {
    CAPTURE(kind);
    const Tsp problem = awkward_problem(kind);
    const double least = least_by_brute_force(problem, kind % 2 == 0);
    const RunOptions run{.max_evaluations = 30'000, .stop_at = least + 1e-9};
    for (const TspOptions& options :
         std::vector<TspOptions>{{.run = run},
                                 {GraphMethod{}, TourSearch::or_opt, run},
                                 {GraphMethod{.heuristic_power = 0.5}, TourSearch::none, run}}) {
      const auto result = minimize(problem, options);
      CHECK(result.value == Approx(least));
      CHECK(result.value == cost_of(problem, result.best));
      CHECK(keeps_rules(problem, result.best, kind % 2 == 0));
    }
  }
}

TEST_CASE("each local search beats the one before, and one seed gives one tour on any threads") {
  const Tsp problem = scattered(400, 1);
  double before = HUGE_VAL;
  for (const TourSearch search :
       {TourSearch::none, TourSearch::two_opt, TourSearch::or_opt, TourSearch::deep}) {
    const double value =
        minimize(problem, {GraphMethod::max_min(), search, {.max_evaluations = 5}}).value;
    CHECK(value < std::exchange(before, value));
  }
  for (TspOptions options :
       std::vector<TspOptions>{{},
                               {GraphMethod::ant_colony_system(), TourSearch::none},
                               {GraphMethod::max_min(), TourSearch::none}}) {
    options.run = {.threads = 1, .max_evaluations = 1'203};
    const auto result = minimize(problem, options);
    options.run.threads = 8;
    CHECK(minimize(problem, options).best == result.best);
    CHECK(result.evaluations == 1'203);
  }
}

TEST_CASE("tiny, coincident and impossible problems get their answers") {
  for (const TspOptions& options :
       std::vector<TspOptions>{{.run = {.max_evaluations = 200}},
                               {GraphMethod{}, TourSearch::none, {.max_evaluations = 200}}}) {
    CHECK(minimize(scattered(1, 0), options).value == 0);
    for (const std::size_t size : {2U, 3U})
      CHECK(minimize(scattered(size, 0), options).reason == StopReason::converged);
    Tsp heaps;
    for (int city = 0; city < 90; ++city) heaps.points.push_back({0.25 * (city % 2), 0, 0});
    CHECK(minimize(heaps, options).value == 0.5);
    const double no = HUGE_VAL;
    CHECK(minimize(Tsp{.costs = {0, no, 1, 2, no, 0, 3, 4, 1, 3, 0, no, 2, 4, no, 0}}, options)
              .best[2] == 1);
    CHECK_FALSE(minimize(Tsp{.costs = std::vector(144, no)}, options).feasible);
  }
  check_throws<OptionError>("fixed edges", [] {
    minimize(Tsp{.costs = std::vector(25, 1.0), .fixed_edges = {{0, 1}, {1, 2}, {2, 0}}});
  });
  check_throws<OptionError>("exactly once", [] { minimize(scattered(9, 0), {.start = {1, 1}}); });
}

}  // namespace
}  // namespace lasius::test
