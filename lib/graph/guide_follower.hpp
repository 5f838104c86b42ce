#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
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

/// Takes an ant's choices from its guide, but for one move.
class GuideFollower {
 public:
  /// Draws one of the allowed choices, and not one of these if there is another.
  using Draw = FunctionRef<int(std::span<const int> avoided)>;

  /// The trails must outlive it.
  explicit GuideFollower(const GraphTrails& trails) : trails_(trails) {}

  void begin(const Path& guide, Move move, Random& random);

  /// Takes the guide's next step if nothing speaks against it, and then returns its choice; else
  /// -1.
  int follow_plainly(int state, std::span<const int> allowed) {
    const Planned& next = plan_[plan_[0].after];
    const bool is_due = !next.is_departure && (!by_state_ || next.step.state == state);
    if (!is_due || !contains(allowed, next.step.choice)) return -1;
    take(plan_[0].after);
    return next.step.choice;
  }

  /// The allowed choices must be in the graph.
  int follow(int state, std::span<const int> allowed, Draw draw, Random& random);

 private:
  /// The unused steps form a ring. Place 0 is no step, and stands before the first.
  struct Planned {
    Step step;
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    bool is_departure = false;
  };

  /// Without a branch for each, which would be mispredicted.
  static bool contains(std::span<const int> allowed, int choice) {
    int matches = 0;
    for (const int other : allowed) matches |= other == choice ? 1 : 0;
    return matches != 0;
  }

  void take(std::uint32_t place) {
    const Planned& taken = plan_[place];
    plan_[taken.before].after = taken.after;
    plan_[taken.after].before = taken.before;
    last_taken_ = place;
  }

  void put_after(std::uint32_t earlier, std::uint32_t place);
  [[nodiscard]] std::uint32_t draw_site(Random& random) const;
  [[nodiscard]] std::uint32_t draw_place_for(int choice, std::span<const std::uint32_t> places,
                                             Random& random);
  void relocate(std::uint32_t site, Random& random);
  [[nodiscard]] std::uint32_t first_with(int choice) const;
  [[nodiscard]] std::uint32_t first_allowed() const;
  [[nodiscard]] std::uint32_t planned_for(int state) const;
  [[nodiscard]] bool is_allowed(int choice) const { return allowed_at_[choice] == call_; }
  int follow_by_order(bool has_options, Draw draw, Random& random);
  int follow_by_state(int state, bool has_options, Draw draw, Random& random);
  void rearrange(std::uint32_t site, std::uint32_t drawn, Random& random);

  const GraphTrails& trails_;
  Move move_ = Move::advance;
  bool by_state_ = false;
  std::vector<Planned> plan_;
  std::uint32_t last_taken_ = 0;
  std::vector<int> displaced_;  ///< The guide's choices that the ant has not taken in their turn.
  std::uint64_t call_ = 0;
  std::vector<std::uint64_t> allowed_at_;  ///< For each choice, the last call that allowed it.
  std::vector<std::uint32_t> places_;
  std::vector<float> sums_;
};

}  // namespace lasius::detail
