#include "support/process.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

Words brief_designs(const Words& more) {
  Words command{"train", "t.csv",    "--method", "hybrid:local=adam:epochs=2", "--validation-folds",
                "2",     "--hidden", "4"};
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

void write_marked_table(const Folder& folder) {
  std::string text = "<script>,kind,y\n";
  for (int row = 0; row < 60; ++row) {
    text += std::to_string(row % 17) + (row % 3 == 0 ? ",a," : ",b,") +
            std::to_string(row % 17 * 0.3) + '\n';
  }
  folder.write("t.csv", text);
}

TEST_CASE("train says what it chose for each column, as text, as JSON and in the report") {
  const Folder folder;
  write_marked_table(folder);
  const Finished finished =
      run_lasius(folder, brief_designs({"--designs", "4", "--report", "r.html"}));
  CHECK(has(finished.out, "The search tried 4 designs"));
  CHECK(has(finished.out, "the scores are too good"));
  CHECK(has(finished.out, "\n<script>  "));
  const std::string page = folder.read("r.html");
  for (const char* part : {"Error over time", "Error against size", "<td>&#60;script"})
    CHECK(has(page, part));
  CHECK_FALSE(has(page, "<script"));

  const auto small =
      run_lasius(folder, brief_designs({"--designs", "3", "--max-weights", "13", "--json"})).json();
  CHECK(small["weights"] == 13);
  CHECK(small["unused_columns"] == nlohmann::json{"kind"});
  CHECK(small["designs"][0]["columns"][0]["use"] == "line");
  CHECK(small["designs_tried"].size() == 3);

  check_refusal(run_lasius(folder, brief_designs({"--design-from", "t.model.json"})), 2,
                "another file");
  check_refusal(run_lasius(folder, brief_designs({"--max-weights", "1", "-o", "x.json"})), 2,
                "error: --max-weights is 1, but");
  const Words again = brief_designs({"--design-from", "t.model.json", "-o", "new.json", "--json"});
  CHECK(run_lasius(folder, again).json()["designs"] == small["designs"]);
}

TEST_CASE("train resumes a search with more designs, and spares a checkpoint") {
  const Folder folder;
  write_marked_table(folder);
  REQUIRE(run_lasius(folder, brief_designs({"--designs", "3", "--checkpoint", "c.json"})).code ==
          0);
  check_refusal(run_lasius(folder, brief_designs({"--designs", "3", "--checkpoint", "c.json"})), 2,
                "--resume");
  check_refusal(run_lasius(folder, brief_designs({"--designs", "3", "--resume", "t.model.json",
                                                  "-o", "m.json"})),
                1, "not a lasius design-checkpoint");
  REQUIRE(run_lasius(folder, brief_designs({"--designs", "8", "--resume", "c.json"})).code == 0);
  REQUIRE(run_lasius(folder, brief_designs({"--designs", "8", "-o", "whole.json"})).code == 0);
  CHECK(folder.read("t.model.json") == folder.read("whole.json"));
}

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
