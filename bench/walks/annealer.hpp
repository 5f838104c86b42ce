#pragma once

#include <algorithm>
#include <cmath>

#include "walks/problem.hpp"

namespace lasius::bench {

/// The temperature falls geometrically.
struct Cooling {
  double first = 0;
  double last = 0;
};

/// The baseline. It scores each move with the problem's whole cost, as a walk does.
inline double anneal(const WalkProblem& problem, Cooling cooling, std::size_t moves,
                     std::uint64_t seed) {
  detail::Random random(seed);
  Numbers current = problem.first;
  Numbers moved;
  double cost = problem.cost(current);
  double best = cost;
  double temperature = cooling.first;
  const double factor = std::pow(cooling.last / cooling.first, 1 / static_cast<double>(moves));
  for (std::size_t move = 1; move < moves; ++move, temperature *= factor) {
    moved = current;
    problem.move(moved, random);
    const double new_cost = problem.cost(moved);
    if (new_cost > cost && random.uniform() >= std::exp((cost - new_cost) / temperature)) continue;
    current.swap(moved);
    cost = new_cost;
    best = std::min(best, cost);
  }
  return best;
}

/// The best of a grid, on seeds of its own.
inline Cooling tuned_cooling(const WalkProblem& problem, std::size_t moves) {
  constexpr std::uint64_t first_seed = 100;
  constexpr std::uint64_t seeds = 4;
  const double scale = std::abs(anneal(problem, {1e-9, 1e-9}, moves, first_seed));
  Cooling best;
  double least = HUGE_VAL;
  for (const double first : {3e-4, 1e-3, 2e-3, 4e-3, 8e-3, 2e-2}) {
    for (const double fall : {4, 16}) {
      const Cooling cooling{first * scale, first * scale / fall};
      double sum = 0;
      for (std::uint64_t seed = 0; seed < seeds; ++seed)
        sum += anneal(problem, cooling, moves, first_seed + seed);
      if (sum >= least) continue;
      least = sum;
      best = cooling;
    }
  }
  return best;
}

}  // namespace lasius::bench
