#pragma once

#include <string>
#include <vector>

#include "core/random.hpp"
#include "lasius/lasius.hpp"

// Problems of any size, which need no file.
namespace lasius::bench {

/// Two classes, split by a curve in the first inputs.
inline Dataset made_up_table(std::size_t rows, std::size_t inputs) {
  detail::Random random(1);
  std::vector<Column> columns;
  for (std::size_t j = 0; j < inputs; ++j) {
    columns.push_back({.name = std::to_string(j + 1), .values = std::vector<double>(rows)});
    for (double& cell : columns.back().values) cell = random.uniform();
  }
  Column target{.name = "y", .type = ColumnType::categorical, .labels = {"no", "yes"}};
  for (std::size_t row = 0; row < rows; ++row) {
    target.values.push_back(columns[0].values[row] * columns[1].values[row] > 0.2 ? 1 : 0);
  }
  columns.push_back(std::move(target));
  return Dataset(std::move(columns), {.target = "y"});
}

/// Scattered over a square.
inline Tsp made_up_cities(std::size_t count) {
  detail::Random random(1);
  Tsp problem;
  while (problem.points.size() < count)
    problem.points.push_back({random.uniform(), random.uniform(), 0});
  return problem;
}

inline Qap made_up_assignment(std::size_t size) {
  constexpr std::size_t largest_entry = 100;
  detail::Random random(1);
  Qap problem{.size = size};
  while (problem.flows.size() < size * size) {
    problem.flows.push_back(static_cast<double>(random.below(largest_entry)));
    problem.distances.push_back(static_cast<double>(random.below(largest_entry)));
  }
  return problem;
}

/// Each basket has each item with the probability 1/2.
inline Baskets made_up_baskets(std::size_t count, int items) {
  detail::Random random(1);
  Baskets baskets{.contents = std::vector<std::vector<int>>(count)};
  for (int item = 0; item < items; ++item) {
    baskets.names.push_back(std::to_string(item));
    for (std::vector<int>& basket : baskets.contents) {
      if (random.below(2) == 0) basket.push_back(item);
    }
  }
  return baskets;
}

}  // namespace lasius::bench
