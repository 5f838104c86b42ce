// Local search for tours: 2-opt, 3-opt with its Or-opt moves, and chains of 3-opt moves. The chains
// are those of Lin and Kernighan, "An effective heuristic algorithm for the traveling-salesman
// problem" (1973), with a 3-opt move as each step.
//
// In the paper's names, a move removes the edges (t1, t2), (t3, t4) and (t5, t6), and adds
// (t2, t3), (t4, t5) and the closing edge (t6, t1). Its open gain is the length removed less the
// length added, without the closing edge. Three rules keep the search short:
//
// - Added edges come from the candidate lists.
// - The gain criterion: the open gain must stay above 0 after each added edge.
// - Don't-look bits: a node is searched from again only after an edge at it has changed.
//
// If no move gains once it is closed, a chain makes the one with the largest open gain, and goes on
// from its closing edge. A chain never removes an edge that it added, and is undone if it fails.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "core/aligned.hpp"
#include "core/stop_rule.hpp"
#include "tsp/local_search/segment_tour.hpp"
#include "tsp/problem/candidate_lists.hpp"

namespace lasius::detail {

/// The search and its working memory. Each thread needs its own.
class alignas(cache_line) LinKernighan {
 public:
  /// The graph and the lists must outlive it.
  LinKernighan(const TourGraph& graph, const CandidateLists& candidates, TourSearch search);

  /// Starts from `base`, which stays unchanged.
  void begin(const Tour& base);
  void begin(const SegmentTour& base);
  /// Makes an exchange whatever it gains, and activates its nodes.
  void perturb(const Exchange& move);
  /// Makes an improving chain from this node, if there is one, and returns its exchanges.
  std::span<const Exchange> improve_at(int t1);
  /// Improves around the active nodes, until none is left or the search is interrupted.
  void improve_active(const StopRule& stop);
  /// Improves a whole tour, unless the search is interrupted.
  void improve(Tour& tour, const StopRule& stop);

  [[nodiscard]] const SegmentTour& tour() const { return tour_; }
  /// The exchanges made since `begin`.
  [[nodiscard]] const std::vector<Exchange>& moves() const { return moves_; }

 private:
  struct Move {
    enum class Kind {
      none,
      two_opt_steps,     ///< One 2-opt move, or two of which the second reopens the first.
      swap_segments,     ///< Two adjacent segments change places: an Or-opt move without reversal.
      reverse_segments,  ///< Two adjacent segments are each reversed in place.
    };
    Kind kind = Kind::none;
    int t3 = 0, t4 = 0, t5 = 0, t6 = 0;  ///< In a move of two edges, t5 and t6 repeat t4.
    Length open_gain = 0;                ///< The open gain of the whole chain.
    bool improves = false;               ///< Whether the gain outweighs the closing edge.
  };
  struct MoveFinder;

  void activate(const Exchange& move);
  void activate(int node);
  void deactivate_all();
  void visit(int node);
  bool try_chain(int t1, int t2);
  void apply(int t1, int t2, const Move& move);

  const TourGraph* graph_;
  const CandidateLists* candidates_;
  TourSearch search_;
  SegmentTour tour_;
  SegmentTour before_chain_;
  std::vector<Exchange> moves_;
  std::vector<std::pair<int, int>> added_;  ///< The edges that the current chain has added.
  std::vector<int> active_;                 ///< A queue of the nodes to search from.
  IntIndexed<char> is_active_;              ///< The inverse of the don't-look bits.
};

}  // namespace lasius::detail
