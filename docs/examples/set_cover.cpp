// Weighted set covering: set_cover FILE SECONDS, in OR-Library's scp format.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <lasius/lasius.hpp>
#include <numeric>

namespace {

struct Cover {
  std::vector<double> costs;
  std::vector<std::vector<int>> columns_of;  // those that cover each row
  std::vector<std::vector<int>> rows_of;     // those that each column covers

  /// For each bare row, the ant takes a column that covers many bare rows for its cost.
  double operator()(lasius::Ant& ant) const {
    std::vector<int> layers(columns_of.size());
    std::vector<int> bare(columns_of.size());
    std::iota(bare.begin(), bare.end(), 0);
    std::vector<double> looks;
    std::vector<int> taken;
    while (!bare.empty()) {
      const std::vector<int>& columns = columns_of[bare[ant.random(bare.size())]];
      looks.clear();
      for (const int column : columns) {
        const auto gained =
            std::ranges::count(rows_of[column], 0, [&](int row) { return layers[row]; });
        looks.push_back(static_cast<double>(gained) / costs[column]);
      }
      taken.push_back(ant.choose(0, columns, looks));
      for (const int row : rows_of[taken.back()]) ++layers[row];
      std::erase_if(bare, [&](int row) { return layers[row] > 0; });
    }

    // Local search: drop the columns that others have made needless, the dearest first.
    std::ranges::stable_sort(taken, std::greater{}, [&](int column) { return costs[column]; });
    lasius::Path kept;
    double cost = 0;
    for (const int column : taken) {
      if (std::ranges::all_of(rows_of[column], [&](int row) { return layers[row] > 1; })) {
        for (const int row : rows_of[column]) --layers[row];
      } else {
        kept.push_back({0, column});
        cost += costs[column];
      }
    }
    ant.replace(kept);
    return cost;
  }
};

std::istream& operator>>(std::istream& in, Cover& problem) {
  std::size_t rows = 0;
  std::size_t columns = 0;
  in >> rows >> columns;
  problem.costs.resize(columns);
  problem.columns_of.resize(rows);
  problem.rows_of.resize(columns);
  for (double& cost : problem.costs) in >> cost;
  for (int row = 0, count = 0; row < std::ssize(problem.columns_of) && in >> count; ++row) {
    for (int column = 0; count-- > 0 && in >> column;) {
      problem.columns_of[row].push_back(column - 1);
      problem.rows_of.at(column - 1).push_back(row);
    }
  }
  return in;
}

}  // namespace

int main(int argc, char** argv) {
  Cover problem;
  if (argc < 3 || !(std::ifstream(argv[1]) >> problem)) return 2;
  const auto result = lasius::minimize(
      problem, {.choices = problem.costs.size()},
      {.method = {.heuristic_power = 3},
       .run = {.concurrent_calls = true, .time_limit = lasius::Seconds(std::stod(argv[2]))}});

  for (const std::vector<int>& columns : problem.columns_of) {
    if (std::ranges::find_first_of(result.best, columns, {}, &lasius::Step::choice) ==
        result.best.end())
      return 1;
  }
  std::cout << result.value << " is the cost of the columns";
  for (const lasius::Step& step : result.best) std::cout << ' ' << step.choice + 1;
  std::cout << '\n';
}
