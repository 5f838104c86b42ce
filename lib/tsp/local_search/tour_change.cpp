#include "tsp/local_search/tour_change.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>

#include "core/random.hpp"

namespace lasius::detail {

namespace {

/// Whether the moves do more than undo each other, which most ants' do not. Each edge toggles its
/// hash, so one that is both added and removed cancels out.
bool changes_tour(std::span<const Exchange> moves) {
  const auto hash = [](int a, int b) { return stream_key(0, std::min(a, b), std::max(a, b)); };
  std::uint64_t toggled = 0;
  for (const auto& [a, b, c, d] : moves)
    toggled ^= hash(a, b) ^ hash(c, d) ^ hash(a, c) ^ hash(b, d);
  return toggled != 0;
}

}  // namespace

TourChange net_change(std::span<const Exchange> moves) {
  if (!changes_tour(moves)) return {};
  const auto edge = [](int a, int b) { return TourEdge{std::min(a, b), std::max(a, b)}; };
  std::vector<TourEdge> taken;
  std::vector<TourEdge> given;
  taken.reserve(2 * moves.size());
  given.reserve(2 * moves.size());
  for (const auto& [a, b, c, d] : moves) {
    taken.insert(taken.end(), {edge(a, b), edge(c, d)});
    given.insert(given.end(), {edge(a, c), edge(b, d)});
  }
  std::ranges::sort(taken);
  std::ranges::sort(given);
  TourChange change;
  std::ranges::set_difference(taken, given, std::back_inserter(change.removed));
  std::ranges::set_difference(given, taken, std::back_inserter(change.added));
  return change;
}

}  // namespace lasius::detail
