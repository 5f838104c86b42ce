// What predict adds to a prediction, and the options of train that it needs for that.
#include "support/shell.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

std::string header_of(const Finished& finished) {
  REQUIRE_MESSAGE(finished.code == 0, finished.err);
  return finished.out.substr(0, finished.out.find('\n'));
}

TEST_CASE("predict names the columns of quantiles, contributions and several targets") {
  const Folder folder;
  add_samples(folder);
  const auto run = [&](const std::string& line) { return run_shell(folder, "lasius " + line); };
  const auto trained = run("train iris.arff --target petallength,petalwidth --quantiles 0.1,0.9 "
                           "--effort quick -o two.json --report two.html --json")
                           .json();
  CHECK(trained["targets"].size() == 2);
  CHECK(header_of(run("predict two.json iris.arff")) ==
        "prediction_petallength,q_0.1_petallength,q_0.9_petallength,prediction_petalwidth,q_0.1_"
        "petalwidth,q_0.9_petalwidth");
  CHECK(run("score two.json iris.arff --target petalwidth --json").json()["coverage"] > 0.6);
  check_refusal(run("explain two.json iris.arff"), 2, "name one with --target");

  CHECK(run("train iris.arff --target class,petalwidth --quantiles 0.5 --metric f1 --effort quick "
            "-o mixed.json")
            .code == 0);
  CHECK(has(header_of(run("predict mixed.json iris.arff --probabilities --interval 0.8")),
            "p_Iris-virginica_class,prediction_petalwidth,lower_petalwidth"));

  CHECK(run("train pima.csv --validate-on pima-test.csv --increasing glucose --json")
            .json()["members"][0]["kind"] == "trees");
  CHECK(
      has(header_of(run("predict pima.model.json pima-test.csv --contributions --report why.html")),
          "prediction,base,c_"));
  CHECK(has(folder.read("why.html"), "Why row 1"));
  check_refusal(run("predict pima.model.json pima.csv --background pima.csv"), 2, "contributions");
}

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
