#include "support/process.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

/// Runs a shell script in which $0 is the command.
Finished in_shell(const Folder& folder, const std::string& script) {
  return Process(folder, {"sh", "-c", script, LASIUS_COMMAND}).wait();
}

TEST_CASE("a table that is written is compressed as its name says") {
  const Folder folder;
  const auto check_writes = [&](const std::string& line) {
    REQUIRE(in_shell(folder, line + " plain.csv && " + line + " packed.csv.gz").code == 0);
    CHECK_MESSAGE(in_shell(folder, "gzip -dc packed.csv.gz | cmp - plain.csv").code == 0, line);
  };
  std::filesystem::copy(sample(""), folder.path());
  REQUIRE(in_shell(folder, R"("$0" train iris.csv --effort quick)").code == 0);
  check_writes(R"("$0" mine labor.arff --min-support 50% -o)");
  check_writes(R"("$0" solve capitals.csv --max-evaluations 50 -o)");
  check_writes(R"("$0" evaluate iris.csv --effort quick --folds 2 --predictions)");
  const std::string predict = R"("$0" predict iris.model.json iris.csv --probabilities -o)";
  check_writes(predict);
  for (const auto& [ending, magic] :
       {std::pair{".bz2", "BZh"}, {".xz", "7zXZ"}, {".zst", "\xb5\x2f\xfd"}, {".zip", "PK"}}) {
    const std::string name = std::string("packed.csv") + ending;
    REQUIRE(in_shell(folder, predict + name).code == 0);
    CHECK(has(in_shell(folder, "head -c 6 " + name).out, magic));
    CHECK(in_shell(folder, R"("$0" inspect --json )" + name).json()["rows"] == 150);
  }
}

TEST_CASE("a table comes through standard input, and inspect shows each guess") {
  const Folder folder;
  const auto json =
      in_shell(folder, R"(printf 'Title\nx;y\n1,5;a\n2,5;b\n' | gzip | "$0" inspect - --json)")
          .json();
  CHECK(json["separator"] == ";");
  CHECK(json["decimal"] == ",");
  CHECK(json["skip"] == 1);
  CHECK(json["header"] == true);
}

TEST_CASE("labels survive, formulas are neutralised, and control characters stay off the screen") {
  const Folder folder;
  folder.write("t.csv",
               "x\x1b[2J,note,y\n1,=1+1,-1\n1,@a,-1\n2,-2+3,+1\n2,-1e-5,+1\n3,\"a,\"\"b\","
               "\u009bc\n3,+cmd,\u009bc\n");
  for (const Words& command : std::vector<Words>{{"inspect", "t.csv"},
                                                 {"train", "t.csv", "--decay", "0.01"},
                                                 {"evaluate", "t.csv", "--folds", "2"},
                                                 {"mine", "t.csv", "--min-support", "1"},
                                                 {"inspect", "t.csv", "--target", "z"}}) {
    const Finished finished = run_lasius(folder, command);
    CHECK((finished.out + finished.err).find_first_of("\x1b\x9b") == std::string::npos);
  }
  CHECK(run_lasius(folder, {"predict", "t.model.json", "t.csv", "--keep", "note"}).out ==
        "prediction,note\n-1,'=1+1\n-1,'@a\n+1,'-2+3\n+1,-1e-5\n\u009bc,\"a,\"\"b\"\n\u009bc,'+"
        "cmd\n");
  CHECK(
      run_lasius(folder, {"predict", "t.model.json", "t.csv", "--json"}).json()["predictions"][5] ==
      "\u009bc");
}

TEST_CASE("a write that fails leaves the old file whole, and a closed pipe loses no model") {
  const Folder folder;
  const std::string train = "\"$0\" train " + sample("iris.arff").string() + " -o m.json";
  folder.write("m.json", "old");
  check_refusal(in_shell(folder, "ulimit -f 1; " + train), 1, "cannot write m.json");
  CHECK(folder.read("m.json") == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
  check_refusal(in_shell(folder, "\"$0\" info > /dev/full"), 1, "standard output");
  CHECK(in_shell(folder, train + " | true").err.empty());
  CHECK(Model::load(folder / "m.json").networks() == 4);
}

// The sanitizers need more addresses than any limit allows.
#ifndef __SANITIZE_ADDRESS__
TEST_CASE("under ulimit -v, what is too large is refused" * doctest::test_suite("long")) {
  const Folder folder;
  const std::string limited = "ulimit -v 400000; ";
  check_refusal(
      in_shell(folder, limited + "\"$0\" train --hidden 3000,3000 " + sample("iris.arff").string()),
      1, "memory");
  check_refusal(in_shell(folder, limited + "yes 1,2,3,4,5,6,7,8 2>&- | \"$0\" inspect -"), 1,
                "memory");
  check_refusal(
      in_shell(folder, "yes '' 2>&- | head -c 200000000 2>&- | gzip -1 2>&- | \"$0\" inspect -"), 1,
      "limit");
}
#endif

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
