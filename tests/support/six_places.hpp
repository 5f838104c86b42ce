#pragma once

#include <vector>

#include "lasius/graph.hpp"

// The problem of tests/data/version3/checkpoint-walk.json.
namespace lasius::test {

inline const Graph six_places{.states = 6, .choices = 6};

/// Costs 20 at best, for the falling order.
inline double order_six(Ant& ant) {
  std::vector<int> left{0, 1, 2, 3, 4, 5};
  double cost = 0;
  for (int place = 0; place < 6; ++place) {
    const int item = ant.choose(place, left);
    std::erase(left, item);
    cost += place * item;
  }
  return cost;
}

}  // namespace lasius::test
