// The multidimensional knapsack: knapsack FILE SECONDS [PROBLEM], in OR-Library's mknapcb format.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <lasius/lasius.hpp>
#include <numeric>

namespace {

using Numbers = std::vector<double>;

struct Knapsack {
  Numbers profits;
  std::vector<Numbers> needs;  // by item, then by resource
  Numbers capacities;

  [[nodiscard]] bool fits(int item, const Numbers& room) const {
    return std::ranges::equal(needs[item], room, std::less_equal{});
  }

  /// An item looks as good as its profit over its share of the room that is left.
  double operator()(lasius::Ant& ant) const {
    std::vector<int> open(profits.size());
    std::iota(open.begin(), open.end(), 0);
    Numbers room = capacities;
    Numbers looks;
    double profit = 0;
    while (std::erase_if(open, [&](int item) { return !fits(item, room); }), !open.empty()) {
      looks.clear();
      for (const int item : open) {
        const auto share = [](double need, double left) { return need / (left + 1); };
        looks.push_back(profits[item] / std::inner_product(needs[item].begin(), needs[item].end(),
                                                           room.begin(), 1e-9, std::plus{}, share));
      }
      const int item = ant.choose(0, open, looks);
      std::erase(open, item);
      std::ranges::transform(room, needs[item], room.begin(), std::minus{});
      profit += profits[item];
    }
    return -profit;
  }
};

std::istream& operator>>(std::istream& in, Knapsack& problem) {
  std::size_t items = 0;
  std::size_t resources = 0;
  double optimum = 0;
  in >> items >> resources >> optimum;
  problem = {Numbers(items), {items, Numbers(resources)}, Numbers(resources)};
  for (double& profit : problem.profits) in >> profit;
  for (std::size_t i = 0; i < items * resources; ++i) in >> problem.needs[i % items][i / items];
  for (double& capacity : problem.capacities) in >> capacity;
  return in;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  std::ifstream file(argv[1]);
  int problems = 0;
  Knapsack problem;
  file >> problems;
  for (int skipped = argc > 3 ? std::stoi(argv[3]) : 0; skipped >= 0; --skipped) file >> problem;
  if (!file) return 2;

  const auto result = lasius::minimize(
      problem, {.choices = problem.profits.size()},
      {.method = {.heuristic_power = 4},
       .run = {.concurrent_calls = true, .time_limit = lasius::Seconds(std::stod(argv[2]))}});

  Numbers room = problem.capacities;
  for (const lasius::Step& step : result.best) {
    if (!problem.fits(step.choice, room)) return 1;
    std::ranges::transform(room, problem.needs[step.choice], room.begin(), std::minus{});
  }
  std::cout << -result.value << " is the profit of the items";
  for (const lasius::Step& step : result.best) std::cout << ' ' << step.choice + 1;
  std::cout << '\n';
}
