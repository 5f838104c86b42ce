#pragma once

#include <cstddef>
#include <vector>

#include "tsp/local_search/tour.hpp"
#include "tsp/local_search/tour_change.hpp"

namespace lasius::detail {

/// An edge that is to be removed, in the tour's direction.
struct TourCut {
  int rank;  ///< Of `from`.
  int from;
  int to;

  bool operator==(const TourCut&) const = default;
};

/// A changed tour, held as segments of an array that stays as it is. An exchange costs time in the
/// number of segments, not of nodes, and many ants can work on one array with nothing to copy or
/// undo. A node's position is its index in the array, and its rank is its index along the changed
/// tour.
class SegmentTour {
 public:
  struct Location {
    int rank;
    int next;
    int previous;
  };

  /// `base` must outlive this, and stay unchanged while it is used.
  void begin(const Tour& base);

  [[nodiscard]] Location locate(int node) const {
    const int at = base_->positions[node];
    const Segment& segment = segments_[segment_at(at)];
    const int below = at == segment.first ? segment.before : base_->order[at - 1];
    const int above = at == segment.last ? segment.after : base_->order[at + 1];
    const bool forward = segment.sign > 0;
    return {segment.offset + segment.sign * at, forward ? above : below, forward ? below : above};
  }

  void apply(const Exchange& move);
  /// Changes nothing and returns false if an edge to remove is gone, or subtours would be left.
  [[nodiscard]] bool try_apply(const TourChange& change);

  [[nodiscard]] int size() const { return base_->size(); }
  /// Whether the tour has so many segments that rebuilding the array would pay.
  [[nodiscard]] bool fragmented() const {
    // Each exchange visits every segment and a new array every node, so the two balance at a number
    // of segments that grows with the square root of the nodes.
    constexpr std::size_t always_cheap = 30;
    return segments_.size() * segments_.size() >
           always_cheap * always_cheap + base_->order.size() / 4;
  }
  [[nodiscard]] std::vector<int> order() const;

 private:
  /// The array from `first` to `last`. The node at position p has the rank offset + sign x p.
  struct Segment {
    int first, last;
    int offset, sign;
    int before, after;  ///< The nodes beyond its two ends.
  };

  /// A binary search without branches.
  [[nodiscard]] std::size_t segment_at(int position) const {
    const Segment* low = segments_.data();
    for (std::size_t count = segments_.size(); count > 1; count -= count / 2) {
      low += low[count / 2].first <= position ? count / 2 : 0;
    }
    return static_cast<std::size_t>(low - segments_.data());
  }

  void cut(int a, int b);
  void reverse_ranks(int low, int high);
  void relink(int node, int from, int to);

  const Tour* base_ = nullptr;
  std::vector<Segment> segments_;  ///< In the array's order.
};

}  // namespace lasius::detail
