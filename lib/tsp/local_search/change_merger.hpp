#pragma once

#include "tsp/local_search/segment_tour.hpp"

namespace lasius::detail {

/// Applies to a tour the changes that several searches found for it side by side.
class ChangeMerger {
 public:
  /// `base` may lack some of the changes until `flush`.
  explicit ChangeMerger(Tour& base) : base_(&base) { changed_.begin(base); }

  /// Returns false if the change collides with earlier ones.
  bool merge(const TourChange& change) {
    if (!changed_.try_apply(change)) return false;
    if (changed_.fragmented()) flush();
    return true;
  }

  [[nodiscard]] const SegmentTour& tour() const { return changed_; }

  void flush() {
    base_->assign(changed_.order());
    changed_.begin(*base_);
  }

 private:
  Tour* base_;
  SegmentTour changed_;
};

}  // namespace lasius::detail
