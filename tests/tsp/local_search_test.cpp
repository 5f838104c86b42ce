#include <numbers>
#include <numeric>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "support/support.hpp"
#include "tsp/local_search/partition_crossover.hpp"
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
    link_clusters(graph, stop, lists);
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
