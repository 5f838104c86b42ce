#include "tsp/local_search/lin_kernighan.hpp"

#include <algorithm>

namespace lasius::detail {
namespace {

/// The most 3-opt moves in a chain. Longer chains find a little more, but most fail and are undone.
constexpr int most_chained_moves = 25;

/// Reads the clock only now and then, since that takes as long as a short search at one node.
bool may_go_on(std::size_t nodes_done, const StopRule& stop) {
  constexpr std::size_t nodes_between_checks = 256;
  return (nodes_done + 1) % nodes_between_checks != 0 || !stop.interrupted();
}

}  // namespace

/// The search for one move that removes (t1, t2). Its functions return true once a move improves.
struct LinKernighan::MoveFinder {
  using Kind = Move::Kind;
  using Location = SegmentTour::Location;

  const LinKernighan& owner;
  int t1;
  int t2;
  Location at2 = owner.tour_.locate(t2);
  bool forward = at2.previous == t1;
  Move best{};

  /// The node's rank along the tour, counted from t2 in the direction away from t1.
  [[nodiscard]] Location locate(int node) const {
    const Location at = owner.tour_.locate(node);
    const int rank = forward ? at.rank - at2.rank : at2.rank - at.rank;
    return {.rank = rank < 0 ? rank + owner.tour_.size() : rank,
            .next = forward ? at.next : at.previous,
            .previous = forward ? at.previous : at.next};
  }

  [[nodiscard]] Length length(int a, int b) const { return owner.graph_->length(a, b); }

  [[nodiscard]] bool may_remove(int a, int b) const {
    return std::ranges::none_of(owner.added_, [&](const auto& edge) {
      return edge == std::pair(a, b) || edge == std::pair(b, a);
    });
  }

  /// Keeps a move that improves, or the best 3-opt move so far to extend the chain with.
  bool consider(Move move) {
    move.improves = move.open_gain > length(move.t6, t1);
    const bool promising = move.open_gain > best.open_gain && move.t5 != move.t6;
    if (move.improves ||
        (promising && may_remove(move.t5, move.t6) && may_remove(move.t3, move.t4)))
      best = move;
    return move.improves;
  }

  /// Tries each edge (t4, t5). If t4 comes before t3, the first two edges make a 2-opt move, and
  /// just one choice of t6 keeps a tour. If it comes after, t2 to t3 has become a subtour, which
  /// either edge at a t5 within it opens.
  bool try_third_edge(int t3, const Location& at3, bool t4_before_t3, Length gain) {
    const int t4 = t4_before_t3 ? at3.previous : at3.next;
    for (const CandidateEdge& edge : (*owner.candidates_)[t4]) {
      const Length remaining = gain - edge.length;
      if (remaining <= 0) break;  // The gain criterion; the later candidates are longer.
      const int t5 = edge.node;
      if (t5 == t3 || t5 == t1) continue;
      const auto try_t6 = [&](int t6, Kind kind) {
        return t6 != t4 && t6 != t1 && consider({kind, t3, t4, t5, t6, remaining + length(t5, t6)});
      };
      const Location at5 = locate(t5);
      const bool t5_before_t3 = at5.rank < at3.rank;
      if (t4_before_t3) {
        const int t6 = t5_before_t3 ? at5.next : at5.previous;
        if (try_t6(t6, Kind::two_opt_steps)) return true;
      } else if (t5_before_t3) {
        if (try_t6(at5.next, Kind::swap_segments)) return true;
        if (try_t6(at5.previous, Kind::reverse_segments)) return true;
      }
    }
    return false;
  }

  /// The first move that improves, or else the one to extend the chain with. `gain` includes (t1,
  /// t2).
  Move find(Length gain) {
    // In a directed graph every 2-opt move would need a barred edge.
    const bool three_opt = owner.search_ != TourSearch::two_opt || owner.graph_->directed();
    for (const auto& [added, t3] : (*owner.candidates_)[t2]) {
      const Length remaining = gain - added;
      if (remaining <= 0) break;  // The gain criterion.
      if (t3 == at2.next || t3 == at2.previous) continue;
      const Location at3 = locate(t3);
      const int t4 = at3.previous;
      const Length two_opt_gain = remaining + length(t3, t4);
      if (consider({Kind::two_opt_steps, t3, t4, t4, t4, two_opt_gain})) break;
      if (!three_opt) continue;
      if (try_third_edge(t3, at3, /*t4_before_t3=*/true, two_opt_gain)) break;
      if (at3.next == t1) continue;
      if (try_third_edge(t3, at3, /*t4_before_t3=*/false, remaining + length(t3, at3.next))) break;
    }
    return best;
  }
};

LinKernighan::LinKernighan(const TourGraph& graph, const CandidateLists& candidates,
                           TourSearch search)
    : graph_(&graph),
      candidates_(&candidates),
      search_(search),
      is_active_(static_cast<std::size_t>(graph.nodes())) {}

void LinKernighan::begin(const Tour& base) {
  tour_.begin(base);
  moves_.clear();
}

void LinKernighan::begin(const SegmentTour& base) {
  tour_ = base;
  moves_.clear();
}

void LinKernighan::activate(int node) {
  if (is_active_[node] != 0) return;
  is_active_[node] = 1;
  active_.push_back(node);
}

void LinKernighan::activate(const Exchange& move) {
  for (const int node : {move.a, move.b, move.c, move.d}) activate(node);
}

void LinKernighan::deactivate_all() {
  for (const int node : active_) is_active_[node] = 0;
  active_.clear();
}

void LinKernighan::perturb(const Exchange& move) {
  moves_.push_back(move);
  tour_.apply(move);
  activate(move);
}

/// Makes a move as a sequence of 2-opt moves.
void LinKernighan::apply(int t1, int t2, const Move& move) {
  const auto exchange = [&](int a, int b, int c, int d) {
    moves_.push_back({a, b, c, d});
    tour_.apply(moves_.back());
  };
  const auto [kind, t3, t4, t5, t6, open_gain, improves] = move;
  if (kind == Move::Kind::two_opt_steps) {
    exchange(t1, t2, t4, t3);
    if (t5 != t6) exchange(t1, t4, t6, t5);
  } else if (kind == Move::Kind::swap_segments) {
    exchange(t1, t2, t3, t4);
    exchange(t1, t3, t6, t5);
    exchange(t3, t5, t2, t4);
  } else {
    exchange(t1, t2, t6, t5);
    exchange(t2, t5, t3, t4);
  }
}

/// Returns whether the tour got shorter; if not, the tour is unchanged.
bool LinKernighan::try_chain(int t1, int t2) {
  const int max_depth = search_ == TourSearch::deep ? most_chained_moves : 1;
  const std::size_t earlier_moves = moves_.size();
  added_.clear();
  Length gain = graph_->length(t1, t2);
  for (int depth = 1;; ++depth) {
    const Move move = MoveFinder{*this, t1, t2}.find(gain);
    if (move.improves) {
      apply(t1, t2, move);
      return true;
    }
    if (move.kind == Move::Kind::none || depth == max_depth) break;

    if (depth == 1) before_chain_ = tour_;
    apply(t1, t2, move);
    added_.insert(added_.end(), {{t2, move.t3}, {move.t4, move.t5}});
    t2 = move.t6;  // The closing edge is the next to be removed.
    gain = move.open_gain;
  }
  if (moves_.size() > earlier_moves) std::swap(tour_, before_chain_);
  moves_.resize(earlier_moves);
  return false;
}

std::span<const Exchange> LinKernighan::improve_at(int t1) {
  const std::size_t earlier_moves = moves_.size();
  const SegmentTour::Location at1 = tour_.locate(t1);
  if (!try_chain(t1, at1.next)) try_chain(t1, at1.previous);
  return std::span(moves_).subspan(earlier_moves);
}

void LinKernighan::visit(int node) {
  is_active_[node] = 0;
  for (const Exchange& made : improve_at(node)) activate(made);
}

void LinKernighan::improve_active(const StopRule& stop) {
  for (std::size_t i = 0; i < active_.size() && may_go_on(i, stop); ++i) visit(active_[i]);
  deactivate_all();
}

void LinKernighan::improve(Tour& tour, const StopRule& stop) {
  begin(tour);
  for (const int node : tour.order) activate(node);
  for (std::size_t i = 0; i < active_.size() && may_go_on(i, stop); ++i) {
    visit(active_[i]);
    if (!tour_.fragmented()) continue;
    tour.assign(tour_.order());
    begin(tour);
  }
  deactivate_all();
  tour.assign(tour_.order());
}

}  // namespace lasius::detail
