#include "graph/guide_follower.hpp"

#include <algorithm>
#include <utility>

namespace lasius::detail {
namespace {

constexpr Step end_of_plan{Step::no_state, -1};

/// 1, or with half the chance of the last, one more.
int a_few(Random& random) {
  constexpr int most = 8;
  int count = 1;
  while (count < most && random.uniform() < 0.5) ++count;
  return count;
}

}  // namespace

GuideFollower::GuideFollower(const GraphTrails* trails)
    : trails_(trails),
      states_(trails != nullptr ? trails->graph.states : 0),
      plan_{end_of_plan},
      next_(plan_.begin()) {}

void GuideFollower::end() {
  next_ = last();
  first_uniform_.reset();
}

void GuideFollower::begin(const Path& guide, Turn turn, Random& random) {
  const Move move = turn.move;
  move_ = move;
  by_state_ = move >= Move::change;
  displaced_.clear();
  allowed_at_.resize(trails_->graph.choices);
  plan_.assign(guide.begin(), guide.end());
  plan_.push_back(end_of_plan);
  next_ = plan_.begin();
  if (guide.empty()) return;

  // A prime stride visits each step once in a sweep. Its sweeps follow the golden ratio's sequence.
  constexpr std::uint64_t stride = 2'654'435'761;
  const std::uint64_t index = turn.number % guide.size() * stride % guide.size();
  const std::uint64_t sweep = turn.number / guide.size();
  first_uniform_ = Random::float_of(stream_key(index) + sweep * Random::golden_step);
  const auto first_site = next_ + static_cast<std::ptrdiff_t>(index);

  if (move == Move::relocate) return relocate(first_site, random);
  if (move == Move::drop) {
    for (int count = a_few(random); count > 0 && next_ != last(); --count) {
      const auto site = displaced_.empty() ? first_site : draw_site(random);
      displaced_.push_back(site->choice);
      take(site);
    }
    return;
  }
  if (move == Move::displace) {
    const auto site = draw_site(random);
    std::rotate(site, site + 1, last());
  }
  first_site->choice = ~first_site->choice;
  for (int count = move == Move::redraw ? a_few(random) : 0; count > 0; --count) {
    const auto site = draw_site(random);
    site->choice = ~choice_at(site);
  }
}

/// The unused steps before it move up by one.
void GuideFollower::take(Place place) { next_ = std::copy_backward(next_, place, place + 1); }

GuideFollower::Place GuideFollower::draw_site(Random& random) {
  return next_ + static_cast<std::ptrdiff_t>(random.below(last() - next_));
}

/// By the weight that the choice has in each place's state.
GuideFollower::Place GuideFollower::draw_place_for(int choice, Random& random) {
  sums_.clear();
  float sum = 0;
  for (const auto place : places_)
    sums_.push_back(sum += trails_->weight_of({place->state, choice}));
  const float uniform = take_first_uniform().value_or(random.uniform_float());
  const auto drawn =
      static_cast<std::size_t>(std::ranges::upper_bound(sums_, sum * uniform) - sums_.begin());
  return places_[drawn < places_.size() ? drawn : random.below(places_.size())];
}

void GuideFollower::relocate(Place site, Random& random) {
  places_.clear();
  for (auto place = next_; place != last(); ++place) {
    if (place != site) places_.push_back(place);
  }
  if (places_.empty()) return;
  const auto place = draw_place_for(site->choice, random);
  if (place < site) {
    std::rotate(place, site, site + 1);
    return;
  }
  // Where the state is the last choice, the moved one must follow that. Else it takes the place.
  const bool follows_state = trails_->graph.states == trails_->graph.choices &&
                             place->state == place[-1].choice &&
                             site->state == (site == next_ ? Step::no_state : site[-1].choice);
  std::rotate(site, site + 1, follows_state ? place : place + 1);
}

/// The next step from this state whose choice is allowed, or else any from it, or else `last()`.
GuideFollower::Place GuideFollower::planned_for(int state) {
  auto barred = last();
  for (auto place = next_; place != last(); ++place) {
    if (place->state != state) continue;
    if (is_allowed(choice_at(place))) return place;
    barred = std::min(barred, place);
  }
  return barred;
}

int GuideFollower::follow(int state, std::span<const int> allowed, Draw draw, Random& random) {
  const std::uint64_t call = ++call_;
  for (const int choice : allowed) allowed_at_[choice] = call;
  const bool has_options = allowed.size() > 1;
  return by_state_ ? follow_by_state(state, has_options, draw, random)
                   : follow_by_order(has_options, draw, random);
}

int GuideFollower::follow_by_order(bool has_options, Draw draw, Random& random) {
  auto site = next_;
  while (site != last() && !is_allowed(choice_at(site))) ++site;
  if (site == last()) return draw(displaced_);
  const int planned = choice_at(site);
  if (!is_departure(*site) || !has_options) {
    take(site);
    return planned;
  }
  site->choice = planned;
  const int choice = draw({&planned, 1});
  const auto drawn = std::ranges::find(site, last(), choice, &Step::choice);
  if (drawn != last()) rearrange(site, drawn, random);
  return choice;
}

/// The ant takes the step `drawn` where that at `site` was due.
void GuideFollower::rearrange(Place site, Place drawn, Random& random) {
  const auto end = drawn + 1;
  if (move_ == Move::reverse) {
    std::reverse(site, end);
    return take(site);
  }
  const std::ptrdiff_t companions = move_ == Move::run ? a_few(random) : 0;
  std::rotate(next_, drawn, end + std::min(companions, last() - end));
  ++next_;
}

int GuideFollower::follow_by_state(int state, bool has_options, Draw draw, Random& random) {
  const auto site = planned_for(state);
  const bool is_planned = site != last();
  const int planned = choice_at(site);
  const bool is_possible = is_planned && is_allowed(planned);
  const bool departs = is_departure(*site) && has_options;
  // The walk is likely to go on from there, so the steps that it skips come last.
  if (is_planned) std::rotate(next_++, site, last());
  if (is_possible && !departs) return planned;

  const auto spare =
      std::ranges::find_if(displaced_, [&](int choice) { return is_allowed(choice); });
  if (!is_possible && spare != displaced_.end())
    return std::exchange(*spare, is_planned ? planned : *spare);
  const int choice = draw({&planned, is_planned && move_ != Move::redraw ? 1U : 0U});
  if (is_planned && choice != planned) displaced_.push_back(planned);
  if (move_ != Move::exchange || !is_possible) return choice;

  places_.clear();
  for (auto place = next_; place != last(); ++place) {
    if (place->choice == choice) places_.push_back(place);
  }
  if (!places_.empty()) draw_place_for(planned, random)->choice = planned;
  return choice;
}

}  // namespace lasius::detail
