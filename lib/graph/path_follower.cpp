#include "graph/path_follower.hpp"

#include <algorithm>
#include <utility>

#include "core/checks.hpp"

namespace lasius::detail {
namespace {

bool has_number(std::span<const int> numbers, int number) {
  return std::ranges::find(numbers, number) != numbers.end();
}

/// Whichever way round, since a route may be.
std::vector<std::pair<int, int>> sorted_steps(const Path& path) {
  std::vector<std::pair<int, int>> steps;
  for (const Step& step : path) {
    if (step.state != Step::no_state) steps.emplace_back(std::minmax(step.state, step.choice));
  }
  std::ranges::sort(steps);
  return steps;
}

}  // namespace

std::optional<int> PathFollower::follow(std::span<const int> states, std::span<const int> allowed) {
  const Path& path = *path_;
  if (path.empty()) fail<OptionError>("the path is empty, as it is if no ant found a solution");
  if (has_number(states, Step::no_state)) {
    if (const auto start = implied_start(allowed)) return start;
  }
  note_departure(allowed);
  const std::optional<std::size_t> found = find_step(states, allowed);
  left_path_ = left_path_ || !found || !has_number(states, path[*found].state);
  if (!found) return std::nullopt;

  // A choice by several states is recorded as a step from each.
  const int choice = path[*found].choice;
  const std::size_t end = std::min(path.size(), *found + states.size());
  for (std::size_t step = *found; step < end && path[step].choice == choice; ++step)
    used_[step] = true;
  while (next_ < path.size() && used_[next_]) ++next_;
  return choice;
}

/// The first allowed step from one of the states, or else the first allowed one from any.
std::optional<std::size_t> PathFollower::find_step(std::span<const int> states,
                                                   std::span<const int> allowed) const {
  for (const bool any_state : {false, true}) {
    for (std::size_t index = next_; index < path_->size(); ++index) {
      const Step& step = (*path_)[index];
      if (!used_[index] && (any_state || has_number(states, step.state)) &&
          has_number(allowed, step.choice))
        return index;
    }
  }
  return std::nullopt;
}

/// A route that is given as its edges alone starts where the first of them does.
std::optional<int> PathFollower::implied_start(std::span<const int> allowed) const {
  const auto rest = std::span(*path_).subspan(next_);
  const bool is_route = rest.size() > 1 && rest[0].choice == rest[1].state;
  const bool has_start = std::ranges::find(rest, Step::no_state, &Step::state) != rest.end();
  if (!is_route || has_start || !has_number(allowed, rest[0].state)) return std::nullopt;
  return rest[0].state;
}

void PathFollower::note_departure(std::span<const int> allowed) {
  if (!departure_.empty()) return;
  if (next_ == path_->size()) {
    departure_ =
        fmt::format("the path ends before step {}, but the walk asks for more", path_->size());
  } else if (const int choice = (*path_)[next_].choice; !has_number(allowed, choice)) {
    departure_ =
        fmt::format("step {} of the path takes {}, which the walk does not allow", next_, choice);
  }
}

void PathFollower::require_followed_in_order() const {
  if (!departure_.empty()) fail<OptionError>("{}", departure_);
}

void PathFollower::require_used_up() const {
  const Path& path = *path_;
  if (next_ == path.size()) return;
  const int first = path.front().state == Step::no_state ? path.front().choice : path.front().state;
  const bool returns = next_ > 0 && path[next_] == Step{path[next_ - 1].choice, first};
  if (!returns || next_ + 1 < path.size())
    fail<OptionError>("the walk ends before step {} of the path", next_);
}

void PathFollower::require_restored(const Path& outcome) const {
  if (!left_path_ || std::ranges::includes(sorted_steps(*path_), sorted_steps(outcome))) return;
  require_followed_in_order();
  fail<OptionError>("the walk does not come to the states of the path, and ends with other steps");
}

}  // namespace lasius::detail
