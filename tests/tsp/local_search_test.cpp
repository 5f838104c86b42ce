#include <numbers>
#include <numeric>
#include <set>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "support/support.hpp"
#include "tsp/colonies/greedy_tour.hpp"
#include "tsp/local_search/change_merger.hpp"
#include "tsp/local_search/partition_crossover.hpp"
#include "tsp/local_search/regions.hpp"
#include "tsp/local_search/segment_tour.hpp"
#include "tsp/problem/cluster_links.hpp"

namespace lasius::test {
namespace {

TEST_CASE("the end of a row of holes gets the ends of other rows as candidates") {
  Tsp board;
  for (int hole = 0; hole < 40; ++hole) board.points.push_back({1.0 * hole, 0, 0});
  for (int hole = 0; hole < 40; ++hole) board.points.push_back({100, hole - 20.0, 0});
  const detail::TourGraph graph(board);
  const detail::StopRule stop({});
  detail::Workers(1).run([&] {
    detail::CandidateLists lists(graph, 8, detail::CandidateRule::quadrant, stop);
    const auto links = [&](int from, int to) {
      return std::ranges::count(lists[from], to, &detail::CandidateEdge::node) == 1;
    };
    CHECK_FALSE(links(39, 40));
    CHECK(link_clusters(graph, stop, lists));
    CHECK(links(39, 40));
    CHECK(links(39, 79));
    CHECK(lists[20].size() == 8);
  });
}

TEST_CASE("a segment tour follows a plain array through random exchanges") {
  detail::Random random(1);
  std::vector<int> plain(23);
  std::iota(plain.begin(), plain.end(), 0);
  detail::Tour base;
  base.assign(plain);
  detail::SegmentTour changed;
  changed.begin(base);
  for (int move = 0; move < 300; ++move) {
    std::ranges::rotate(plain, plain.begin() + static_cast<int>(random.below(23)));
    const auto end = static_cast<int>(2 + random.below(21));
    changed.apply({plain[0], plain[1], plain[end - 1], plain[end]});
    std::reverse(plain.begin() + 1, plain.begin() + end);
    const std::vector<int> order = changed.order();
    bool same = true;
    for (std::size_t i = 0; i < 23; ++i) {
      const auto at = changed.locate(plain[i]);
      same = same && order[at.rank] == plain[i] && order[(at.rank + 1) % 23] == at.next &&
             std::ranges::is_permutation(std::vector{at.next, at.previous},
                                         std::vector{plain[(i + 1) % 23], plain[(i + 22) % 23]});
    }
    REQUIRE(same);
  }
}

using Edges = std::set<detail::TourEdge>;

Edges edges_of(std::span<const int> order) {
  Edges edges;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const auto [low, high] = std::minmax(order[i], order[(i + 1) % order.size()]);
    edges.insert({low, high});
  }
  return edges;
}

/// The edges after the change, if they make one tour.
std::optional<Edges> tour_after(Edges edges, const detail::TourChange& change) {
  const std::size_t nodes = edges.size();
  for (const detail::TourEdge edge : change.removed) {
    if (edges.erase(edge) == 0) return std::nullopt;
  }
  edges.insert(change.added.begin(), change.added.end());
  std::set reached{0};
  for (std::size_t pass = 0; pass < nodes; ++pass) {
    for (const auto& [low, high] : edges) {
      if (reached.contains(low) || reached.contains(high)) reached.insert({low, high});
    }
  }
  if (reached.size() < nodes || edges.size() < nodes) return std::nullopt;
  return edges;
}

detail::TourChange random_change(detail::SegmentTour tour, detail::Random& random) {
  std::vector<detail::Exchange> moves(1 + random.below(3));
  const auto nodes = static_cast<std::size_t>(tour.size());
  for (detail::Exchange& move : moves) {
    const auto a = static_cast<int>(random.below(nodes));
    const auto c = static_cast<int>((a + 1 + random.below(nodes - 1)) % nodes);
    move = {a, tour.locate(a).next, c, tour.locate(c).next};
    tour.apply(move);
  }
  return net_change(moves);
}

TEST_CASE("a change that was found for another tour is applied just if it leaves one tour") {
  detail::Random random(1);
  std::vector<int> plain(17);
  std::iota(plain.begin(), plain.end(), 0);
  detail::Tour base;
  base.assign(plain);
  detail::ChangeMerger merger(base);
  int applied = 0;
  for (int round = 0; round < 500; ++round) {
    const detail::TourChange first = random_change(merger.tour(), random);
    const detail::TourChange second = random_change(merger.tour(), random);
    REQUIRE(merger.merge(first));
    const Edges before = edges_of(merger.tour().order());
    const std::optional<Edges> expected = tour_after(before, second);
    REQUIRE(merger.merge(second) == expected.has_value());
    const std::vector<int> order = merger.tour().order();
    REQUIRE((edges_of(order) == expected.value_or(before)));
    for (const int node : plain) {
      const auto at = merger.tour().locate(node);
      REQUIRE(order[(at.rank + 1) % 17] == at.next);
      REQUIRE(order[(at.rank + 16) % 17] == at.previous);
    }
    applied += expected ? 1 : 0;
  }
  CHECK(applied > 50);
  CHECK(applied < 450);
}

TEST_CASE("regions shorten a tour as much as one sweep does, and alike on any threads") {
  detail::Random random(2);
  Tsp cities;
  for (int city = 0; city < 1'500; ++city)
    cities.points.push_back({random.uniform(), random.uniform(), 0});
  const detail::TourGraph graph(cities);
  const detail::StopRule stop({});
  const auto descend = [&](std::size_t threads, bool by_regions) {
    detail::Tour tour;
    detail::Workers(threads).run([&] {
      const detail::CandidateLists lists(graph, 8, detail::CandidateRule::quadrant, stop);
      std::vector searches(detail::worker_count(),
                           detail::LinKernighan(graph, lists, TourSearch::deep));
      tour.assign(greedy_tour(graph, lists, stop));
      if (by_regions) improve_by_regions(tour, searches, stop);
      if (!by_regions) searches.front().improve(tour, stop);
    });
    return tour.order;
  };
  const auto by_regions = descend(1, true);
  CHECK(by_regions == descend(3, true));
  CHECK(cost_of(cities, by_regions) < 1.01 * cost_of(cities, descend(1, false)));
}

TEST_CASE("partition crossover takes the better part of each parent") {
  // The best tour goes round the circle. Each parent has a different pair of cities swapped.
  Tsp circle{.distance = Distance::rounded};
  for (int city = 0; city < 12; ++city) {
    const double angle = std::numbers::pi * city / 6;
    circle.points.push_back({1'000 * std::cos(angle), 1'000 * std::sin(angle), 0});
  }
  const std::vector round{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  const std::vector slightly_off{0, 2, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  const std::vector far_off{0, 1, 2, 3, 4, 5, 6, 9, 8, 7, 10, 11};
  const detail::TourGraph graph(circle);
  for (const auto& [first, second] :
       {std::pair(slightly_off, far_off), std::pair(far_off, slightly_off)}) {
    detail::Tour best;
    detail::Tour other;
    best.assign(first);
    other.assign(second);
    const auto gain = static_cast<double>(detail::partition_crossover(graph, other, best));
    CHECK(cost_of(circle, best.order) == cost_of(circle, round));
    CHECK(gain == cost_of(circle, first) - cost_of(circle, round));
  }
}

}  // namespace
}  // namespace lasius::test
