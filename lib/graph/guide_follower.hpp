#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/function_ref.hpp"
#include "core/random.hpp"
#include "graph/graph_trails.hpp"

namespace lasius::detail {

/// How an ant leaves its guide. A search learns which suit its problem.
enum class Move : std::uint8_t {
  // The ant follows by order: it takes the first of the guide's unused choices that is allowed.
  advance,   ///< It draws another choice at one step, and the guide's comes later.
  run,       ///< The same, and the few steps after the drawn one come along.
  reverse,   ///< The same, and the steps that it has skipped come next, backwards.
  relocate,  ///< One choice goes to another place, which is drawn.
  drop,      ///< It avoids a few choices, and draws others where it must.
  displace,  ///< It draws another choice at one step, and some other step comes last.
  // It follows by state: it takes the guide's choice in this state, or else one that was displaced.
  change,    ///< It draws another choice at one step.
  exchange,  ///< The same, and a later step with the drawn choice gets the guide's.
  redraw,    ///< It draws anew at a few steps.
};
inline constexpr std::size_t move_count = 9;

/// One ant's move. The turns of a move sweep over the guide's steps, and spread evenly over the
/// other choices at each, so they find a rare gain about twice as soon as independent draws would.
struct Turn {
  Move move = Move::advance;
  std::uint64_t number = 0;  ///< One more for each ant that makes this move.
};

/// Takes an ant's choices from its guide, but for one move.
class GuideFollower {
 public:
  /// Draws one of the allowed choices, and not one of these if there is another.
  using Draw = FunctionRef<int(std::span<const int> avoided)>;

  /// The trails must outlive it. Without them it must not begin.
  explicit GuideFollower(const GraphTrails* trails);

  void begin(const Path& guide, Turn turn, Random& random);
  /// Until the next `begin`, no step is followed plainly.
  void end();

  /// The turn's number in [0, 1), for the ant's first draw. Unset after that.
  std::optional<float> take_first_uniform() { return std::exchange(first_uniform_, std::nullopt); }

  /// Takes the guide's next step if nothing speaks against it, and then returns its choice; else
  /// a number below 0. Nearly all of a search's steps are taken here.
  int follow_plainly(int state, std::span<const int> allowed) {
    const Step planned = *next_;
    const bool is_in_state =
        by_state_ ? planned.state == state : static_cast<std::size_t>(state) < states_;
    if (is_departure(planned) || !is_in_state || !contains(allowed, planned.choice)) return -1;
    ++next_;
    return planned.choice;
  }

  /// The allowed choices must be in the graph.
  int follow(int state, std::span<const int> allowed, Draw draw, Random& random);

 private:
  using Place = std::vector<Step>::iterator;

  // Where the ant is to leave the plan, that holds the complement of the choice.
  static bool is_departure(Step step) { return step.choice < 0; }
  static int choice_at(Place place) { return std::max(place->choice, ~place->choice); }

  static bool contains(std::span<const int> allowed, int choice) {
    // Many walks allow all choices, in order.
    if (static_cast<std::size_t>(choice) < allowed.size() && allowed[choice] == choice) return true;
    // Without a branch for each, which would be mispredicted.
    int matches = 0;
    for (const int other : allowed) matches |= other == choice ? 1 : 0;
    return matches != 0;
  }

  [[nodiscard]] Place last() { return plan_.end() - 1; }
  void take(Place place);
  [[nodiscard]] Place draw_site(Random& random);
  [[nodiscard]] Place draw_place_for(int choice, Random& random);
  void relocate(Place site, Random& random);
  [[nodiscard]] Place planned_for(int state);
  [[nodiscard]] bool is_allowed(int choice) const { return allowed_at_[choice] == call_; }
  int follow_by_order(bool has_options, Draw draw, Random& random);
  int follow_by_state(int state, bool has_options, Draw draw, Random& random);
  void rearrange(Place site, Place drawn, Random& random);

  const GraphTrails* trails_;
  std::size_t states_;
  Move move_ = Move::advance;
  bool by_state_ = false;
  std::optional<float> first_uniform_;
  /// The unused steps are from `next_` to `last()`, which is no step and counts as a departure.
  std::vector<Step> plan_;
  Place next_;
  std::vector<int> displaced_;  ///< The guide's choices that the ant has not taken in their turn.
  std::uint64_t call_ = 0;
  std::vector<std::uint64_t> allowed_at_;  ///< For each choice, the last call that allowed it.
  std::vector<Place> places_;              ///< What `draw_place_for` draws from.
  std::vector<float> sums_;
};

}  // namespace lasius::detail
