#include <csignal>
#include <set>
#include <sstream>
#include <thread>

#include "support/process.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

Words tuning(Words flags, const std::string& script) {
  flags.insert(flags.begin(), {"minimize", "--json"});
  flags.insert(flags.end(), {"--", "sh", "-c", script});
  return flags;
}

Words lines_of(const Folder& folder, std::string_view name) {
  Words lines;
  std::istringstream text(std::filesystem::exists(folder / name) ? folder.read(name) : "");
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

void await_lines(const Folder& folder, std::string_view name, std::size_t count) {
  for (int attempt = 0; attempt < 6'000 && lines_of(folder, name).size() < count; ++attempt) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  REQUIRE(lines_of(folder, name).size() >= count);
}

TEST_CASE("minimize tunes mixed variables under a constraint, alike on any threads") {
  const Folder folder;
  const auto run = [&](const char* threads) {
    return run_lasius(folder, tuning({"--var", "x=-5:5", "--var", "n=1:9:int", "--var", "kind=a,b",
                                      "--maximize", "--threads", threads, "--max-evaluations",
                                      "400", "--log", "log.csv"},
                                     "echo noise; awk 'BEGIN { print {x} - ({n} - 4)^2 + "
                                     "(\"{kind}\" == \"b\"), {x} - 2 }'"))
        .json();
  };
  const auto result = run("1");
  CHECK(result["value"].get<double>() == Approx(3).epsilon(0.02));
  CHECK(result["best"]["n"] == 4);
  CHECK(result["best"]["kind"] == "b");
  CHECK(result["feasible"] == true);
  CHECK(lines_of(folder, "log.csv").size() == 401);
  CHECK(run("5")["best"] == result["best"]);
}

TEST_CASE("minimize never runs a point twice, and passes arguments word for word") {
  const Folder folder;
  const auto result = run_lasius(folder, {"minimize", "--json", "--var", "g=0.5,0.25,2:ordered",
                                          "--var", "k=a b,$x", "--start", "k=$x,g=2", "--", "sh",
                                          "-c", "echo \"$1|$2|$3\" >> calls; echo {g}", "-",
                                          "{id}:{k}{g}", "[a,b]", "--json"})
                          .json();
  CHECK(result["evaluations"] == 6);
  CHECK(result["stop_reason"] == "converged");
  CHECK(lines_of(folder, "calls").size() == 6);
  CHECK(lines_of(folder, "calls").front() == "1:$x2|[a,b]|--json");
}

TEST_CASE("failed runs are reported, and a timeout leaves no process behind") {
  const Folder folder;
  const Finished finished =
      run_lasius(folder, tuning({"--var", "n=1:4:int", "--timeout", "1", "--log", "log.csv"},
                                "case {n} in 1) echo broken >&2; exit 3;; 2) setsid sleep 60 & "
                                "echo $! > pid; wait;; 3) echo what;; *) echo 7;; esac"));
  CHECK(finished.json()["value"] == 7);
  CHECK(has(finished.err, "(exit 3): broken"));
  CHECK(has(finished.err, "its last line is 'what'"));
  CHECK(has(folder.read("log.csv"), ",2,,,timeout,"));
  CHECK(::kill(std::stoi(folder.read("pid")), 0) != 0);
  CHECK(run_lasius(folder, tuning({"--var", "n=1:4:int"}, "echo nan {n}")).code == 1);
}

TEST_CASE("Ctrl-C prints the best so far, and leaves no process behind") {
  const Folder folder;
  const Process process(
      folder,
      lasius_command(tuning({"--var", "x=0:1"},
                            "[ {id} -lt 3 ] || { sleep 60 & echo $! > pid; wait; }; echo {x}")));
  await_lines(folder, "pid", 1);
  process.signal(SIGINT);
  const Finished finished = process.wait();
  CHECK(finished.code == 130);
  CHECK(nlohmann::json::parse(finished.out)["evaluations"] == 2);
  CHECK(::kill(std::stoi(folder.read("pid")), 0) != 0);
}

TEST_CASE("after kill -9, minimize resumes as if unbroken, and repeats no logged run") {
  const Folder folder;
  const std::string script =
      "echo {x} {y} >> calls; [ {id} != 45 ] || [ -e go ] || exec sleep 60; awk 'BEGIN { print "
      "sin(9 * {x}) + ({y})^2 }'";
  const Words flags{"--var", "x=-2:2", "--var", "y=-2:2", "--max-evaluations", "90"};
  Words saving = flags;
  saving.insert(saving.end(), {"--checkpoint", "run.json"});
  const Process process(folder, lasius_command(tuning(saving, script)));
  await_lines(folder, "calls", 45);
  process.signal(SIGKILL);
  CHECK(process.wait().code == 128 + SIGKILL);
  folder.write("go", "");
  folder.write("run.json.csv", folder.read("run.json.csv") + "45,0.1");  // a torn line

  check_refusal(run_lasius(folder, tuning(saving, script)), 2, "add --resume");
  check_refusal(run_lasius(folder, tuning({"--resume", "run.json", "--var", "x=0:1"}, script)), 2,
                "--var differs");
  saving.emplace_back("--resume");
  const auto resumed = run_lasius(folder, tuning(saving, script)).json();
  const Words calls = lines_of(folder, "calls");
  CHECK(calls.size() == 91);
  CHECK(std::set(calls.begin(), calls.end()).size() == 90);
  CHECK(resumed["evaluations"] == 90);
  CHECK(resumed["best"] == run_lasius(folder, tuning(flags, script)).json()["best"]);
}

TEST_CASE("minimize refuses bad usage in one line") {
  const Folder folder;
  for (const char* spec :
       {"x", "x=1:2:3", "x=2:1", "x=0:1:log", "x=a:b", "x=0.5:2:int", "id=0:1", "x=", "x=a,a"}) {
    CAPTURE(spec);
    check_refusal(run_lasius(folder, tuning({"--var", spec}, "echo 1")), 2, "");
  }
  check_refusal(run_lasius(folder, tuning({"--var", "x=0:1", "--start", "2"}, "echo {x}")), 2,
                "'x'");
  check_refusal(run_lasius(folder, {"minimize", "--var", "x=0:1"}), 2, "after --");
  check_refusal(run_lasius(folder, {"minimize", "--var", "x=0:1", "--", "./absent", "{x}"}), 1,
                "cannot run ./absent");
}

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
