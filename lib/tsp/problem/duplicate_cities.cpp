#include "tsp/problem/duplicate_cities.hpp"

#include <algorithm>
#include <numeric>

#include "tsp/problem/distance.hpp"

namespace lasius::detail {
namespace {

/// For each city, the first one at the same point.
IntIndexed<int> originals_of(const Tsp& problem) {
  IntIndexed<char> pinned(problem.points.size());  // These stay cities of their own.
  for (const auto& [from, to] : problem.fixed_edges) {
    pinned[from] = 1;
    pinned[to] = 1;
  }
  if (problem.first) pinned[*problem.first] = 1;
  if (problem.last) pinned[*problem.last] = 1;

  IntIndexed<int> originals(problem.points.size());
  std::iota(originals.begin(), originals.end(), 0);
  std::vector<std::pair<Coordinates, int>> sorted;
  for (const int city : originals) {
    if (pinned[city] == 0)
      sorted.emplace_back(problem.points[static_cast<std::size_t>(city)], city);
  }
  std::ranges::sort(sorted);
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    if (sorted[i].first == sorted[i - 1].first)
      originals[sorted[i].second] = originals[sorted[i - 1].second];
  }
  return originals;
}

/// Whether three cities share a point. Pairs are not merged: with rounding, a tour may part them.
bool has_triplets(const IntIndexed<int>& originals) {
  IntIndexed<int> counts(originals.size());
  return std::ranges::any_of(originals, [&](int original) { return ++counts[original] > 2; });
}

}  // namespace

std::vector<int> MergedDuplicates::expand(std::span<const int> tour) const {
  std::vector<int> cities;
  for (const int city : tour)
    cities.insert(cities.end(), members[city].begin(), members[city].end());
  return cities;
}

std::optional<MergedDuplicates> merge_duplicates(const Tsp& problem) {
  if (!problem.costs.empty()) return std::nullopt;
  const IntIndexed<int> originals = originals_of(problem);
  if (!has_triplets(originals)) return std::nullopt;

  MergedDuplicates merged{.problem = {.distance = problem.distance, .open = problem.open},
                          .members = {}};
  IntIndexed<int> numbers(originals.size());  // In the merged problem.
  for (int city = 0; city < std::ssize(originals); ++city) {
    if (originals[city] == city) {
      numbers[city] = static_cast<int>(merged.members.size());
      merged.members.emplace_back();
      merged.problem.points.push_back(problem.points[static_cast<std::size_t>(city)]);
    }
    merged.members[numbers[originals[city]]].push_back(city);
  }
  for (const auto& [from, to] : problem.fixed_edges)
    merged.problem.fixed_edges.emplace_back(numbers[from], numbers[to]);
  if (problem.first) merged.problem.first = numbers[*problem.first];
  if (problem.last) merged.problem.last = numbers[*problem.last];
  return merged;
}

double cost_between_duplicates(const Tsp& problem) {
  return distance_between(problem.distance, {}, {});
}

}  // namespace lasius::detail
