#include "tsp/local_search/segment_tour.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>

namespace lasius::detail {
namespace {

// Cuts, in the tour's order, leave pieces. Cut i has the loose ends 2i and 2i + 1. Piece i runs
// from end 2i - 1 to end 2i, and the rest of the tour from the last end round to end 0.

int node_at_end(std::span<const TourCut> cuts, std::size_t end) {
  return end % 2 == 0 ? cuts[end / 2].from : cuts[end / 2].to;
}

/// For each loose end, the one that an added edge joins it to.
std::vector<std::size_t> mates_of_ends(std::span<const TourCut> cuts,
                                       std::span<const TourEdge> added) {
  std::vector<std::pair<int, std::size_t>> ends(2 * cuts.size());
  for (std::size_t end = 0; end < ends.size(); ++end) ends[end] = {node_at_end(cuts, end), end};
  std::ranges::sort(ends);
  constexpr std::size_t unjoined = SIZE_MAX;
  std::vector<std::size_t> mates(ends.size(), unjoined);
  // A piece of one node has both of its ends there.
  const auto free_end_at = [&](int node) {
    const auto found = std::ranges::lower_bound(ends, std::pair(node, std::size_t{0}));
    return mates[found->second] == unjoined ? found->second : std::next(found)->second;
  };
  for (const auto& [low, high] : added) {
    const std::size_t one = free_end_at(low);
    const std::size_t other = free_end_at(high);
    mates[one] = other;
    mates[other] = one;
  }
  return mates;
}

/// Rank r becomes offset + sign x r.
struct RankMap {
  int offset = 0;
  int sign = 1;
};

/// The map of each piece. Before the first cut and after the last, ranks stay. Empty if the
/// pieces make more than one cycle.
std::vector<RankMap> ranks_of_pieces(std::span<const TourCut> cuts,
                                     std::span<const std::size_t> mates) {
  std::vector<RankMap> maps(cuts.size() + 1);
  int next_rank = cuts.front().rank + 1;
  for (std::size_t entrance = mates.front(); entrance != mates.size() - 1;) {
    const std::size_t piece = (entrance + 1) / 2;
    const int low = cuts[piece - 1].rank + 1;
    const int high = cuts[piece].rank;
    const bool is_forward = entrance % 2 == 1;
    maps[piece] = is_forward ? RankMap{next_rank - low, 1} : RankMap{next_rank + high, -1};
    next_rank += high - low + 1;
    entrance = mates[is_forward ? entrance + 1 : entrance - 1];
  }
  if (next_rank <= cuts.back().rank) maps.clear();
  return maps;
}

}  // namespace

void SegmentTour::begin(const Tour& base) {
  base_ = &base;
  const Segment whole{.first = 0,
                      .last = base.size() - 1,
                      .offset = 0,
                      .sign = 1,
                      .before = base.order.back(),
                      .after = base.order.front()};
  segments_.assign(1, whole);
}

/// Makes a segment end between two adjacent nodes.
void SegmentTour::cut(int a, int b) {
  const auto [low, high] = std::minmax(base_->positions[a], base_->positions[b]);
  const std::size_t index = segment_at(low);
  const bool already_cut = high != low + 1 || segments_[index].last == low;
  if (already_cut) return;
  Segment upper = segments_[index];
  upper.first = high;
  upper.before = base_->order[low];
  segments_[index].last = low;
  segments_[index].after = base_->order[high];
  segments_.insert(segments_.begin() + static_cast<std::ptrdiff_t>(index) + 1, upper);
}

/// No segment may lie partly within the ranks.
void SegmentTour::reverse_ranks(int low, int high) {
  for (Segment& segment : segments_) {
    const int rank = segment.offset + segment.sign * segment.first;
    const bool inside = static_cast<unsigned>(rank - low) <= static_cast<unsigned>(high - low);
    // Inside, each rank r becomes low + high - r. A mask of all bits or none saves a branch.
    const int mask = -static_cast<int>(inside);
    segment.offset += mask & (low + high - 2 * segment.offset);
    segment.sign -= mask & (2 * segment.sign);
  }
}

/// Gives the end of a segment the neighbour `to` in place of `from`.
void SegmentTour::relink(int node, int from, int to) {
  const int at = base_->positions[node];
  Segment& segment = segments_[segment_at(at)];
  int& neighbour = at == segment.first && segment.before == from ? segment.before : segment.after;
  neighbour = to;
}

void SegmentTour::apply(const Exchange& move) {
  if (move.b == move.c || move.a == move.d) return;  // The same two edges would come back.
  const bool runs_forward = locate(move.a).next == move.b;
  const auto [a, b, c, d] = runs_forward ? move : Exchange{move.b, move.a, move.d, move.c};
  cut(a, b);
  cut(c, d);
  // Reversing b to c, or d to a, gives the same tour; one of them does not pass the ranks' end.
  const int rank_of_b = locate(b).rank;
  const int rank_of_c = locate(c).rank;
  const bool wraps = rank_of_b > rank_of_c;
  reverse_ranks(wraps ? rank_of_c + 1 : rank_of_b, wraps ? rank_of_b - 1 : rank_of_c);
  relink(a, b, c);
  relink(b, a, d);
  relink(c, d, a);
  relink(d, c, b);
}

bool SegmentTour::try_apply(const TourChange& change) {
  if (change.empty()) return true;
  std::vector<TourCut> cuts;
  cuts.reserve(change.removed.size());
  for (const auto& [low, high] : change.removed) {
    const Location at = locate(low);
    if (at.next != high && at.previous != high) return false;
    cuts.push_back(at.next == high ? TourCut{at.rank, low, high}
                                   : TourCut{locate(high).rank, high, low});
  }
  std::ranges::sort(cuts, {}, &TourCut::rank);
  const std::vector<std::size_t> mates = mates_of_ends(cuts, change.added);
  const std::vector<RankMap> maps = ranks_of_pieces(cuts, mates);
  if (maps.empty()) return false;

  for (const TourCut& at : cuts) cut(at.from, at.to);
  for (Segment& segment : segments_) {
    const int rank = segment.offset + segment.sign * segment.first;
    const auto next_cut = std::ranges::lower_bound(cuts, rank, {}, &TourCut::rank);
    const RankMap& map = maps[static_cast<std::size_t>(next_cut - cuts.begin())];
    segment.offset = map.offset + map.sign * segment.offset;
    segment.sign *= map.sign;
  }
  for (std::size_t end = 0; end < mates.size(); ++end)
    relink(node_at_end(cuts, end), node_at_end(cuts, end ^ 1U), node_at_end(cuts, mates[end]));
  return true;
}

std::vector<int> SegmentTour::order() const {
  std::vector<int> nodes(base_->order.size());
  for (const Segment& segment : segments_) {
    const auto from = base_->order.begin();
    if (segment.sign > 0) {
      std::copy(from + segment.first, from + segment.last + 1,
                nodes.begin() + (segment.offset + segment.first));
    } else {
      std::reverse_copy(from + segment.first, from + segment.last + 1,
                        nodes.begin() + (segment.offset - segment.last));
    }
  }
  return nodes;
}

}  // namespace lasius::detail
