#include "peers/optimisers.hpp"

#include <algorithm>
#include <cmath>
#include <nlopt.hpp>
#include <pagmo/algorithms/cmaes.hpp>
#include <pagmo/algorithms/gaco.hpp>
#include <pagmo/algorithms/sade.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problem.hpp>
#include <pagmo/problems/cec2006.hpp>
#include <pagmo/problems/cec2014.hpp>

#include "core/random.hpp"

namespace lasius::bench {
namespace {

using pagmo::vector_double;

struct Refereed {
  Referee* referee = nullptr;
  std::size_t equalities = 0;
  std::size_t inequalities = 0;

  [[nodiscard]] vector_double fitness(const vector_double& x) const {
    const Evaluation found = (*referee)(x);
    vector_double numbers{found.value};
    numbers.insert(numbers.end(), found.equal_zero.begin(), found.equal_zero.end());
    numbers.insert(numbers.end(), found.at_most_zero.begin(), found.at_most_zero.end());
    return numbers;
  }
  [[nodiscard]] std::pair<vector_double, vector_double> get_bounds() const {
    return {referee->problem.lower, referee->problem.upper};
  }
  [[nodiscard]] std::size_t get_nec() const { return equalities; }
  [[nodiscard]] std::size_t get_nic() const { return inequalities; }
};

pagmo::population populate(Referee& referee, std::size_t size, unsigned seed) {
  const Evaluation shape = referee.problem.evaluate(referee.problem.upper);
  pagmo::problem problem(Refereed{&referee, shape.equal_zero.size(), shape.at_most_zero.size()});
  vector_double tolerances(problem.get_nc());
  std::fill_n(tolerances.begin(), problem.get_nec(), Referee::equality_tolerance);
  problem.set_c_tol(tolerances);
  return pagmo::population(problem, size, seed);
}

BoxProblem from_pagmo(const pagmo::problem& problem, double optimum) {
  const auto evaluate = [problem](std::span<const double> x) {
    const vector_double numbers = problem.fitness({x.begin(), x.end()});
    const auto middle = numbers.begin() + 1 + static_cast<std::ptrdiff_t>(problem.get_nec());
    return Evaluation{numbers.front(), {middle, numbers.end()}, {numbers.begin() + 1, middle}};
  };
  return {problem.get_lb(), problem.get_ub(), evaluate, optimum};
}

constexpr std::size_t small_budget = 2'000;
constexpr unsigned never = 1'000'000;

}  // namespace

Evaluation Referee::operator()(std::span<const double> x) {
  if (calls >= budget || error <= goal) throw Whistle{};
  ++calls;
  Evaluation found = problem.evaluate(x);
  if (std::ranges::all_of(found.at_most_zero, [](double excess) { return excess <= 0; }) &&
      std::ranges::all_of(found.equal_zero,
                          [](double miss) { return std::abs(miss) <= equality_tolerance; })) {
    error = std::min(error, found.value - problem.optimum);
  }
  return found;
}

Optimiser gaco(bool late_threshold) {
  return [=](Referee& referee, unsigned seed) {
    const unsigned size = referee.budget <= small_budget ? 20 : 63;
    const auto generations = static_cast<unsigned>(referee.budget / size + 1);
    const unsigned threshold = late_threshold ? generations / 2 : 1;
    const double oracle =
        referee.problem.evaluate(referee.problem.upper).at_most_zero.empty() ? 0 : 1e9;
    for (;; seed += 1'000) {
      pagmo::gaco(generations, size, 1, oracle, 0, threshold, 7, never, never, 0, false, seed)
          .evolve(populate(referee, size, seed));
    }
  };
}

Optimiser sade() {
  return [](Referee& referee, unsigned seed) {
    const std::size_t size = referee.budget <= small_budget ? 15 : 50;
    for (;; seed += 1'000)
      pagmo::sade(never, 2, 1, 1e-12, 1e-12, false, seed).evolve(populate(referee, size, seed));
  };
}

Optimiser cmaes() {
  return [](Referee& referee, unsigned seed) {
    const std::size_t n = referee.problem.lower.size();
    for (auto size = static_cast<std::size_t>(4 + 3 * std::log(n));; size *= 2, seed += 1'000) {
      const auto generations =
          static_cast<unsigned>(100 + 150 * std::pow(n + 3, 2) / std::sqrt(size));
      pagmo::cmaes(generations, -1, -1, -1, -1, 0.3, 1e-11, 1e-11, false, true, seed)
          .evolve(populate(referee, size, seed));
    }
  };
}

BoxProblem cec2014(unsigned number, unsigned dimensions) {
  BoxProblem problem =
      from_pagmo(pagmo::problem(pagmo::cec2014(number, dimensions)), 100.0 * number);
  constexpr double margin = 20;  // between the optima and the published bounds
  detail::Random random(number);
  for (unsigned j = 0; j < dimensions; ++j) {
    const double shift = random.uniform(margin / 2, margin) * (random.uniform() < 0.5 ? -1 : 1);
    problem.lower[j] += shift;
    problem.upper[j] += shift;
  }
  return problem;
}

BoxProblem cec2006(unsigned number) {
  const pagmo::cec2006 problem(number);
  return from_pagmo(pagmo::problem(problem), problem.fitness(problem.best_known()).front());
}

std::size_t nlopt_lbfgs_calls(const SmoothFunction& function, std::size_t size, double reach,
                              unsigned seed) {
  struct Counted {
    const SmoothFunction& function;
    std::size_t calls = 0;
    bool solved = false;
  } counted{function};
  nlopt::opt solver(nlopt::LD_LBFGS, static_cast<unsigned>(size));
  solver.set_lower_bounds(-reach);
  solver.set_upper_bounds(reach);
  solver.set_stopval(1e-8);
  solver.set_min_objective(
      [](const vector_double& x, vector_double& gradient, void* data) {
        auto& own = *static_cast<Counted*>(data);
        const double value = own.function(x, gradient);
        if (!own.solved) ++own.calls;
        own.solved = own.solved || value <= 1e-8;
        return value;
      },
      &counted);
  for (detail::Random random(seed); !counted.solved && counted.calls < 10'000 * size;) {
    vector_double x(size);
    for (double& part : x) part = random.uniform(-reach, reach);
    try {
      solver.optimize(x);
    } catch (const std::runtime_error&) {
      continue;  // its line search failed
    }
  }
  return counted.calls;
}

std::string pagmo_version() { return PAGMO_VERSION; }

std::string nlopt_version() {
  return std::to_string(nlopt::version_major()) + '.' + std::to_string(nlopt::version_minor());
}

}  // namespace lasius::bench
