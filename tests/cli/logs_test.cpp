// Which rows of a log `minimize` takes, and which values it trusts.
#include <csignal>

#include "support/shell.hpp"
#include "support/tuning.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

Finished minimize_with(const Folder& folder, const std::string& arguments) {
  return run_shell(folder, "lasius minimize --json " + arguments);
}

TEST_CASE("a log that is cut anywhere gives its whole rows, and takes new ones" *
          doctest::test_suite("long")) {
  const std::string header = "id,n,value,constraints,status,seconds\n";
  const std::string whole = header + "1,1,30,,ok,0.002\n";
  const std::string last = "2,2,25,,ok,0.002\n";
  const std::size_t to_seconds = last.rfind(',') + 1;
  for (std::size_t length = 0; length <= last.size(); ++length) {
    CAPTURE(length);
    const Folder folder;
    folder.write("log.csv", whole + last.substr(0, length));
    const bool has_result = length >= to_seconds;
    const auto result =
        minimize_with(folder, "--var n=1:2:int --history log.csv --log log.csv -- echo 4{n}")
            .json();
    CHECK(result["value"] == (has_result ? 25 : 30));
    const Words lines = lines_of(folder, "log.csv");
    REQUIRE(lines.size() == 3);
    CHECK(lines[2].starts_with(has_result ? "2,2,25,,ok," : "2,2,42,,ok,"));
  }
  for (const std::string& text :
       {header.substr(0, 9), header + "1,", whole + "2,2,2\n", whole + std::string(9, '\0')}) {
    const Folder folder;
    folder.write("log.csv", text);
    CHECK(minimize_with(folder, "--var n=1:2:int --log log.csv -- echo {n}").code == 0);
    CHECK(lines_of(folder, "log.csv").front() + '\n' == header);
    for (const std::string& line : lines_of(folder, "log.csv"))
      CHECK(std::ranges::count(line, ',') == 5);
  }
}

TEST_CASE("a history may have other line ends, and numbers as a spreadsheet writes them") {
  const Folder folder;
  for (const std::string rows :
       {"\r1,1,7,,ok,1\r2,2,-1.5,,ok,1\r", "\r\n1,1,7,,ok,1\r\n2,2,(1.5),,ok,1\r\n"}) {
    folder.write("log.csv", "id,n,value,constraints,status,seconds" + rows);
    CHECK(minimize_with(folder, "--var n=1:2:int --history log.csv -- echo {n}").json()["value"] ==
          -1.5);
  }
}

TEST_CASE("a history's names may be in another case") {
  const Folder folder;
  folder.write("old.csv", "N,VALUE\n1,-1.5\n");
  const Finished finished = minimize_with(folder, "--var n=1:2:int --history old.csv -- echo {n}");
  CHECK(finished.json()["value"] == -1.5);
  CHECK_FALSE(has(finished.err, "not used"));
}

TEST_CASE("a checkpoint whose count is no integer is refused") {
  const Folder folder;
  const std::string search = "--var n=1:6:int --checkpoint run.json --resume -- echo {n}";
  REQUIRE(minimize_with(folder, search).code == 0);
  std::string saved = folder.read("run.json");
  saved.insert(saved.find(',', saved.rfind(R"("equalities":)")), ".5");
  folder.write("run.json", saved);
  check_refusal(minimize_with(folder, search), 1, "no integer");
}

TEST_CASE("a search resumes from a log whose end was lost") {
  const Folder folder;
  const std::string search = "--var n=1:6:int --checkpoint run.json --resume ";
  REQUIRE(minimize_with(folder, search + "--max-evaluations 3 -- echo 1{n}").code == 0);
  const std::string log = folder.read("run.json.csv");
  folder.write("run.json.csv", log.substr(0, log.rfind(",,ok") - 1));
  const Finished resumed = minimize_with(folder, search + "--max-evaluations 30 -- echo 1{n}");
  CHECK(resumed.json()["value"] == 11);
  CHECK(has(resumed.err, "line 4: the unfinished row"));
  CHECK_FALSE(has(resumed.err, "another search"));
}

TEST_CASE("another command, or a changed script, does not resume a search unless it is trusted") {
  const Folder folder;
  const std::string search = "--var n=1:6:int --max-evaluations 2 --checkpoint run.json --resume ";
  folder.write("cost.sh", "echo $1 >> $2; echo $1\n");
  folder.write("output", "");
  const double best =
      minimize_with(folder, search + "--json -- sh cost.sh {n} output").json()["value"];
  CHECK(minimize_with(folder, search + "--json -- sh cost.sh {n} output").json()["value"] == best);
  const std::string checkpoint = folder.read("run.json");
  check_refusal(minimize_with(folder, search + "-- echo {n}"), 2, "--trust-old-values");
  folder.write("cost.sh", "echo -$1\n");
  check_refusal(minimize_with(folder, search + "-- sh cost.sh {n} output"), 2,
                "the file cost.sh differs");
  CHECK(folder.read("run.json") == checkpoint);
  CHECK(minimize_with(folder, search + "--trust-old-values --json -- echo 9{n}").json()["value"] ==
        best);
}

TEST_CASE("a killed search takes its own rows of a log, and none that another program has added") {
  for (const bool asynchronous : {false, true}) {
    const Folder folder;
    Words flags{"--var", "n=1:6:int", "--log", "log.csv", "--checkpoint", "run.json", "--resume"};
    if (asynchronous) flags.emplace_back("--async");
    const Words search =
        tuning(flags, "echo {n} >> calls; [ {id} != 3 ] || exec sleep 600; echo 1{n}");
    const Process killed(folder, lasius_command(search));
    await_lines(folder, "calls", 3);
    killed.signal(SIGKILL);
    CHECK(killed.wait().code == 128 + SIGKILL);
    REQUIRE(minimize_with(folder, "--var n=1:6:int --log log.csv -- echo -{n}").code == 0);

    const Finished resumed = run_lasius(folder, search);
    CHECK(resumed.json()["value"] == 11);
    CHECK(has(resumed.err, "6 runs of another search"));
    CHECK(lines_of(folder, "calls").size() == 3 + 4);
    CHECK_FALSE(std::filesystem::exists(folder / ".lasius-run.json.rows"));
  }
}

TEST_CASE("a search takes no values from another log under its log's name") {
  const Folder folder;
  const std::string search = "--var n=1:6:int --log log.csv --checkpoint run.json --resume ";
  REQUIRE(minimize_with(folder, search + "--max-evaluations 3 -- echo 1{n}").code == 0);
  std::filesystem::remove(folder / "log.csv");
  REQUIRE(minimize_with(folder, "--var n=1:6:int --log log.csv -- echo -{n}").code == 0);
  CHECK(minimize_with(folder, search + "--max-evaluations 30 -- echo 1{n}").json()["value"] == 11);
}

TEST_CASE("the order of the --var flags does not make other variables") {
  const Folder folder;
  const std::string rest = " --log log.csv --checkpoint run.json --resume -- echo {a}{b}";
  REQUIRE(minimize_with(folder,
                        "--var a=1:2:int --var b=7:8:int --start 2,8 --max-evaluations 2" + rest)
              .code == 0);
  const Finished resumed = minimize_with(
      folder, "--var b=7:8:int --var a=1:2:int --start 8,2 --max-evaluations 9" + rest);
  CHECK(resumed.json()["best"] == nlohmann::json{{"a", 1}, {"b", 7}});
  CHECK(resumed.err.empty());
  CHECK(minimize_with(folder,
                      "--var b=7:8:int --var a=1:2:int --start 8,1 --max-evaluations 1 --log "
                      "log.csv -- echo {a}{b}")
            .code == 0);
  CHECK(lines_of(folder, "log.csv").back().starts_with("5,1,8,18,"));
  CHECK_FALSE(std::filesystem::exists(folder / "log.csv.1"));
}

TEST_CASE("a history that shows itself to be of another problem is refused") {
  const Folder folder;
  for (const std::string sign : {"", "-"})
    REQUIRE(minimize_with(folder, "--var n=1:2:int --log two.csv -- echo " + sign + "{n}").code ==
            0);
  check_refusal(minimize_with(folder, "--var n=1:2:int --history two.csv -- echo {n}"), 1,
                "two programs");
  CHECK(minimize_with(folder,
                      "--var n=1:2:int --history two.csv --noisy --max-evaluations 5 -- echo {n}")
            .json()
            .contains("best"));

  folder.write("more.csv", "id,n,size,value,constraints,status,seconds\n1,1,50,0.5,,ok,1\n");
  const std::string search = "--var n=1:2:int --history more.csv ";
  check_refusal(minimize_with(folder, search + "-- echo {n}"), 1, "the column 'size'");
  CHECK(minimize_with(folder, search + "--trust-old-values -- echo {n}").json()["value"] == 0.5);
}

TEST_CASE("a checkpoint's default log destroys no file") {
  const Folder folder;
  folder.write("run.csv", "id,name\n1,mine\n");
  check_refusal(minimize_with(folder, "--var n=1:2:int --checkpoint run -- echo {n}"), 1, "--log");
  CHECK(folder.read("run.csv") == "id,name\n1,mine\n");
}

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
