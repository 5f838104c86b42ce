#include "graph/ruin.hpp"

#include <algorithm>

namespace lasius::detail {
namespace {

constexpr int longest_run = 10;
constexpr int most_runs = 4;

int up_to(int most, Random& random) {
  return static_cast<int>(random.below(static_cast<std::size_t>(most) + 1));
}

}  // namespace

bool Ruin::forget_around(const Path& guide, int place, Random& random) {
  const auto is_inside = [&](int at) {
    return at >= 0 && at < std::ssize(guide) && place_of_choice_[guide[at].choice] >= 0;
  };
  const int reach = has_sections_ ? static_cast<int>(guide.size()) : longest_run;
  int begin = place;
  int end = place;
  while (is_inside(begin - 1) && place - begin < reach) --begin;
  while (is_inside(end) && end - place < reach) ++end;
  if (std::count(is_forgotten_.begin() + begin, is_forgotten_.begin() + end, 1) > 0) return false;

  const int length = 1 + up_to(std::min(end - begin, longest_run) - 1, random);
  // Half of the runs are split, and keep some steps in their middle.
  const int spared = random.uniform() < 0.5 ? up_to(end - begin - length, random) : 0;
  const int span = length + spared;
  const int earliest = std::max(begin, place + 1 - span);
  const int first = earliest + up_to(std::min(place, end - span) - earliest, random);
  std::fill_n(is_forgotten_.begin() + first, span, 1);
  std::fill_n(is_forgotten_.begin() + first + up_to(length, random), spared, 0);
  return true;
}

void Ruin::apply(const Path& guide, const GraphTrails& trails, Random& random, Path& kept) {
  kept.clear();
  if (guide.empty()) return;
  place_of_choice_.assign(trails.graph.choices, absent);
  has_sections_ = false;
  for (int place = 0; place < std::ssize(guide); ++place) {
    int& known = place_of_choice_[guide[place].choice];
    has_sections_ = has_sections_ || known != absent;
    known = known == absent ? place : recurring;
  }
  is_forgotten_.assign(guide.size(), 0);

  int runs = 1 + up_to(most_runs - 1, random);
  const auto ruin_at = [&](int choice) {
    if (runs > 0 && place_of_choice_[choice] >= 0 &&
        forget_around(guide, place_of_choice_[choice], random))
      --runs;
  };
  const auto any_choice = [&] { return guide[random.below(guide.size())].choice; };
  const int seed = any_choice();
  ruin_at(seed);
  for (const int choice : trails.related_to(seed)) ruin_at(choice);
  for (int tries = trails.related_to(seed).empty() ? runs : 0; tries > 0; --tries)
    ruin_at(any_choice());

  for (std::size_t place = 0; place < guide.size(); ++place) {
    if (is_forgotten_[place] == 0) kept.push_back(guide[place]);
  }
}

}  // namespace lasius::detail
