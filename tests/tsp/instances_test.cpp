#include <numeric>

#include "support/support.hpp"

namespace lasius::test {
namespace {

using Costs = std::vector<double>;

Tsp tour_in(std::string_view text) {
  const Folder folder;
  return std::get<Tsp>(read_instance(folder.write("instance", text)));
}

TEST_CASE("every layout of a TSPLIB matrix gives the same costs") {
  const std::string head =
      "NAME: t\nTYPE : TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: ";
  for (const char* layout :
       {"UPPER_ROW\n1 2 3 4 5 6", "LOWER_COL\n1 2 3\n4 5 6", "LOWER_ROW\n1 2 4 3 5 6",
        "UPPER_COL\n1 2 4 3 5 6", "UPPER_DIAG_ROW\n0 1 2 3 0 4 5 0 6 0",
        "LOWER_DIAG_COL\n0 1 2 3 0 4 5 0 6 0", "LOWER_DIAG_ROW\n0 1 0 2 4 0 3 5 6 0",
        "UPPER_DIAG_COL\n0 1 0 2 4 0 3 5 6 0",
        "FULL_MATRIX\n0 1 2 3 1 0 4 5 2 4 0 6 3 5 6 0\nEOF"}) {
    std::string text = head + layout;
    CHECK(tour_in(text.insert(text.find('\n', head.size()), "\nEDGE_WEIGHT_SECTION")).costs ==
          Costs{0, 1, 2, 3, 1, 0, 4, 5, 2, 4, 0, 6, 3, 5, 6, 0});
  }
}

TEST_CASE("each TSPLIB distance has its formula") {
  const auto length = [](const std::string& type, const std::string& origin,
                         const std::string& other) {
    return cost_of(tour_in("DIMENSION: 2\nEDGE_WEIGHT_TYPE: " + type + "\nNODE_COORD_SECTION\n2 " +
                           other + "\n1 " + origin),
                   std::vector{0, 1}) /
           2;
  };
  CHECK(length("EUC_2D", "0 0", "3 4.3") == 5);
  CHECK(length("CEIL_2D", "0 0", "3 4.3") == 6);
  CHECK(length("MAN_2D", "0 0", "3 4.3") == 7);
  CHECK(length("ATT", "0 0", "30 40") == 16);
  CHECK(length("GEO", "0 0", "0 1.30") == 167);
  CHECK(length("EUC_3D", "0 0 0", "2 3 6") == 7);
  CHECK(length("MAX_3D", "0 0 0", "2 3 6") == 6);
  CHECK(length("XRAY1", "0 0 0", "350 3 6") == 1'000);
}

TEST_CASE("a truncated or inconsistent instance is refused with its line") {
  const std::string head = "DIMENSION: 2\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n";
  check_throws("line 5: expected a coordinate, but the file ends", [&] { tour_in(head + "2 5"); });
  check_throws("line 5: city 1 is listed twice", [&] { tour_in(head + "1 5 5\n"); });
  check_throws("line 6: there is more data", [&] { tour_in(head + "2 5 5\n3 1 1\n"); });
  check_throws("line 1: DIMENSION is", [] { tour_in("DIMENSION: 99999999999\n"); });
  check_throws("TYPE is 'sop'", [] { tour_in("TYPE: SOP\n"); });
  check_throws("empty.tsp: the file has no", [] { read_tsplib(Folder().write("empty.tsp", "")); });
  check_throws("line 3: column 2: '95'", [] { tour_in("name,lat,lon\na,1,2\nb,95,2\n"); });
}

TEST_CASE("tables of points and of costs are told apart") {
  const Tsp capitals = std::get<Tsp>(read_instance(sample("capitals.csv")));
  CHECK(capitals.names[14] == "Paris");
  const Tsp pair{.points = {capitals.points[11], capitals.points[14]},
                 .distance = capitals.distance,
                 .open = true};
  CHECK(cost_of(pair, std::vector{0, 1}) == Approx(344).epsilon(0.005));
  for (const char* text : {"Y;X\n2,5;1\n4;3\n", "1,2.5\n3,4\n", "a 1 2.5\nb 3 4\n",
                           "x,y\nm,m\n1,2.5\n3,4\n", "1,1,2.5\n2,3,4\n"}) {
    CHECK(tour_in(text).points == std::vector<std::array<double, 3>>{{1, 2.5, 0}, {3, 4, 0}});
  }
  const double no = HUGE_VAL;
  for (const char* text : {"0,1,inf\n2,0,3\n4,,0\n", "Our costs,,\n,,\n0,1,inf\n2,0,3\n4,,0\n",
                           ",a,b,c\na,,1,\nb,2,,3\nc,4,-,\n", "to,c,a,b\na,,0,1\nb,3,2,0\nc,0,4,\n",
                           ",1,2,3\n1,0,1,\n2,2,0,3\n3,4,,0\n"}) {
    CAPTURE(std::string(text));
    CHECK(tour_in(text).costs == Costs{no, 1, no, 2, no, 3, 4, no, no});
  }
  CHECK(tour_in("0,1,2,3\n1,0,1,2\n2,1,0,1\n3,2,1,0\n").costs.size() == 16);
}

TEST_CASE("no row of points is left out unless it is no city, and then with a notice") {
  const std::string body = "a,1,2\nb,3,5\nc,4,4\n";
  const auto noted = [](const Tsp& problem, std::string_view part) {
    return problem.notices.size() == 1 && has(problem.notices[0], part);
  };
  CHECK(tour_in("name,x,y\n" + body + "Total,2,3\n").names.back() == "Total");
  CHECK(noted(tour_in("name,x,y\n" + body + "Total,8,11\n"), "skipped line 5 ('Total')"));
  CHECK(noted(tour_in("name,x,y\n" + body + "New shop\n"), "skipped line 5 ('New shop')"));
  CHECK(noted(tour_in("name,x,y\n,-,-\n" + body), "skipped line 2"));
  CHECK(noted(tour_in("name,x,y\nplace,km,km\n" + body), "skipped line 2"));
  check_throws("line 2: column 2", [&] { tour_in("name,x,y\nd,High Street,\n" + body); });
  check_throws("line 2: column 2", [&] { tour_in("name,x,y\nDepot,NA,NA\n" + body); });
  CHECK(noted(tour_in("name,Breite,Laenge\n" + body), "flat coordinates"));
  check_throws("line 2: column 2 is empty", [&] { tour_in("name,x,y\nDepot,,\n" + body); });
}

TEST_CASE("a matrix that is not square is refused with what made it so") {
  check_throws("4 rows of 3 cells behind a name such as 'x'",
               [] { tour_in("x,7,8,9\n7,0,1,2\n9,1,0,1\n6,2,1,0\n"); });
  check_throws("with nothing in column 2",
               [] { tour_in("0,,1,2,3\n1,,0,1,2\n2,,1,0,1\n3,,2,1,0\n"); });
}

TEST_CASE("all of TSPLIB gives its check lengths" * needs_shared() * doctest::test_suite("long")) {
  const Dataset known = read_dataset(shared("tsplib/optima.csv"), {.categorical = {"name"}});
  REQUIRE(known.rows() == 49);
  for (std::size_t row = 0; row < known.rows(); ++row) {
    const auto label = [&](const char* name) {
      return known.column(name).labels[static_cast<std::size_t>(known.column(name).values[row])];
    };
    std::vector<int> tour(static_cast<std::size_t>(known.column("n").values[row]));
    std::iota(tour.begin(), tour.end(), 0);
    CHECK(cost_of(read_tsplib(shared("tsplib/" + label("name") +
                                     (label("type") == "TSP" ? ".tsp" : ".atsp"))),
                  tour) == known.target().values[row]);
  }
}

}  // namespace
}  // namespace lasius::test
