#include <cstdint>
#include <numeric>

#include "core/random.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

enum class Symmetric { neither, flows, distances };

Qap random_assignment(std::size_t size, Symmetric symmetric) {
  detail::Random random(static_cast<std::uint64_t>(symmetric));
  Qap problem{size, std::vector<double>(size * size), std::vector<double>(size * size)};
  for (auto* matrix : {&problem.flows, &problem.distances}) {
    for (double& entry : *matrix) entry = static_cast<double>(random.below(1'000'000));
  }
  if (symmetric == Symmetric::neither) return problem;
  auto& mirrored = symmetric == Symmetric::flows ? problem.flows : problem.distances;
  for (std::size_t i = 0; i < size * size; ++i) mirrored[i] = mirrored[i % size * size + i / size];
  return problem;
}

std::int64_t least_assignment_cost(const Qap& problem) {
  const std::size_t size = problem.size;
  std::vector<std::size_t> places(size);
  std::iota(places.begin(), places.end(), 0);
  std::int64_t least = INT64_MAX;
  do {
    std::int64_t cost = 0;
    for (std::size_t i = 0; i < size * size; ++i) {
      const double distance = problem.distances[places[i / size] * size + places[i % size]];
      cost += std::llround(problem.flows[i]) * std::llround(distance);
    }
    least = std::min(least, cost);
  } while (std::ranges::next_permutation(places).found);
  return least;
}

TEST_CASE("assignments equal brute force, exactly beyond 2^31") {
  for (const Symmetric symmetric : {Symmetric::neither, Symmetric::flows, Symmetric::distances}) {
    const Qap problem = random_assignment(7, symmetric);
    const std::int64_t least = least_assignment_cost(problem);
    CHECK(std::llround(minimize(problem, {.run = {.max_evaluations = 24}}).value) == least);
    const QapOptions ants_alone{.local_search = AssignmentSearch::none,
                                .run = {.max_evaluations = 20'000}};
    CHECK(std::llround(minimize(problem, ants_alone).value) == least);
  }
}

TEST_CASE("no swap improves one ant's assignment after its local search") {
  for (const Symmetric symmetric : {Symmetric::neither, Symmetric::flows, Symmetric::distances}) {
    const Qap problem = random_assignment(20, symmetric);
    const auto result = minimize(problem, {.run = {.max_evaluations = 1}});
    double best_swap = HUGE_VAL;
    for (std::size_t r = 0; r < problem.size; ++r) {
      for (std::size_t s = 0; s < r; ++s) {
        std::vector<int> swapped = result.best;
        std::swap(swapped[r], swapped[s]);
        best_swap = std::min(best_swap, cost_of(problem, swapped));
      }
    }
    CHECK(best_swap >= result.value);
  }
}

TEST_CASE("a forbidden pairing leaves the best assignment as it is") {
  constexpr std::size_t size = 12;
  Qap chain{size, std::vector<double>(size * size), std::vector<double>(size * size)};
  for (std::size_t a = 0; a < size; ++a) {
    if (a + 1 < size) chain.flows[a * size + a + 1] = 1;
    for (std::size_t b = 0; b < size; ++b)
      chain.distances[a * size + b] = static_cast<double>(std::max(a, b) - std::min(a, b));
  }
  for (const double forbidden : {1e15, 9223372036854775807.0}) {
    chain.distances[5] = chain.distances[5 * size] = forbidden;
    CHECK(minimize(chain).value == 11);
  }
}

}  // namespace
}  // namespace lasius::test
