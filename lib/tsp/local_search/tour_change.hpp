#pragma once

#include <span>
#include <vector>

namespace lasius::detail {

/// A 2-opt move. It replaces the edges (a, b) and (c, d), which run the same way, by (a, c) and
/// (b, d).
struct Exchange {
  int a, b, c, d;
};

struct TourEdge {
  int low, high;  ///< Its nodes.

  auto operator<=>(const TourEdge&) const = default;
};

/// The net effect of some moves. It fits many tours that the moves themselves would not, since
/// those also need every edge that they took and gave back, and each in its direction.
struct TourChange {
  [[nodiscard]] bool empty() const { return removed.empty(); }

  std::vector<TourEdge> removed;
  std::vector<TourEdge> added;
};

TourChange net_change(std::span<const Exchange> moves);

}  // namespace lasius::detail
