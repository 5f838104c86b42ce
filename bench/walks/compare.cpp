// Guided ants beside a tuned annealer, on one thread.
#include <array>
#include <ctime>

#include "boosting/targets.hpp"
#include "lasius/evaluation.hpp"
#include "support/machine.hpp"
#include "walks/annealer.hpp"

namespace lasius::bench {
namespace {

constexpr std::size_t evaluations = 100'000;
constexpr std::uint64_t seeds = 5;

enum Contender { guided, without_trails, annealer, annealer_in_that_time, contenders };
using Costs = std::array<std::vector<double>, contenders>;

template <class Work>
double cpu_seconds(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// Returns how many moves the annealer makes in the time of a walk.
double contend(const WalkProblem& problem, Costs& costs) {
  const auto search = [&](double trail_power, std::vector<double>& found) {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
      const GraphOptions options{
          .method = {.trail_power = trail_power},
          .run = {.seed = seed, .threads = 1, .max_evaluations = evaluations}};
      found.push_back(minimize(problem.walk, problem.graph, options).value);
    }
  };
  const Cooling cooling = tuned_cooling(problem, evaluations);
  const auto cool = [&](double moves, std::vector<double>& found) {
    for (std::uint64_t seed = 0; seed < seeds; ++seed)
      found.push_back(anneal(problem, cooling, static_cast<std::size_t>(moves), seed));
  };
  search(0, costs[without_trails]);
  const double pace = cpu_seconds([&] { search(1, costs[guided]); }) /
                      cpu_seconds([&] { cool(evaluations, costs[annealer]); });
  cool(pace * evaluations, costs[annealer_in_that_time]);
  return pace;
}

/// With all of the library's work for a walk, and next to none of the walk's own.
double nanoseconds_a_step() {
  constexpr int steps = 1'000;
  constexpr std::array allowed{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  const auto walk = [&](Ant& ant) {
    int sum = 0;
    for (int step = 0; step < steps; ++step) sum += ant.choose(step, allowed);
    return sum;
  };
  const GraphOptions options{.run = {.threads = 1, .max_evaluations = evaluations}};
  return 1e9 * cpu_seconds([&] {
           minimize(walk, {.states = steps, .choices = allowed.size()}, options);
         }) /
         (steps * evaluations);
}

/// A walk from node to node, each of which has a few neighbours.
double megabytes_of_sparse_graph() {
  constexpr int nodes = 5'000;
  const auto walk = [](Ant& ant) {
    int node = 0;
    int sum = 0;
    for (int step = 0; step < nodes; ++step)
      sum += node = ant.choose(node, std::array{(node + 1) % nodes, (node + 7) % nodes,
                                                node * 3 % nodes, node * 11 % nodes});
    return sum;
  };
  reset_peak_memory();
  minimize(walk, {.states = nodes, .choices = nodes}, {.run = {.threads = 1}});
  return peak_megabytes();
}

}  // namespace

void measure(Sheet& sheet) {
  std::vector<WalkProblem> problems = sequencing_problems(sheet.data(""));
  for (WalkProblem& problem : selection_problems(sheet.data("")))
    problems.push_back(std::move(problem));
  std::vector<Row> rows;
  Costs all_gaps;
  double worst_at_evaluations = -HUGE_VAL;
  double worst_at_time = -HUGE_VAL;
  for (const WalkProblem& problem : problems) {
    Costs costs;
    const double pace = contend(problem, costs);
    double best = problem.best_known;
    for (const std::vector<double>& found : costs) best = std::fmin(best, std::ranges::min(found));
    std::array<double, contenders> gaps{};
    for (std::size_t c = 0; c < contenders; ++c) {
      for (const double cost : costs.at(c))
        gaps.at(c) += all_gaps.at(c).emplace_back(100 * (cost - best) / std::abs(best)) / seeds;
    }
    rows.push_back({problem.name, gaps[guided], gaps[without_trails], gaps[annealer],
                    gaps[annealer_in_that_time], pace});
    worst_at_evaluations = std::max(worst_at_evaluations, gaps[guided] - gaps[annealer]);
    worst_at_time = std::max(worst_at_time, gaps[guided] - gaps[annealer_in_that_time]);
  }
  sheet.table("% above the best known, after 100,000 evaluations",
              {"problem", "lasius", "no trails", "annealer", "in equal time", "its moves a walk"},
              rows);
  const std::vector<Standing> standings = compare({all_gaps[guided], all_gaps[without_trails]});
  show_targets(sheet,
               {at_most("points behind at equal evaluations, worst", worst_at_evaluations, 0),
                at_most("points behind in equal time, worst", worst_at_time, 0.5),
                below("mean rank against no trails", standings[0].mean_rank, 1.5),
                below("Wilcoxon's p for that", standings[0].p_values[1], 0.05),
                at_most("ns for a step among 10 choices", nanoseconds_a_step(), 20),
                at_most("MB for a sparse graph of 5,000 nodes", megabytes_of_sparse_graph(), 50)});
}

}  // namespace lasius::bench
