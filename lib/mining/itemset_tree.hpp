#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace lasius::detail {

/// A frequent itemset: its parent's items, and one more that is above them.
struct ItemsetNode {
  int item;
  std::uint32_t count;            ///< Its support, in baskets.
  std::uint32_t parent;           ///< An index into the level before.
  std::uint32_t first_child = 0;  ///< The children are a range of the next level.
  std::uint32_t end_child = 0;
};

/// The frequent itemsets as a prefix tree. Level k has those of k items, in order; level 0 is the
/// empty set.
struct ItemsetTree {
  std::vector<std::vector<ItemsetNode>> levels;

  [[nodiscard]] std::span<const ItemsetNode> children(std::size_t level,
                                                      const ItemsetNode& node) const {
    return std::span(levels[level + 1])
        .subspan(node.first_child, node.end_child - node.first_child);
  }

  /// For an ascending set that is frequent, without the item at `skipped`.
  [[nodiscard]] const ItemsetNode& find(std::span<const int> items,
                                        std::size_t skipped = SIZE_MAX) const {
    const ItemsetNode* node = levels.front().data();
    std::size_t level = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (i == skipped) continue;
      node = &*std::ranges::lower_bound(children(level, *node), items[i], {}, &ItemsetNode::item);
      ++level;
    }
    return *node;
  }

  /// Writes the items of the set at `index` in a level, ascending.
  void items_of(std::size_t level, std::size_t index, std::vector<int>& items) const {
    items.resize(level);
    for (; level > 0; --level) {
      const ItemsetNode& node = levels[level][index];
      items[level - 1] = node.item;
      index = node.parent;
    }
  }
};

}  // namespace lasius::detail
