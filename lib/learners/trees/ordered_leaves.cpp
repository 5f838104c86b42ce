#include "learners/trees/ordered_leaves.hpp"

#include <algorithm>
#include <vector>

namespace lasius::detail {
namespace {

/// Two leaves that differ in one cut, and the Lagrange multiplier of their order.
struct LeafOrder {
  std::size_t lesser;
  std::size_t greater;
  double multiplier = 0;
};

/// Level by level.
std::vector<LeafOrder> orders_of(const std::array<int, tree_depth>& directions) {
  std::vector<LeafOrder> orders;
  for (std::size_t level = 0; level < tree_depth; ++level) {
    const std::size_t bit = std::size_t{1} << level;
    for (std::size_t leaf = 0; directions.at(level) != 0 && leaf < tree_leaves; ++leaf) {
      if (((leaf & bit) == 0) == (directions.at(level) > 0)) orders.push_back({leaf, leaf ^ bit});
    }
  }
  return orders;
}

}  // namespace

LeafValues ordered_leaves(LeafValues values, const LeafValues& weights,
                          const std::array<int, tree_depth>& directions) {
  constexpr int sweeps = 12;
  std::vector<LeafOrder> orders = orders_of(directions);
  if (orders.empty()) return values;
  // Hildreth's method (1957) comes near.
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (auto& [lesser, greater, multiplier] : orders) {
      const double give = 1 / weights[lesser] + 1 / weights[greater];
      const double push = std::max((values[lesser] - values[greater]) / give, -multiplier);
      multiplier += push;
      values[lesser] -= push / weights[lesser];
      values[greater] += push / weights[greater];
    }
  }
  // The ordered values just above and just below those make it exact.
  LeafValues above = values;
  LeafValues below = values;
  for (const LeafOrder& order : orders) {
    above[order.greater] = std::max(above[order.greater], above[order.lesser]);
    below[order.lesser] = std::min(below[order.lesser], below[order.greater]);
  }
  for (std::size_t leaf = 0; leaf < tree_leaves; ++leaf)
    values[leaf] = (above[leaf] + below[leaf]) / 2;
  return values;
}

}  // namespace lasius::detail
