// What the command writes destroys nothing, runs no formula, and carries its notices.
#include <fmt/core.h>

#include <csignal>

#include "support/shell.hpp"
#include "support/tuning.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

constexpr const char* small_table = "a,b,c\n1.5,2.1,p\n2.5,3.9,p\n3.5,6.2,q\n4.5,7.7,q\n";

Finished train_small(const Folder& folder, const std::string& flags) {
  return run_shell(folder, "lasius train t.csv --decay 1 --validation-folds 0 " + flags);
}

TEST_CASE("train's default name replaces only a model of its target, and keeps that one") {
  const Folder folder;
  folder.write("t.csv", small_table);
  REQUIRE(train_small(folder, "").code == 0);
  const std::string first = folder.read("t.model.json");
  check_refusal(train_small(folder, "--target b"), 2, "with -o");
  CHECK(train_small(folder, "").code == 0);
  CHECK_FALSE(std::filesystem::exists(folder / "t.model.json.1"));

  folder.write("t.model.json.1", "mine");
  CHECK(has(train_small(folder, "--seed 1").err, "kept as t.model.json.2"));
  CHECK(folder.read("t.model.json.1") == "mine");
  CHECK(folder.read("t.model.json.2") == first);
  CHECK(folder.read("t.model.json") != first);

  folder.write("t.model.json", "{}");
  check_refusal(train_small(folder, ""), 2, "with -o");
  CHECK(folder.read("t.model.json") == "{}");
  CHECK(train_small(folder, "-o t.model.json").code == 0);
  CHECK(folder.read("t.model.json") == first);
}

TEST_CASE("export's default name replaces only an export, and keeps that one") {
  const Folder folder;
  folder.write("t.csv", small_table);
  REQUIRE(train_small(folder, "-o m.json").code == 0);
  std::vector<std::pair<std::string, std::string>> formats{{"c", "m.h"}};
#ifdef LASIUS_WITH_ONNX
  formats.emplace_back("onnx", "m.onnx");
#endif
  for (const auto& [format, file] : formats) {
    const std::string command = "lasius export m.json --format " + format;
    REQUIRE(run_shell(folder, command).code == 0);
    const std::string first = folder.read(file);
    CHECK(run_shell(folder, command + " --name other").code == 0);
    CHECK(folder.read(file + ".1") == first);
    CHECK(folder.read(file) != first);
    folder.write(file, "/* Calls lasius. */\n");
    check_refusal(run_shell(folder, command), 2, "with -o");
    CHECK(folder.read(file) == "/* Calls lasius. */\n");
  }
}

TEST_CASE("an interrupted training leaves the model that was there") {
  for (const auto& [signal, output] :
       {std::pair{SIGINT, Words{}}, {SIGTERM, {"-o", "t.model.json"}}}) {
    const Folder folder;
    folder.write("t.csv", small_table);
    REQUIRE(train_small(folder, "").code == 0);
    const std::string finished_model = folder.read("t.model.json");
    Words endless{"train", "t.csv",        "--method", "aco-r", "--stall",
                  "0",     "--time-limit", "1000",     "--json"};
    endless.insert(endless.end(), output.begin(), output.end());
    const Process training(folder, lasius_command(endless));
    training.await_handler();
    training.signal(signal);
    const Finished ended = training.wait();
    CHECK(ended.code == 130);
    CHECK(folder.read("t.model.json") == finished_model);
    CHECK(nlohmann::json::parse(ended.out)["model"] == "t.model.json.unfinished.1");
    CHECK(has(ended.err, "saved as t.model.json.unfinished.1"));
    CHECK(Model::load(folder / "t.model.json.unfinished.1").target().name == "c");
  }
}

TEST_CASE("Ctrl-C ends an explanation, alone and in a report" * doctest::test_suite("long")) {
  // So many inputs and weights take far longer to explain than a signal takes to arrive.
  constexpr int columns = 200;
  const Folder folder;
  std::string table;
  for (int row = 0; row < 2'000; ++row) {
    for (int c = 1; c <= columns; ++c) table += fmt::format("{}.5,", row * c % 211);
    table += row % 2 == 0 ? "p\n" : "q\n";
  }
  folder.write("t.csv", table);
  const Process training(
      folder, lasius_command({"train", "t.csv", "--hidden", "400,400", "--networks", "1", "--decay",
                              "1", "--validation-folds", "0", "--max-evaluations", "1", "--report",
                              "page.html"}));
  await_lines(folder, "t.model.json", 1);
  training.signal(SIGINT);
  CHECK(training.wait().code == 130);
  CHECK_FALSE(has(folder.read("page.html"), "Importances"));

  const Process explaining(
      folder, lasius_command({"explain", "t.model.json", "t.csv", "--repeats", "1000"}));
  explaining.await_handler();
  explaining.signal(SIGINT);
  check_refusal(explaining.wait(), 130, "interrupted");
}

TEST_CASE("no output replaces the file on standard input") {
  const Folder folder;
  folder.write("t.csv", small_table);
  REQUIRE(train_small(folder, "-o m.json").code == 0);
  for (const std::string command :
       {"predict m.json - -o t.csv", "predict m.json /dev/stdin -o t.csv", "train - -o t.csv",
        "evaluate - --predictions t.csv", "score m.json - --report t.csv",
        "explain m.json - --report t.csv", "solve - -o t.csv", "mine - --min-support 1 -o t.csv",
        "export - --format c -o t.csv",
        "minimize --var a=0:9 --history - --trace t.csv -- echo {a}"}) {
    CAPTURE(command);
    check_refusal(run_shell(folder, "lasius " + command + " < t.csv"), 2, "another file");
    CHECK(folder.read("t.csv") == small_table);
  }
  REQUIRE(run_shell(folder, "lasius predict m.json - -o out.csv < t.csv").code == 0);
  CHECK(folder.read("out.csv") == run_shell(folder, "lasius predict m.json t.csv").out);
}

TEST_CASE("every command's JSON has the notices that it prints") {
  const Folder folder;
  folder.write("t.csv", std::string("Our table\n") + small_table);
  folder.write("cities.csv", "1,2\n3,4\n5,7\n");
  const auto count_notices = [&](const std::string& command, const std::string& rest = "") {
    CAPTURE(command);
    const Finished finished = run_shell(folder, "lasius " + command + " --json " + rest);
    const Words notices = finished.json().at("notices");
    std::string printed;
    for (const std::string& notice : notices) printed += "lasius: notice: " + notice + '\n';
    CHECK(printed == finished.err);
    return notices.size();
  };
  for (const char* command :
       {"train t.csv --decay 1 -o m.json", "predict m.json t.csv", "score m.json t.csv",
        "explain m.json t.csv", "evaluate t.csv t.csv --decay 1 --folds 2", "inspect t.csv",
        "solve cities.csv", "mine t.csv --min-support 1"}) {
    CHECK(count_notices(command) > 0);
  }
  CHECK(count_notices("minimize --var n=1:2:int --checkpoint run.json --resume", "-- echo 1") == 2);
  CHECK(count_notices("export m.json -o m.h") == 0);
  CHECK(count_notices("info") == 0);
}

TEST_CASE("no part of a cell is a formula, wherever a spreadsheet splits it") {
  const Folder folder;
  folder.write("t.csv", small_table);
  REQUIRE(train_small(folder, "-o m.json").code == 0);
  const std::vector<std::pair<std::string, std::string>> cases{
      {"x;=1+1", "x;'=1+1"},
      {"=a; @b;+c", "'=a;' @b;'+c"},
      {"x\t-2+3", "x\t'-2+3"},
      {"\"x\n=1\"", "\"x\n'=1\""},
      {R"("x;""=1")", R"("x;'""=1")"},
      {"\uff1d1+1", "'\uff1d1+1"},
      {"\uff20a;\uff0bb;\uff0dc", "'\uff20a;'\uff0bb;'\uff0dc"},
      {"x;-1.5;+2;-;a=b;", "x;-1.5;+2;-;a=b;"}};
  for (const auto& [given, wanted] : cases) {
    folder.write("new.csv", "a,b,note\n1.5,2.1," + given + '\n');
    const Finished finished =
        run_shell(folder, "lasius predict m.json new.csv --keep note --keep-first --separator ,");
    CHECK_MESSAGE(finished.out.starts_with("note,prediction\n" + wanted + ','), finished.out);
    CHECK(has(finished.err, "apostrophe") == (given != wanted));
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
