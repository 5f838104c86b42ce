#include "learners/trees/tree_colony.hpp"

#include <algorithm>
#include <utility>

#include "core/parallel.hpp"

namespace lasius::detail {
namespace {

/// Of each ant. More would be a longer task, but would leave the trails behind.
constexpr std::size_t trees_a_generation = 4;

/// The ants have equally many, unless they were interrupted.
std::size_t fewest_trees(const std::deque<TreeAnt>& ants) {
  std::size_t fewest = ants.front().trees().size();
  for (const TreeAnt& ant : ants) fewest = std::min(fewest, ant.trees().size());
  return fewest;
}

}  // namespace

TreeColony::TreeColony(const BoostingTask& task, std::size_t ants,
                       FunctionRef<ExampleSplit(std::size_t)> split_of, std::uint64_t seed,
                       Designer designer)
    : task_(task), seed_(seed), designer_(designer), trails_(task.allowed) {
  for (std::size_t ant = 0; ant < ants; ++ant)
    ants_.emplace_back(task, split_of(ant), stream_key(seed, ant));
}

/// Calls body(ant, room) as tasks. There are only as many rooms as ants that work at once.
template <class Body>
void TreeColony::for_each_ant(std::deque<TreeAnt>& ants, const Body& body) {
  parallel_for(ants.size(), [&](std::size_t ant) {
    std::unique_ptr<TreeRoom> room;
    if (const std::scoped_lock lock(lending_); !free_rooms_.empty()) {
      room = std::move(free_rooms_.back());
      free_rooms_.pop_back();
    }
    if (!room) room = std::make_unique<TreeRoom>(task_);
    body(ants[ant], *room);
    const std::scoped_lock lock(lending_);
    free_rooms_.push_back(std::move(room));
  });
}

void TreeColony::add_trees(std::deque<TreeAnt>& ants, const StopRule& stop) {
  const auto draw = [&](std::span<const TreeCut> earlier, Random& random) {
    return trails_.draw(earlier, random);
  };
  for_each_ant(ants, [&](TreeAnt& ant, TreeRoom& room) {
    for (std::size_t n = 0; n < trees_a_generation && !stop.interrupted(); ++n)
      ant.add_tree(draw, room);
  });
}

void TreeColony::keep_trees(std::size_t count) {
  for_each_ant(ants_, [&](TreeAnt& ant, TreeRoom& room) { ant.keep_trees(count, room); });
  free_rooms_.clear();
}

void TreeColony::lay_pheromone() {
  for (std::size_t tree = gains_.size() - 1; tree < fewest_trees(ants_); ++tree) {
    double gain = gains_.back();
    for (const TreeAnt& ant : ants_) {
      gain += ant.trees()[tree].held_out_gain;
      trails_.credit(ant.trees()[tree]);
    }
    gains_.push_back(gain);
  }
  if (designer_ == Designer::ants) trails_.update();
}

bool TreeColony::has_levelled_off(double first_loss) const {
  constexpr std::size_t shortest_window = 20;
  constexpr std::size_t windows = 7;
  constexpr double least_gain = 3e-5;  // of one tree, as a share of the loss
  const std::size_t trees = gains_.size() - 1;
  const std::size_t window = std::max(shortest_window, trees / windows);
  if (trees <= window) return false;
  const double gain_a_tree = (gains_.back() - gains_[trees - window]) / static_cast<double>(window);
  return gain_a_tree <= least_gain * std::max(first_loss - gains_.back(), 0.0);
}

void TreeColony::boost(double first_loss, StopRule& stop) {
  stop.count(1, 0);
  stop.record({.improved = true, .best_value = first_loss});
  if (std::ranges::count(task_.allowed, 1) == 0) stop.finish(StopReason::converged);
  double best_gain = 0;
  while (!stop.done()) {
    add_trees(ants_, stop);
    lay_pheromone();
    const double gain = std::max(best_gain, gains_.back());
    stop.count(1, 0);
    stop.record(
        {.improved = gain > std::exchange(best_gain, gain), .best_value = first_loss - gain});
    if (has_levelled_off(first_loss) || gains_.size() > task_.plan.most_trees)
      stop.finish(StopReason::converged);
  }
  // The mean of the folds overfits later than each of them.
  constexpr double surplus = 1.15;
  const auto best = static_cast<double>(std::ranges::max_element(gains_) - gains_.begin());
  keep_trees(std::min(
      {static_cast<std::size_t>(surplus * best), task_.plan.most_trees, fewest_trees(ants_)}));
}

void TreeColony::refit(const ExampleSplit& all_rows, StopRule& stop) {
  const std::size_t trees = ants_.front().trees().size();
  std::deque<TreeAnt> fresh;
  while (fresh.size() < ants_.size())
    fresh.emplace_back(task_, all_rows, stream_key(seed_, ants_.size() + fresh.size()));
  while (fewest_trees(fresh) < trees) {
    stop.heed_interruption();
    if (stop.done()) return;
    add_trees(fresh, stop);
  }
  ants_ = std::move(fresh);
  keep_trees(trees);
}

Forest TreeColony::forest() const {
  Forest forest{.features = task_.binned.features, .width = task_.width};
  const float share = 1 / static_cast<float>(ants_.size());
  for (const TreeAnt& ant : ants_) {
    for (const Tree& tree : ant.trees()) {
      forest.cuts.insert(forest.cuts.end(), tree.cuts.begin(), tree.cuts.end());
      for (std::size_t leaf = 0; leaf < tree_leaves; ++leaf) {
        for (std::size_t unit = 0; unit < forest.width; ++unit)
          forest.leaves.push_back(share * tree.leaves[unit * tree_leaves + leaf]);
      }
    }
  }
  return forest;
}

}  // namespace lasius::detail
