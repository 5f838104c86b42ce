// Problems with extreme costs, many ties, or parts that a tour does not use.
#include <algorithm>
#include <stop_token>

#include "support/support.hpp"

namespace lasius::test {
namespace {

Tsp tsp_of(std::string_view text, const Dialect& dialect = {}) {
  const Folder folder;
  return std::get<Tsp>(read_instance(folder.write("instance", text), {}, dialect));
}

constexpr std::size_t ring_size = 30;

/// Cities on a ring, in scrambled order. The best tour goes round it, at 0.25 an edge.
Tsp ring_with(double forbidden, bool directed) {
  Tsp ring{.costs = std::vector<double>(ring_size * ring_size)};
  for (std::size_t a = 0; a < ring_size; ++a) {
    for (std::size_t b = 0; b < ring_size; ++b) {
      const std::size_t ahead = (7 * b + 7 * (ring_size - a)) % ring_size;
      const std::size_t steps = directed ? ahead : std::min(ahead, ring_size - ahead);
      const bool barred = steps > 1 && (a + b) % 3 != 0;
      ring.costs[a * ring_size + b] = barred ? forbidden : 0.25 * static_cast<double>(steps);
    }
  }
  return ring;
}

TEST_CASE("forbidden edges of any size leave the best tour as it is") {
  const std::vector<decltype(TspOptions::method)> methods{Focused{}, GraphMethod::max_min(),
                                                          GraphMethod::ant_colony_system()};
  for (const double forbidden : {1e9, 1e15, 9223372036854775807.0, 1e99}) {
    for (const auto& method : methods) {
      const TspOptions options{.method = method, .run = {.max_evaluations = 100}};
      CHECK(minimize(ring_with(forbidden, false), options).value == 7.5);
      CHECK(minimize(ring_with(forbidden, true), options).value == 7.5);
    }
  }
}

TEST_CASE("a huge edge that every tour needs does not blur the others") {
  Tsp ring = ring_with(1e15, false);
  for (std::size_t city = 1; city < ring_size; ++city)
    ring.costs[city] = ring.costs[city * ring_size] = 1e14;
  CHECK(minimize(ring, {.run = {.max_evaluations = 500}}).value == 2e14 + 7);
}

TEST_CASE("copies of a point are visited in a row") {
  Tsp copies;
  for (int i = 0; i < 30'000; ++i)
    copies.points.push_back({i % 3 == 1 ? 3.0 : 0, i % 3 == 2 ? 4.0 : 0, 0});
  CHECK(cost_of(copies, minimize(copies).best) == 12);
  copies.first = 3;
  copies.last = 6;
  const auto path = minimize(copies);
  CHECK(cost_of(copies, path.best) == 12);
  CHECK(path.best.front() == 3);
  CHECK(path.best.back() == 6);
}

TEST_CASE("a search that is cancelled in its set-up still gives a tour") {
  std::stop_source source;
  source.request_stop();
  Tsp grid{.fixed_edges = {{5, 900}}, .first = 7, .last = 8};
  for (int i = 0; i < 3'000; ++i) grid.points.push_back({i % 60 * 1.0, std::floor(i / 60.0), 0});
  for (TspOptions options : {TspOptions{}, TspOptions{.method = GraphMethod::max_min()}}) {
    options.run.cancel = source.get_token();
    const auto path = minimize(grid, options);
    CHECK(path.reason == StopReason::cancelled);
    CHECK(cost_of(grid, path.best) == path.value);
    CHECK(path.best.front() == 7);
    CHECK(path.best.back() == 8);
  }
}

TEST_CASE("the largest double stands for a missing edge") {
  CHECK(tsp_of("0,1,1.7976931348623157e308\n2,0,3\n4,5,0\n").costs.at(2) == HUGE_VAL);
}

TEST_CASE("a row of points may lack its empty last cells") {
  const Tsp table = tsp_of("name,x,y,note\na,0,0,gate\nb,3,4\nc,6,8,dog\nd,0,1,bell\n");
  CHECK(table.points.at(1) == std::array<double, 3>{3, 4, 0});
  CHECK(table.notices.at(0).line == 3);
}

TEST_CASE("the words for a gap say which edges of a matrix are missing") {
  const Tsp matrix = tsp_of("0,1,-1\n2,0,3\n4,5,0\n", {.missing = std::vector<std::string>{"-1"}});
  CHECK(matrix.costs[2] == HUGE_VAL);
}

TEST_CASE("TSPLIB's GEOM, three coordinates beside weights, and lists of edges are read") {
  // One degree of the equator is 6,378,388 m x pi / 180 = 111,323.87 m.
  CHECK(minimize(tsp_of("DIMENSION: 2\nEDGE_WEIGHT_TYPE: GEOM\nNODE_COORD_SECTION\n1 0 0\n2 0 1\n"))
            .value == 2 * 111'324);
  CHECK(minimize(tsp_of("DIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: "
                        "UPPER_ROW\nNODE_COORD_TYPE: THREED_COORDS\nNODE_COORD_SECTION\n1 0 0 0\n2 "
                        "1 1 1\n3 2 2 2\nEDGE_WEIGHT_SECTION\n5 6 7\n"))
            .value == 18);
  const std::string rectangle =
      "DIMENSION: 4\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 0\n3 3 4\n4 0 "
      "4\nEDGE_DATA_FORMAT: ";
  CHECK(minimize(tsp_of(rectangle + "EDGE_LIST\nEDGE_DATA_SECTION\n1 3\n3 2\n2 4\n4 1\n-1\n"))
            .value == 18);
  CHECK(minimize(tsp_of(rectangle + "ADJ_LIST\nEDGE_DATA_SECTION\n1 3 4 -1\n2 3 4 -1\n-1\nEOF\n"))
            .value == 18);
  CHECK(minimize(tsp_of("TYPE: HCP\nDIMENSION: 3\nEDGE_DATA_FORMAT: "
                        "EDGE_LIST\nEDGE_DATA_SECTION\n1 2\n2 3\n3 1\n-1\n"))
            .value == 3);
}

}  // namespace
}  // namespace lasius::test
