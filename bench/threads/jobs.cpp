#include "threads/jobs.hpp"

#include <cmath>
#include <numeric>

#include "support/made_up.hpp"

namespace lasius::bench {
namespace {

RunOptions generations(std::size_t count, std::size_t threads) {
  return {.threads = threads, .max_generations = count, .stall = 0};
}

/// A rough bowl that is as slow as a small simulation.
double slow_objective(std::span<const double> x) {
  constexpr int waves = 5'000;
  double sum = 0;
  for (const double value : x) {
    sum += value * value;
    for (int wave = 1; wave <= waves; ++wave) sum += std::sin(wave * value) / wave;
  }
  return sum;
}

double log_loss_of(const Dataset& data, const TrainOptions& options) {
  return train(data, options).validation.metrics.log_loss;
}

std::vector<Job> training_jobs() {
  const Dataset large = made_up_table(50'000, 20);
  const Dataset small = made_up_table(500, 20);
  const Dataset middling = made_up_table(2'000, 10);
  return {{"default training", "50,000 rows by 20 columns",
           [=](std::size_t threads) {
             return log_loss_of(large, {.solver = {.run = {.threads = threads}}});
           }},
          {"smaller training", "5,000 rows by 20 columns",
           [smaller = made_up_table(5'000, 20)](std::size_t threads) {
             return log_loss_of(smaller, {.solver = {.run = {.threads = threads}}});
           }},
          {"cross-validation", "2 times 10 folds of 500 rows",
           [=](std::size_t threads) {
             return cross_validate(small, {.solver = {.run = {.threads = threads}}}, {.repeats = 2})
                 .log_loss.mean;
           }},
          {"designs", "12 designs on 2,000 rows",
           [=](std::size_t threads) {
             return log_loss_of(middling, {.solver = {.run = {.threads = threads}}, .designs = 12});
           }},
          {"ACO_Rg training", "until it stalls, on 50,000 rows",
           [=](std::size_t threads) {
             return log_loss_of(large,
                                {.solver = {.method = AcoRg{}, .run = {.threads = threads}}});
           }},
          {"short ACO_Rg", "150 generations on 50,000 rows", [=](std::size_t threads) {
             return log_loss_of(large,
                                {.solver = {.method = AcoRg{}, .run = generations(150, threads)}});
           }}};
}

double minimise(std::size_t threads) {
  constexpr std::size_t variables = 10;
  const RunOptions run{.threads = threads, .concurrent_calls = true, .max_evaluations = 1'600};
  return minimize(slow_objective, Bounds(std::vector(variables, -5.0), std::vector(variables, 5.0)),
                  {.method = Hybrid{.ants = 64}, .run = run})
      .value;
}

/// By their weighted lateness.
double order_jobs(std::size_t threads) {
  constexpr int jobs = 30;
  const auto walk = [](Ant& ant) {
    std::vector<int> waiting(jobs);
    std::iota(waiting.begin(), waiting.end(), 0);
    int time = 0;
    double cost = 0;
    for (int place = 0; place < jobs; ++place) {
      const int job = ant.choose(place, waiting);
      std::erase(waiting, job);
      time += 1 + job * 7 % 11;
      cost += (1 + job % 5) * std::max(time - job * 13 % 100, 0);
    }
    return cost;
  };
  return minimize(
             walk, Graph{.states = jobs, .choices = jobs},
             {.run = {.threads = threads, .concurrent_calls = true, .max_evaluations = 1'000'000}})
      .value;
}

std::vector<Job> combinatorial_jobs() {
  const Tsp cities = made_up_cities(2'000);
  const Qap assignment = made_up_assignment(50);
  const Baskets baskets = made_up_baskets(100'000, 60);
  return {
      {"tours", "the default budget, on 2,000 cities",
       [=](std::size_t threads) { return minimize(cities, {.run = {.threads = threads}}).value; }},
      {"short tours", "5,000 solutions of the focused colony, on 2,000 cities",
       [=](std::size_t threads) {
         return minimize(cities, {.run = {.threads = threads, .max_evaluations = 5'000}}).value;
       }},
      {"MAX-MIN tours", "300 generations on 2,000 cities, without local search",
       [=](std::size_t threads) {
         return minimize(cities,
                         {GraphMethod::max_min(), TourSearch::none, generations(300, threads)})
             .value;
       }},
      {"assignments", "500 solutions for 50 items",
       [=](std::size_t threads) {
         return minimize(assignment, {.run = {.threads = threads, .max_evaluations = 500}}).value;
       }},
      {"walks", "a million walks that order 30 jobs", order_jobs},
      {"itemsets", "100,000 baskets of 60 items", [=](std::size_t threads) {
         const Mined mined = mine(baskets, {.min_support = 0.05, .threads = threads});
         return static_cast<double>(mined.itemsets.size());
       }}};
}

}  // namespace

std::vector<Job> scaling_jobs() {
  std::vector<Job> jobs = training_jobs();
  jobs.push_back({"minimising", "1,600 evaluations of a slow objective, with 64 ants", minimise});
  for (Job& job : combinatorial_jobs()) jobs.push_back(std::move(job));
  return jobs;
}

}  // namespace lasius::bench
