// The ACO metaheuristic (Dorigo and Stuetzle, "Ant Colony Optimization", 2004), which all
// combinatorial problems share. In each generation the ants construct solutions from the trails,
// and then the trails are updated from the solutions.
#include "graph/path_search.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "core/parallel.hpp"

namespace lasius::detail {
namespace {

/// On a cache line of its own, as threads write to neighbouring slots.
struct alignas(cache_line) AntSlot {
  AntSolution solution;
  bool evaluated = false;  ///< False if a limit was reached before its turn.
};

/// The fewest batches of ants that give each thread an equal number of batches.
std::size_t batch_count(const PathProblem& problem, std::size_t ants) {
  if (!problem.takes_batches) return ants;
  return std::min(ants, round_up(ceil_div(ants, largest_ant_batch), worker_count()));
}

/// With local updates the ants go in waves, and each wave sees the updates of those before it.
void construct_solutions(const PathProblem& problem, const GraphMethod& method,
                         const PheromoneUpdate& update, const StopRule& stop,
                         std::span<AntSlot> ants) {
  const bool has_local_update = method.local_evaporation > 0;
  const std::size_t wave_size = has_local_update ? std::min(method.wave, ants.size()) : ants.size();
  const std::size_t generation = stop.counts().batches;
  // An infinite estimate of the work asks for all threads, and 0 for this one alone.
  const double nanoseconds = problem.concurrent ? HUGE_VAL : 0;

  const auto construct_batch = [&](std::size_t begin, std::size_t end) {
    std::array<AntTask, largest_ant_batch> batch;
    std::size_t size = 0;
    for (std::size_t number = begin; number < end; ++number) {
      AntSlot& ant = ants[number];
      ant.solution.clear();
      ant.evaluated = stop.may_evaluate(number);
      if (!ant.evaluated) continue;
      batch[size++] = {.random = Random(stream_key(stop.options().seed, generation, number)),
                       .first = generation == 0 && number == 0,
                       .solution = &ant.solution};
    }
    if (size > 0) problem.construct(std::span(batch).first(size));
  };

  for (std::size_t first = 0; first < ants.size(); first += wave_size) {
    const std::span wave = ants.subspan(first, std::min(wave_size, ants.size() - first));
    const std::size_t batches = batch_count(problem, wave.size());
    parallel_for(batches, nanoseconds, [&](std::size_t batch) {
      construct_batch(first + batch * wave.size() / batches,
                      first + (batch + 1) * wave.size() / batches);
    });
    if (!has_local_update) continue;
    for (const AntSlot& ant : wave) update.apply_local(ant.solution.path);
  }
}

/// Lists the solutions that did not fail, by cost. Ties are in random order.
void rank_solutions(std::span<const AntSlot> ants, Random random,
                    std::vector<const AntSolution*>& ranked) {
  ranked.clear();
  for (const AntSlot& ant : ants) {
    if (!ant.solution.failed()) ranked.push_back(&ant.solution);
  }
  random.shuffle(ranked);
  std::ranges::stable_sort(ranked, std::less{}, &AntSolution::cost);
}

}  // namespace

RunOptions with_generations(RunOptions run, std::size_t generations) {
  if (!has_budget(run)) run.max_generations = generations;
  return run;
}

Result<Path> search_paths(const PathProblem& problem, const GraphMethod& method, StopRule& stop) {
  PheromoneUpdate update(method, problem.tables, problem.choices);
  std::vector<AntSlot> slots(method.ants);
  std::vector<const AntSolution*> ranked;
  AntSolution best;
  while (!stop.done()) {
    const std::span ants = std::span(slots).first(std::min(slots.size(), stop.allowance()));
    if (problem.prepare) problem.prepare();
    construct_solutions(problem, method, update, stop, ants);

    GenerationOutcome outcome;
    for (const AntSlot& ant : ants) {
      if (ant.evaluated) stop.count(1, ant.solution.failed() ? 1 : 0);
      if (!ant.solution.beats(best)) continue;
      best = ant.solution;
      outcome.improved = true;
    }

    rank_solutions(ants, Random(stream_key(stop.options().seed, stop.counts().batches)), ranked);
    update.apply_global(ranked);

    outcome.best_value = problem.true_cost && !best.failed() ? problem.true_cost(best) : best.cost;
    outcome.reached_goal = best.feasible && stop.options().stop_at >= outcome.best_value;
    stop.record(outcome);
  }
  Result<Path> result{.best = std::move(best.path),
                      .value = best.cost,
                      .feasible = best.feasible && !best.failed()};
  stop.describe(result);
  return result;
}

}  // namespace lasius::detail
