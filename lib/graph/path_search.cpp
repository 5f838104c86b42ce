// The ACO metaheuristic (Dorigo and Stuetzle, "Ant Colony Optimization", 2004), which all
// combinatorial problems share. In each generation the ants construct solutions from the trails,
// and then the trails are updated from the solutions.
//
// With a lag, two generations set out together, as one round, and their deposits are laid while the
// next round walks. So the update is off the critical path, and ants miss the last two or three.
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

class PathSearch {
 public:
  PathSearch(const PathProblem& problem, const GraphMethod& method, StopRule& stop)
      : problem_(problem),
        method_(method),
        stop_(stop),
        update_(method, problem.tables, problem.choices) {}

  Result<Path> run() && {
    while (!stop_.done()) {
      round_.first_generation = stop_.counts().batches;
      round_.ants.resize(std::min(generations_a_round() * method_.ants, stop_.allowance()));
      if (problem_.prepare) problem_.prepare();
      construct_solutions();
      if (!problem_.lags) lay_trails(round_);
      for (std::size_t g = 0; g < generations_in(round_); ++g) {
        // Ants count even if an earlier generation of their round has ended the search.
        const GenerationOutcome outcome = take_best(ants_of(round_, g));
        if (!stop_.done()) stop_.record(outcome);
      }
      if (problem_.lags) std::swap(round_, earlier_round_);
    }
    Result<Path> result{.best = std::move(best_.path),
                        .value = best_.cost,
                        .feasible = best_.feasible && !best_.failed()};
    stop_.describe(result);
    return result;
  }

 private:
  /// The generations that read the same trails.
  struct Round {
    std::size_t first_generation = 0;
    std::vector<AntSlot> ants;
  };

  [[nodiscard]] std::size_t generations_a_round() const {
    const bool is_last = stop_.options().max_generations == stop_.counts().batches;
    return problem_.lags && !is_last ? 2 : 1;
  }

  [[nodiscard]] std::size_t generations_in(const Round& round) const {
    return ceil_div(round.ants.size(), method_.ants);
  }

  [[nodiscard]] std::span<const AntSlot> ants_of(const Round& round, std::size_t g) const {
    const std::span rest = std::span(round.ants).subspan(g * method_.ants);
    return rest.first(std::min(rest.size(), method_.ants));
  }

  /// With local updates the ants go in waves, and each wave sees the updates of those before it.
  void construct_solutions() {
    const std::size_t ants = round_.ants.size();
    if (method_.local_evaporation == 0) return construct_wave(0, ants);
    for (std::size_t first = 0; first < ants; first += method_.wave) {
      const std::size_t size = std::min(method_.wave, ants - first);
      construct_wave(first, size);
      for (const AntSlot& ant : std::span(round_.ants).subspan(first, size))
        update_.apply_local(ant.solution.path);
    }
  }

  void construct_wave(std::size_t first, std::size_t size) {
    // An infinite estimate of the work asks for all threads, and 0 for this one alone.
    const double nanoseconds = problem_.concurrent ? HUGE_VAL : 0;
    const std::size_t batches = batch_count(problem_, size);
    const std::size_t updates = problem_.lags ? 1 : 0;
    parallel_for(updates + batches, nanoseconds, [&](std::size_t task) {
      if (task < updates) return lay_trails(earlier_round_);
      const std::size_t batch = task - updates;
      construct_batch(first + batch * size / batches, first + (batch + 1) * size / batches);
    });
  }

  void construct_batch(std::size_t begin, std::size_t end) {
    std::array<AntTask, largest_ant_batch> batch;
    std::size_t size = 0;
    for (std::size_t place = begin; place < end; ++place) {
      AntSlot& ant = round_.ants[place];
      ant.solution.clear();
      ant.evaluated = stop_.may_evaluate(place);
      if (!ant.evaluated) continue;
      const std::size_t generation = round_.first_generation + place / method_.ants;
      const std::size_t number = place % method_.ants;
      batch[size++] = {.random = Random(stream_key(stop_.options().seed, generation, number)),
                       .first = generation == 0 && number == 0,
                       .solution = &ant.solution};
    }
    if (size > 0) problem_.construct(std::span(batch).first(size));
  }

  void lay_trails(const Round& round) {
    for (std::size_t g = 0; g < generations_in(round); ++g) {
      const std::size_t generation = round.first_generation + g;
      // Ants that set out before a reset would lead the colony straight back.
      if (generation < first_since_reset_) continue;
      rank_solutions(ants_of(round, g), Random(stream_key(stop_.options().seed, generation)),
                     ranked_);
      update_.apply_global(ranked_);
      if (update_.was_reset())
        first_since_reset_ = round_.first_generation + generations_in(round_);
    }
  }

  GenerationOutcome take_best(std::span<const AntSlot> ants) {
    GenerationOutcome outcome;
    for (const AntSlot& ant : ants) {
      if (ant.evaluated) stop_.count(1, ant.solution.failed() ? 1 : 0);
      if (!ant.solution.beats(best_)) continue;
      best_ = ant.solution;
      outcome.improved = true;
    }
    if (outcome.improved) best_value_ = problem_.true_cost ? problem_.true_cost(best_) : best_.cost;
    outcome.best_value = best_value_;
    outcome.reached_goal = best_.feasible && stop_.options().stop_at >= outcome.best_value;
    return outcome;
  }

  const PathProblem& problem_;
  const GraphMethod& method_;
  StopRule& stop_;
  PheromoneUpdate update_;
  Round round_;
  Round earlier_round_;                ///< With a lag, its deposits are yet to be laid.
  std::size_t first_since_reset_ = 0;  ///< The first generation that reads the reset trails.
  std::vector<const AntSolution*> ranked_;
  AntSolution best_;
  double best_value_ = best_.cost;
};

}  // namespace

RunOptions with_generations(RunOptions run, std::size_t generations) {
  if (!has_budget(run)) run.max_generations = generations;
  return run;
}

bool tolerates_lag(const GraphMethod& method) {
  constexpr double slow_evaporation = 0.02;
  const bool has_limits = method.floor != 0.0;
  return has_limits && method.evaporation <= slow_evaporation && method.local_evaporation == 0;
}

Result<Path> search_paths(const PathProblem& problem, const GraphMethod& method, StopRule& stop) {
  return PathSearch(problem, method, stop).run();
}

}  // namespace lasius::detail
