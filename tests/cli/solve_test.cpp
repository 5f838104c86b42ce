#include "support/process.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

TEST_CASE("solve finds a path between named ends, and writes each kind of file") {
  const Folder folder;
  folder.write("line.csv", "name,x,y\nc,2,0\n=a,0,0\ne,4,0\nb,1,0\nd,3,0\n");
  const auto path = run_lasius(folder, {"solve", "line.csv", "--first", "b", "--last", "3",
                                        "--json", "-o", "out.csv"})
                        .json();
  CHECK(path["cost"] == 5);
  CHECK(path["solution"] == std::vector{4, 2, 1, 5, 3});
  CHECK(folder.read("out.csv").starts_with("stop,city,name\n1,4,b\n2,2,'=a\n"));
  const auto compared =
      run_lasius(folder, {"solve", "line.csv", "--method", "focused,acs:q0=0.5,elitist:weight=3",
                          "--runs", "2", "--max-evaluations", "30", "--json", "-o", "out.tour"})
          .json();
  CHECK(compared["results"][2]["runs"][1]["solutions_built"] == 30);
  CHECK(has(folder.read("out.tour"), "Length = 8\nTYPE : TOUR\nDIMENSION : 5\nTOUR_SECTION\n1\n"));
  CHECK(run_lasius(folder, {"solve", "line.csv", "--open", "-o", "open.tour"}).code == 0);
  CHECK(has(folder.read("open.tour"), "Length = 4\nTYPE : PATH\nDIMENSION : 5\nPATH_SECTION\n"));
  folder.write("q.dat", "2\n\n0 3\n1 0\n\n0 5\n2 0\n");
  CHECK(run_lasius(folder, {"solve", "q.dat", "-o", "q.sln"}).code == 0);
  CHECK(folder.read("q.sln") == "2 11\n2 1\n");
  check_refusal(run_lasius(folder, {"solve", "line.csv", "--first", "z"}), 2, "a city's name");
  folder.write("twins.csv", "name,x,y\na,0,0\na,1,0\nb,2,2\n");
  check_refusal(run_lasius(folder, {"solve", "twins.csv", "--first", "a"}), 2, "several cities");
  check_refusal(run_lasius(folder, {"solve", "q.dat", "--local-search", "2-opt"}), 2, "for tours");
  CHECK(run_lasius(folder, {"solve", "q.dat", "--stop-at", "11", "--json"}).json()["stop_reason"] ==
        "stop_at");
  CHECK(has(run_lasius(folder, {"solve", folder.write("bare.csv", "1,2\n3,4\n5,7\n")}).err,
            "notice: took columns"));
}

TEST_CASE("solve says when no tour exists") {
  const Folder folder;
  const Finished finished =
      run_lasius(folder, {"solve", folder.write("star.csv", "0,1,1,1\n1,0,,\n1,,0,\n1,,,0\n")});
  CHECK(finished.code == 1);
  CHECK(has(finished.err, "no tour was found"));
}

TEST_CASE("mine prints rules as text, CSV and JSON, and refuses bad thresholds") {
  const Folder folder;
  folder.write("b.txt", "tea milk\ntea milk milk\ntea\nbun\n");
  const auto with = [&](const char* support, const char* flag) {
    return run_lasius(folder,
                      {"mine", "b.txt", "--min-support", support, "--min-confidence", "0.9", flag});
  };
  const auto json = with("26%", "--json").json();
  CHECK(json["itemsets"].size() == 3);
  CHECK(json["rules"][0]["if"] == Words{"milk"});
  CHECK(json["rules"][0]["support"] == 0.5);
  CHECK(with("0.26", "--json").json() == json);
  CHECK(has(with("2", "--csv").out, "\nmilk,tea,2,0.5,1,1.33"));
  CHECK(has(with("2", "--quiet").out, "3 frequent itemsets and 1 rules"));
  for (const char* bad : {"0", "101%", "1.5", "x"})
    check_refusal(with(bad, "--quiet"), 2, "--min-support");
}

TEST_CASE("solve names the flag for a file that asks for more than a tour") {
  const Folder folder;
  folder.write("stops.csv", "x,y,demand\n0,0,0\n3,4,5\n");
  check_refusal(run_lasius(folder, {"solve", "stops.csv"}), 1, "--distance-only");
  CHECK(run_lasius(folder, {"solve", "stops.csv", "--distance-only", "--json"}).json()["cost"] ==
        10);
}

TEST_CASE("mine takes 1.0 for all baskets, and 1 for one") {
  const Folder folder;
  folder.write("b.txt", "tea milk\ntea\n");
  const auto itemsets = [&](const char* support) {
    return run_lasius(folder, {"mine", "b.txt", "--json", "--min-support", support})
        .json()["itemsets"]
        .size();
  };
  CHECK(itemsets("1.0") == 1);
  CHECK(itemsets("1.00") == 1);
  CHECK(itemsets("1") == 3);
}

TEST_CASE("solve says when rho leaves the trails as they are") {
  const Folder folder;
  const auto notices = [&](const char* method) {
    return run_lasius(folder, {"solve", sample("capitals.csv"), "--max-generations", "2",
                               "--method", method})
        .err;
  };
  CHECK(has(notices("max-min:rho=0"), "learn nothing"));
  CHECK(has(notices("acs:rho=0"), "learn nothing"));
  CHECK_FALSE(has(notices("ant-system:rho=0"), "learn nothing"));
}

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
