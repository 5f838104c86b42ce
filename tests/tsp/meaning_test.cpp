// A file is solved as the problem that it states, or is refused with the option that settles it.
#include "support/support.hpp"

namespace lasius::test {
namespace {

Tsp stated_tour(std::string_view text, std::optional<InstanceFormat> format = {},
                const Dialect& dialect = {}, const InstanceOptions& options = {}) {
  const Folder folder;
  return std::get<Tsp>(read_instance(folder.write("instance", text), format, dialect, options));
}

constexpr double no_edge = HUGE_VAL;

std::vector<double> four_cities() {
  return {no_edge, 5, 6, 7.5, 5, no_edge, 8, 9, 6, 8, no_edge, 4, 7.5, 9, 4, no_edge};
}

TEST_CASE("a TSPLIB file that asks for more than a tour is refused, unless distance alone counts") {
  const std::string tour =
      "DIMENSION: 2\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 4\n";
  for (const std::string& text :
       {"TYPE: CVRP\n" + tour, "TYPE: TSPTW\n" + tour, "TYPE: TSP\nCAPACITY: 9\n" + tour,
        "NAME: m\nSALESMEN: 2\n" + tour, tour + "DEMAND_SECTION\n1 0\n2 5\n",
        tour + "TIME_WINDOW_SECTION\n1 0 9\n2 0 1\nEOF\n",
        std::string("DIMENSION: 2\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_TYPE: THREED_COORDS\n"
                    "NODE_COORD_SECTION\n1 0 0 0\n2 3 4 9\n")}) {
    CAPTURE(text);
    check_throws("distance_only", [&] { stated_tour(text); });
    const Tsp relaxed = stated_tour(text, {}, {}, {.distance_only = true});
    CHECK(relaxed.notices.size() == 1);
    CHECK(minimize(relaxed).value == 10);
  }
  CHECK(stated_tour("NAME: t\nOPTIMUM: 10\n" + tour + "TOUR_SECTION\n1\n2\n-1\n").notices.size() ==
        2);
}

TEST_CASE("columns that may hold demands are refused, and those that describe a city are not") {
  for (const char* text :
       {"name,x,y,demand\na,0,0,1\nb,3,4,2\n", "demand,x,y\n1,0,0\n2,3,4\n",
        "Bedarf,x,y\n7,0,0\n4,3,4\n", "x,y,slot\n0,0,8:00-9:00\n3,4,9:00-12:00\n",
        "id,x,y,tw_a,tw_b\n1,0,0,0,9\n2,3,4,0,1\n", "name,x,y,window\na,0,0,early\nb,3,4,late\n"}) {
    CAPTURE(std::string(text));
    check_throws("distance_only", [&] { stated_tour(text); });
    CHECK(minimize(stated_tour(text, {}, {}, {.distance_only = true})).value == 10);
  }
  for (const char* text :
       {"StoreID,x,y\n17,0,0\n4,3,4\n", "Lfd,x,y\n1,0,0\n2,3,4\n",
        "name,country,x,y,population\na,Peru,0,0,900\nb,Chad,3,4,70\n",
        "name,x,y,delivery_address,zip\na,0,0,1 Main St,12345\nb,3,4,2 Elm St,54321\n"}) {
    CAPTURE(std::string(text));
    CHECK(minimize(stated_tour(text)).value == 10);
  }
  check_throws("no square matrix", [] { stated_tour("a,b,c,load\n0,1,2,5\n1,0,3,6\n2,3,0,7\n"); });
  check_throws("other names", [] { stated_tour("name,demand,due\na,1,50\nb,4,70\nc,2,20\n"); });
}

TEST_CASE("unnamed coordinates that may be degrees need their format") {
  const char* places = "a,60.5,0.5\nb,60.5,1.5\nc,60.5,1.5\n";
  check_throws("format = degrees", [&] { stated_tour(places); });
  CHECK(minimize(stated_tour(places, InstanceFormat::points)).value == 2);
  // A degree of longitude is 111.2 km x cos(60.5 degrees) there.
  CHECK(minimize(stated_tour(places, InstanceFormat::degrees)).value ==
        Approx(2 * 54.76).epsilon(0.002));
  CHECK(stated_tour("0.25,0.5\n0.75,0.125\n0.5,0.5\n").points.size() == 3);
  CHECK(stated_tour("250.5,100.5\n7.5,12.5\n1.5,0.5\n").points.size() == 3);
}

TEST_CASE("either half of a matrix is mirrored, in any layout") {
  for (const char* text :
       {"0,,,\n5,0,,\n6,8,0,\n7.5,9,4,0\n", "0,5,6,7.5\n,0,8,9\n,,0,4\n,,,0\n",
        ",5,6,7.5\n,,8,9\n,,,4\n,,,\n", ",,,\n5,,,\n6,8,,\n7.5,9,4,\n",
        "0\n5 0\n6 8 0\n7.5 9 4 0\n", "5\n6 8\n7.5 9 4\n", "5\t6\t7.5\n8\t9\n4\n",
        "0 5 6 7.5\n  0 8 9\n    0 4\n      0\n", "0\n5;0\n6;8;0\n7,5;9;4;0\n",
        "99\n5,99\n6,8,99\n7.5,9,4,99\n", "0 nan nan nan\n5 0 nan nan\n6 8 0 nan\n7.5 9 4 0\n",
        "Our costs\n\n0\n5,0\n6,8,0\n7.5,9,4,0\n", "0,1,2,3\n,5,6,7.5\n,,8,9\n,,,4\n,,,\n",
        ",0,1,2,3\n0,,,,\n1,5,,,\n2,6,8,,\n3,7.5,9,4,\n",
        ",0,1,2,3\n0,,5,6,7.5\n1,,,8,9\n2,,,,4\n3,,,,\n"}) {
    CAPTURE(std::string(text));
    CHECK(stated_tour(text).costs == four_cities());
  }
  for (const char* text :
       {",a,b,c,New York\na,0,,,\nb,5,0,,\nc,6,8,0,\nNew York,7.5,9,4,0\n",
        "km,a,b,c,New York\na,-,5,6,7.5\nb,,-,8,9\nc,,,-,4\nNew York,,,,\n",
        "a\nb,5\nc,6,8\nNew York,7.5,9,4\n", "Costs\na,0\nb,5,0\nc,6,8,0\nNew York,7.5,9,4,0\n",
        ",a,b,c\nb,5\nc,6,8\nNew York,7.5,9,4\n", ",b,c,New York\na,5,6,7.5\nb,,8,9\nc,,,4\n",
        "a,b,c,New York\n0\n5,0\n6,8,0\n7.5,9,4,0\n"}) {
    CAPTURE(std::string(text));
    const Tsp problem = stated_tour(text);
    CHECK(problem.costs == four_cities());
    CHECK(problem.names == std::vector<std::string>{"a", "b", "c", "New York"});
  }
}

TEST_CASE("a triangle may lack edges, and a half of infinities is missing edges") {
  std::vector<double> costs = four_cities();
  costs[1 * 4 + 3] = costs[3 * 4 + 1] = no_edge;
  CHECK(stated_tour("0,,,\n5,0,,\n6,8,0,\n7.5,,4,0\n").costs == costs);
  CHECK(stated_tour("0\n5,0\n6,8,0\n7.5,inf,4,0\n").costs == costs);
  CHECK_FALSE(minimize(stated_tour("0,1,2\ninf,0,3\ninf,inf,0\n")).feasible);
}

TEST_CASE("rows and columns that are other cities are refused") {
  check_throws("'b' is row 2 and column 1",
               [] { stated_tour(",b,c,d\na,1,2,3\nb,0,4,5\nc,4,0,6\n"); });
}

TEST_CASE("a half of zeros, and costs of -1, need an option") {
  const char* zeros = "0,5,6,7.5\n0,0,8,9\n0,0,0,4\n0,0,0,0\n";
  check_throws("format = triangle", [&] { stated_tour(zeros); });
  CHECK(stated_tour(zeros, InstanceFormat::triangle).costs == four_cities());
  CHECK(minimize(stated_tour(zeros, InstanceFormat::matrix)).value == 7.5);
  check_throws("no triangle",
               [] { stated_tour("0,1,2\n1,0,3\n2,3,0\n", InstanceFormat::triangle); });

  const char* marked = "0,1,-1\n2,0,3\n4,5,0\n";
  check_throws("missing = -1", [&] { stated_tour(marked); });
  CHECK(stated_tour(marked, {}, {.missing = std::vector<std::string>{}}).costs[2] == -1);
  CHECK(stated_tour("0,-2,-1\n2,0,3\n4,5,0\n").costs[2] == -1);
}

TEST_CASE("a row that numbers the columns is a header") {
  for (const char* text : {"0,1,2,3\n0,5,6,7.5\n5,0,8,9\n6,8,0,4\n7.5,9,4,0\n",
                           "1,2,3,4\n0,5,6,7.5\n5,0,8,9\n6,8,0,4\n7.5,9,4,0\n",
                           "0,1,2,3\n,5,6,7.5\n5,,8,9\n6,8,,4\n7.5,9,4,\n",
                           ",0,1,2,3\n0,0,5,6,7.5\n1,5,0,8,9\n2,6,8,0,4\n3,7.5,9,4,0\n",
                           ",0,1,2,3\n0,,5,6,7.5\n1,5,,8,9\n2,6,8,,4\n3,7.5,9,4,\n",
                           ",0,1,2,3\na,0,5,6,7.5\nb,5,0,8,9\nc,6,8,0,4\nd,7.5,9,4,0\n",
                           "  0 1 2 3\n0 0 5 6 7.5\n1 5 0 8 9\n2 6 8 0 4\n3 7.5 9 4 0\n"}) {
    CAPTURE(std::string(text));
    CHECK(stated_tour(text).costs == four_cities());
  }
  CHECK(minimize(stated_tour("0,1,2\n0,5,6\n5,0,8\n6,8,0\n")).value == 19);
  CHECK(minimize(stated_tour("0,1\n0,5\n6,0\n")).value == 11);
  CHECK(stated_tour(",0,1\n0,0,0\n1,3,4\n2,3,0\n").points.size() == 3);
  for (const char* text : {"0,1\n0,0\n3,4\n3,0\n", ",1,2,3\n1,,4,5\n2,4,,6\n3,5,6,\n"}) {
    check_throws("header = yes", [&] { stated_tour(text); });
    CHECK(stated_tour(text, {}, {.header = true}).cities() == 3);
    CHECK(stated_tour(text, {}, {.header = false}).cities() == 4);
  }
}

}  // namespace
}  // namespace lasius::test
