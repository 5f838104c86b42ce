// The tour is cut into regions, each with a queue of its active nodes. In a round, all regions
// search the same tour from their next few nodes. Their changes are then merged, and activate the
// nodes that they touch. So a change that collides with an earlier one is looked for again.
#include "tsp/local_search/regions.hpp"

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include "core/parallel.hpp"
#include "tsp/local_search/change_merger.hpp"

namespace lasius::detail {
namespace {

constexpr std::size_t fewest_nodes_a_region = 256;
constexpr std::size_t most_regions = 64;
/// In longer rounds more changes collide, which costs time and leaves a longer tour.
constexpr std::size_t nodes_a_round = 6;

struct alignas(cache_line) Region {
  [[nodiscard]] std::size_t next_nodes() const { return std::min(active.size(), nodes_a_round); }

  std::deque<int> active;
  std::vector<TourChange> changes;  ///< Of the latest round.
};

class RegionSearch {
 public:
  explicit RegionSearch(Tour& tour)
      : tour_(tour),
        regions_(
            std::clamp<std::size_t>(tour.order.size() / fewest_nodes_a_region, 1, most_regions)),
        homes_(tour.order.size()),
        is_active_(tour.order.size()) {
    std::size_t position = 0;
    for (const int node : tour.order) {
      homes_[node] = &regions_[position++ * regions_.size() / tour.order.size()];
      activate(node);
    }
  }

  void run(std::span<LinKernighan> searches, const StopRule& stop) {
    constexpr double nanoseconds_a_node = 5'000;
    ChangeMerger merger(tour_);
    while (next_nodes() > 0 && !stop.interrupted()) {
      const double nanoseconds = nanoseconds_a_node * static_cast<double>(next_nodes());
      parallel_for(regions_.size(), nanoseconds, [&](std::size_t region) {
        visit(regions_[region], merger.tour(), searches[worker_index()]);
      });
      for (Region& region : regions_) deactivate_visited(region);
      for (const Region& region : regions_) merge(region, merger);
    }
    merger.flush();
  }

 private:
  [[nodiscard]] std::size_t next_nodes() const {
    std::size_t count = 0;
    for (const Region& region : regions_) count += region.next_nodes();
    return count;
  }

  static void visit(Region& region, const SegmentTour& tour, LinKernighan& search) {
    region.changes.clear();
    search.begin(tour);
    for (std::size_t i = 0; i < region.next_nodes(); ++i) {
      const std::span<const Exchange> chain = search.improve_at(region.active[i]);
      if (!chain.empty()) region.changes.push_back(net_change(chain));
    }
  }

  void activate(int node) {
    if (std::exchange(is_active_[node], 1) == 0) homes_[node]->active.push_back(node);
  }

  void deactivate_visited(Region& region) {
    for (std::size_t left = region.next_nodes(); left > 0; --left) {
      is_active_[region.active.front()] = 0;
      region.active.pop_front();
    }
  }

  void merge(const Region& region, ChangeMerger& merger) {
    for (const TourChange& change : region.changes) {
      merger.merge(change);
      for (const auto& [low, high] : change.removed) {
        activate(low);
        activate(high);
      }
    }
  }

  Tour& tour_;
  std::vector<Region> regions_;
  IntIndexed<Region*> homes_;
  IntIndexed<char> is_active_;
};

}  // namespace

void improve_by_regions(Tour& tour, std::span<LinKernighan> searches, const StopRule& stop) {
  RegionSearch(tour).run(searches, stop);
}

}  // namespace lasius::detail
