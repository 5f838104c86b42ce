// Apriori (Agrawal and Srikant, "Fast algorithms for mining association rules", 1994).
//
// An itemset's support is the number of baskets that hold it, and it is frequent if that reaches a
// minimum. Every subset of a frequent set is frequent, so the sets L(k + 1) of k + 1 items follow
// from L(k) in three steps:
//
// 1. Join: two sets of L(k) that differ only in their last item make a candidate.
// 2. Prune: a candidate goes if any of its other subsets of k items is not in L(k).
// 3. Count: the candidates with enough support make L(k + 1).
//
// Supports are counted vertically, by intersecting a bitset of baskets for each item. In sparse
// data most pairs never occur, so pairs are then counted from the baskets themselves.
#include "mining/apriori.hpp"

#include <algorithm>
#include <utility>

#include "core/aligned.hpp"
#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "mining/result_limit.hpp"
#include "simd/dispatch.hpp"

namespace lasius::detail {
namespace {

using Bits = AlignedVector<std::uint32_t>;
using Level = std::vector<ItemsetNode>;

constexpr std::uint32_t baskets_a_word = 32;

class Apriori {
 public:
  Apriori(const Baskets& baskets, std::size_t min_count, const MiningOptions& options)
      : baskets_(baskets.contents),
        min_count_(min_count),
        limit_(options.max_results, "frequent itemsets", "support"),
        words_(round_up(ceil_div(baskets_.size(), baskets_a_word), widest_lanes)),
        tid_lists_(baskets.names.size()),
        bits_(tid_lists_.size()) {}

  ItemsetTree run(std::size_t max_length) && {
    count_items();
    while (!tree_.levels.back().empty() && tree_.levels.size() <= max_length) {
      const bool pairs_are_next = tree_.levels.size() == 2;
      if (pairs_are_next && is_sparse()) {
        add_level(&Apriori::count_pairs);
      } else {
        make_bitsets();
        add_level(&Apriori::count_candidates);
      }
    }
    return std::move(tree_);
  }

 private:
  void count_items() {
    for (std::uint32_t b = 0; b < baskets_.size(); ++b) {
      for (const int item : baskets_[b]) {
        std::vector<std::uint32_t>& tid_list = tid_lists_[item];
        if (tid_list.empty() || tid_list.back() != b) tid_list.push_back(b);
      }
    }
    Level items;
    for (int item = 0; item < std::ssize(tid_lists_); ++item) {
      if (tid_lists_[item].size() >= min_count_)
        items.push_back({item, static_cast<std::uint32_t>(tid_lists_[item].size()), 0});
    }
    limit_.add(items.size());
    const ItemsetNode empty_set{.item = -1,
                                .count = static_cast<std::uint32_t>(baskets_.size()),
                                .parent = 0,
                                .first_child = 0,
                                .end_child = static_cast<std::uint32_t>(items.size())};
    tree_.levels = {Level{empty_set}, items};
  }

  /// Whether going through the baskets costs less than a bitset for each pair.
  [[nodiscard]] bool is_sparse() const {
    // A step through a basket is a scattered write, while bitsets are read a vector at a time.
    constexpr double words_a_step = 32;
    double steps = 0;
    for (const auto& basket : baskets_) steps += static_cast<double>(basket.size() * basket.size());
    const auto items = static_cast<double>(tree_.levels[1].size());
    return steps < items * items * static_cast<double>(words_) / words_a_step;
  }

  /// For the items that are still in play.
  void make_bitsets() {
    if (std::exchange(has_bitsets_, true)) return;
    std::vector<bool> used(tid_lists_.size());
    std::vector<int> items;
    for (std::size_t index = 0; index < tree_.levels.back().size(); ++index) {
      tree_.items_of(tree_.levels.size() - 1, index, items);
      for (const int item : items) used[item] = true;
    }
    const auto bitsets = static_cast<double>(std::count(used.begin(), used.end(), true));
    const auto bytes_a_bitset = static_cast<double>(words_ * sizeof(std::uint32_t));
    require_memory(bytes_a_bitset * bitsets, "the bitsets, at this support,");
    parallel_for(used.size(), [&](std::size_t item) {
      if (!used[item]) return;
      bits_[item].resize(words_);
      for (const std::uint32_t basket : tid_lists_[item])
        bits_[item][basket / baskets_a_word] |= 1U << (basket % baskets_a_word);
    });
  }

  /// Adds a level. Each task extends a run of the last level's sets, so the order is fixed.
  void add_level(void (Apriori::*extend)(std::uint32_t, std::uint32_t, Level&)) {
    const std::size_t parents = tree_.levels.back().size();
    // Many tasks balance the load, while longer ones reuse more intersections.
    constexpr std::size_t most_tasks = 256;
    constexpr std::size_t fewest_sets_a_task = 16;
    const std::size_t sets_a_task = std::max(ceil_div(parents, most_tasks), fewest_sets_a_task);
    std::vector<Level> parts(ceil_div(parents, sets_a_task));
    parallel_for(parts.size(), [&](std::size_t task) {
      const auto begin = static_cast<std::uint32_t>(task * sets_a_task);
      const auto end = static_cast<std::uint32_t>(std::min(parents, (task + 1) * sets_a_task));
      (this->*extend)(begin, end, parts[task]);
    });

    Level level;
    for (const Level& part : parts) level.insert(level.end(), part.begin(), part.end());
    for (std::uint32_t child = 0; child < level.size(); ++child) {
      ItemsetNode& parent = tree_.levels.back()[level[child].parent];
      if (parent.end_child == 0) parent.first_child = child;
      parent.end_child = child + 1;
    }
    tree_.levels.push_back(std::move(level));
  }

  /// For each frequent item from `begin` to `end`, counts the others in the baskets that hold it.
  void count_pairs(std::uint32_t begin, std::uint32_t end, Level& found) {
    const Level& items = tree_.levels[1];
    struct Tally {
      std::uint32_t count = 0;
      std::size_t last_visit = 0;  ///< So that a repeat in a basket counts once.
    };
    std::vector<Tally> tallies(tid_lists_.size());
    std::size_t visit = 0;
    for (std::uint32_t first = begin; first < end; ++first) {
      for (const ItemsetNode& other : std::span(items).subspan(first))
        tallies[other.item].count = 0;
      for (const std::uint32_t basket : tid_lists_[items[first].item]) {
        ++visit;
        for (const int item : baskets_[basket]) {
          Tally& tally = tallies[item];
          tally.count += tally.last_visit != visit ? 1 : 0;
          tally.last_visit = visit;
        }
      }
      const std::size_t before = found.size();
      for (const ItemsetNode& other : std::span(items).subspan(first + 1)) {
        if (tallies[other.item].count >= min_count_)
          found.push_back({other.item, tallies[other.item].count, first});
      }
      limit_.add(found.size() - before);
    }
  }

  /// Steps 1 and 2: the items that make a candidate with the set at `index`, which has `items`.
  void list_candidates(std::uint32_t index, std::span<const int> items,
                       std::vector<int>& candidates) const {
    const std::size_t level = items.size();
    const Level& sets = tree_.levels[level];
    candidates.clear();
    const ItemsetNode& parent = tree_.levels[level - 1][sets[index].parent];
    for (std::uint32_t sibling = index + 1; sibling < parent.end_child; ++sibling)
      candidates.push_back(sets[sibling].item);
    for (std::size_t dropped = 0; dropped + 1 < level && !candidates.empty(); ++dropped) {
      const auto frequent = tree_.children(level - 1, tree_.find(items, dropped));
      std::erase_if(candidates, [&](int item) {
        return !std::ranges::binary_search(frequent, item, {}, &ItemsetNode::item);
      });
    }
  }

  /// Step 3, for the candidates that extend the last level's sets from `begin` to `end`.
  void count_candidates(std::uint32_t begin, std::uint32_t end, Level& found) {
    const std::size_t level = tree_.levels.size() - 1;
    const auto intersect = kernels().intersect;
    // Row k holds the baskets with the first k + 1 of `prefix_items`; neighbouring sets share most
    // rows.
    Bits prefixes(level * words_);
    std::vector<int> prefix_items;
    std::vector<int> items;
    std::vector<int> candidates;
    for (std::uint32_t index = begin; index < end; ++index) {
      tree_.items_of(level, index, items);
      list_candidates(index, items, candidates);
      if (candidates.empty()) continue;
      const auto shared =
          static_cast<std::size_t>(std::ranges::mismatch(items, prefix_items).in1 - items.begin());
      for (std::size_t k = shared; k < level; ++k) {
        const std::uint32_t* with_item = bits_[items[k]].data();
        const std::uint32_t* with_earlier = k == 0 ? with_item : &prefixes[(k - 1) * words_];
        intersect(with_earlier, with_item, words_, &prefixes[k * words_]);
      }
      prefix_items = items;
      const std::size_t before = found.size();
      for (const int item : candidates) {
        const std::size_t count =
            intersect(&prefixes[(level - 1) * words_], bits_[item].data(), words_, nullptr);
        if (count >= min_count_) found.push_back({item, static_cast<std::uint32_t>(count), index});
      }
      limit_.add(found.size() - before);
    }
  }

  const std::vector<std::vector<int>>& baskets_;
  std::size_t min_count_;
  ResultLimit limit_;
  std::size_t words_;                                  ///< The words in one bitset.
  std::vector<std::vector<std::uint32_t>> tid_lists_;  ///< The baskets with each item.
  std::vector<Bits> bits_;  ///< `tid_lists_` as bitsets, for the items that need them.
  bool has_bitsets_ = false;
  ItemsetTree tree_;
};

}  // namespace

ItemsetTree find_frequent(const Baskets& baskets, std::size_t min_count,
                          const MiningOptions& options) {
  return Apriori(baskets, min_count, options).run(options.max_length.value_or(SIZE_MAX));
}

}  // namespace lasius::detail
