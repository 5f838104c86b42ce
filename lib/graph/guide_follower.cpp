#include "graph/guide_follower.hpp"

#include <algorithm>
#include <utility>

namespace lasius::detail {
namespace {

/// 1, or with half the chance of the last, one more.
std::size_t a_few(Random& random) {
  constexpr std::size_t most = 8;
  std::size_t count = 1;
  while (count < most && random.uniform() < 0.5) ++count;
  return count;
}

}  // namespace

void GuideFollower::begin(const Path& guide, Move move, Random& random) {
  move_ = move;
  by_state_ = move >= Move::change;
  last_taken_ = 0;
  displaced_.clear();
  allowed_at_.resize(trails_.graph.choices);
  const auto steps = static_cast<std::uint32_t>(guide.size());
  plan_.resize(steps + 1);
  plan_[0] = {.step = {Step::no_state, -1},
              .before = steps,
              .after = std::min(steps, 1U),
              .is_departure = true};
  for (std::uint32_t place = 1; place <= steps; ++place)
    plan_[place] = {guide[place - 1], place - 1, place == steps ? 0 : place + 1};
  if (steps == 0) return;

  if (move == Move::relocate) return relocate(draw_site(random), random);
  if (move == Move::drop) {
    for (std::size_t count = a_few(random); count > 0; --count) {
      const std::uint32_t site = draw_site(random);
      if (std::exchange(plan_[site].is_departure, true)) continue;
      displaced_.push_back(plan_[site].step.choice);
      take(site);
    }
    return;
  }
  if (move == Move::displace) {
    const std::uint32_t site = draw_site(random);
    take(site);
    put_after(plan_[0].before, site);
  }
  for (std::size_t count = move == Move::redraw ? 1 + a_few(random) : 1; count > 0; --count)
    plan_[draw_site(random)].is_departure = true;
}

void GuideFollower::put_after(std::uint32_t earlier, std::uint32_t place) {
  const std::uint32_t later = std::exchange(plan_[earlier].after, place);
  plan_[later].before = place;
  plan_[place].before = earlier;
  plan_[place].after = later;
}

std::uint32_t GuideFollower::draw_site(Random& random) const {
  return static_cast<std::uint32_t>(1 + random.below(plan_.size() - 1));
}

/// By the weight that the choice has in each place's state.
std::uint32_t GuideFollower::draw_place_for(int choice, std::span<const std::uint32_t> places,
                                            Random& random) {
  sums_.clear();
  float sum = 0;
  for (const std::uint32_t place : places)
    sums_.push_back(sum += trails_.weight_of({plan_[place].step.state, choice}));
  const auto drawn = static_cast<std::size_t>(
      std::ranges::upper_bound(sums_, sum * random.uniform_float()) - sums_.begin());
  return places[drawn < places.size() ? drawn : random.below(places.size())];
}

void GuideFollower::relocate(std::uint32_t site, Random& random) {
  places_.clear();
  for (std::uint32_t place = 1; place < plan_.size(); ++place) {
    if (place != site) places_.push_back(place);
  }
  if (places_.empty()) return;
  const std::uint32_t place = draw_place_for(plan_[site].step.choice, places_, random);
  take(site);
  // Where the state is the last choice, the moved one must follow that. Else it takes the place.
  const bool follows_state = plan_[place].step.state == plan_[place - 1].step.choice &&
                             trails_.graph.states == trails_.graph.choices &&
                             plan_[site].step.state == plan_[site - 1].step.choice;
  put_after(place < site || follows_state ? plan_[place].before : place, site);
}

std::uint32_t GuideFollower::first_with(int choice) const {
  std::uint32_t place = plan_[0].after;
  while (place != 0 && plan_[place].step.choice != choice) place = plan_[place].after;
  return place;
}

std::uint32_t GuideFollower::first_allowed() const {
  std::uint32_t place = plan_[0].after;
  while (place != 0 && !is_allowed(plan_[place].step.choice)) place = plan_[place].after;
  return place;
}

/// The next step from this state whose choice is allowed, or else any from it, or else 0.
std::uint32_t GuideFollower::planned_for(int state) const {
  const std::uint32_t start = plan_[last_taken_].after;
  std::uint32_t barred = 0;
  std::uint32_t place = start;
  do {
    if (place != 0 && plan_[place].step.state == state) {
      if (is_allowed(plan_[place].step.choice)) return place;
      if (barred == 0) barred = place;
    }
    place = plan_[place].after;
  } while (place != start);
  return barred;
}

int GuideFollower::follow(int state, std::span<const int> allowed, Draw draw, Random& random) {
  ++call_;
  for (const int choice : allowed) allowed_at_[choice] = call_;
  const bool has_options = allowed.size() > 1;
  return by_state_ ? follow_by_state(state, has_options, draw, random)
                   : follow_by_order(has_options, draw, random);
}

int GuideFollower::follow_by_order(bool has_options, Draw draw, Random& random) {
  const std::uint32_t site = first_allowed();
  if (site == 0) return draw(displaced_);
  const int planned = plan_[site].step.choice;
  if (!std::exchange(plan_[site].is_departure, false) || !has_options) {
    take(site);
    return planned;
  }
  const int choice = draw({&planned, 1});
  if (const std::uint32_t drawn = first_with(choice); drawn != 0) rearrange(site, drawn, random);
  return choice;
}

/// The ant takes the step `drawn` where that at `site` was due.
void GuideFollower::rearrange(std::uint32_t site, std::uint32_t drawn, Random& random) {
  std::uint32_t front = 0;
  const auto bring_forward = [&](std::uint32_t place) {
    take(place);
    put_after(std::exchange(front, place), place);
  };
  take(drawn);
  if (move_ == Move::run) {
    for (std::uint32_t place = drawn + 1, last = drawn + static_cast<std::uint32_t>(a_few(random));
         place <= last && plan_[plan_[drawn].before].after == place; ++place)
      bring_forward(place);
  }
  if (move_ == Move::reverse && drawn > site) {
    for (std::uint32_t place = plan_[drawn].before; place != site;)
      bring_forward(std::exchange(place, plan_[place].before));
  }
}

int GuideFollower::follow_by_state(int state, bool has_options, Draw draw, Random& random) {
  const std::uint32_t site = planned_for(state);
  const int planned = plan_[site].step.choice;
  const bool is_possible = site != 0 && is_allowed(planned);
  if (site != 0) take(site);
  if (is_possible && !(plan_[site].is_departure && has_options)) return planned;

  const auto spare =
      std::ranges::find_if(displaced_, [&](int choice) { return is_allowed(choice); });
  if (!is_possible && spare != displaced_.end())
    return std::exchange(*spare, site != 0 ? planned : *spare);
  const int choice = draw({&planned, move_ == Move::redraw ? 0U : 1U});
  if (site != 0 && choice != planned) displaced_.push_back(planned);
  if (move_ != Move::exchange || !is_possible) return choice;

  places_.clear();
  for (std::uint32_t place = plan_[0].after; place != 0; place = plan_[place].after) {
    if (plan_[place].step.choice == choice) places_.push_back(place);
  }
  if (!places_.empty()) plan_[draw_place_for(planned, places_, random)].step.choice = planned;
  return choice;
}

}  // namespace lasius::detail
