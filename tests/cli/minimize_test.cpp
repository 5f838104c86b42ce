#include <csignal>
#include <set>
#include <sstream>
#include <thread>

#include "support/tuning.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

TEST_CASE("minimize tunes mixed variables under a constraint, alike on any threads" *
          doctest::test_suite("long")) {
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

TEST_CASE("failed runs are reported, and a timeout leaves no process behind" *
          doctest::test_suite("long")) {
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
  const Finished invalid = run_lasius(folder, tuning({"--var", "n=1:4:int"}, "echo nan {n}"));
  CHECK(invalid.code == 1);
  CHECK(has(invalid.err, "nan"));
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

TEST_CASE("after kill -9, minimize resumes as if unbroken, and repeats no logged run" *
          doctest::test_suite("long")) {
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

/// Runs a script in which $0 is the command.
Finished in_bash(const Folder& folder, const std::string& script) {
  return Process(folder, {"bash", "-c", script, LASIUS_COMMAND}).wait();
}

TEST_CASE("minimize leaves alone the children that it did not start") {
  const Folder folder;
  in_bash(folder,
          R"(exec "$0" minimize --var x=0:1 --max-evaluations 5 -- echo {x} > >(cat > out))");
  await_lines(folder, "out", 3);
  CHECK(has(folder.read("out"), "after 5 evaluations"));
}

TEST_CASE("no descendant outlives a minimize that is hung up on or killed") {
  for (const int signal : {SIGHUP, SIGKILL}) {
    const Folder folder;
    const Process process(
        folder,
        lasius_command(tuning(
            {"--var", "x=0:1"},
            "sleep 600 & echo $! >> pids; setsid sleep 600 & echo $! >> pids; wait; echo {x}")));
    await_lines(folder, "pids", 2);
    process.signal(signal);
    CHECK(process.wait().code == 128 + signal);
    for (const std::string& id : lines_of(folder, "pids")) {
      for (int attempt = 0; attempt < 3'000 && std::filesystem::exists("/proc/" + id); ++attempt) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
      }
      CHECK_FALSE(std::filesystem::exists("/proc/" + id));
    }
  }
}

TEST_CASE("the time limit ends even the first run") {
  const Folder folder;
  check_refusal(
      run_lasius(folder, tuning({"--var", "x=0:1", "--time-limit", "0.1"}, "sleep 60; echo {x}")),
      1, "within --time-limit");
}

TEST_CASE("minimize gives up on a command that always fails, and says why") {
  const Folder folder;
  const std::string script =
      "echo >> calls; [ {id} -gt 12 ] || { echo no licence >&2; exit 4; }; echo {x}";
  Words flags{"--var", "x=0:1", "--max-evaluations", "30"};
  const Finished finished = run_lasius(folder, tuning(flags, script));
  CHECK(finished.code == 1);
  CHECK(has(finished.err, "the last one failed (exit 4): no licence"));
  CHECK(lines_of(folder, "calls").size() == 10);
  flags.insert(flags.end(), {"--max-failures", "0"});
  CHECK(run_lasius(folder, tuning(flags, script)).json()["failed_evaluations"] == 12);
}

TEST_CASE("minimize works when SIGCHLD is ignored") {
  const auto result =
      in_bash(
          {},
          R"(trap '' CHLD; exec "$0" minimize --json --var n=1:3:int --timeout 30 -- sh -c 'echo {n}; [ {n} != 1 ]')")
          .json();
  CHECK(result["value"] == 2);
  CHECK(result["failed_evaluations"] == 1);
}

TEST_CASE("a placeholder can be passed literally") {
  const Folder folder;
  run_lasius(folder, tuning({"--var", "n=7,8", "--start", "7", "--max-evaluations", "1"},
                            "echo '{literal:n} {literal:id} {literal:m} {{n}}' > said; echo 1"));
  CHECK(folder.read("said") == "{n} {id} {literal:m} {7}\n");
}

TEST_CASE("searches add to one log in turn, and each resumes from its own rows") {
  const Folder folder;
  const auto search = [&](const std::string& checkpoint, const char* budget,
                          const std::string& value) {
    return run_lasius(folder, tuning({"--var", "n=1:6:int", "--log", "log.csv", "--checkpoint",
                                      checkpoint, "--resume", "--max-evaluations", budget},
                                     "echo {id} >> " + checkpoint + ".ids; echo " + value));
  };
  CHECK(search("a", "2", "1{n}").code == 0);
  const std::string first_rows = folder.read("log.csv");
  CHECK(has(search("b", "3", "2{n}").err, "2 runs of another search"));
  CHECK(search("a", "6", "1{n}").json()["value"] == 11);
  const auto second = search("b", "6", "2{n}").json();
  CHECK(second["value"] == 21);
  CHECK(second["evaluations"] == 6);
  CHECK(folder.read("a.ids") == "1\n2\n6\n7\n8\n9\n");
  CHECK(folder.read("b.ids") == "3\n4\n5\n10\n11\n12\n");
  CHECK(folder.read("log.csv").starts_with(first_rows));
  CHECK(lines_of(folder, "log.csv").size() == 13);
}

TEST_CASE("a file that is not this search's log is refused and left whole") {
  const Folder folder;
  for (const char* text : {"notes without a line end", "id,y,value\n1,2,3\n",
                           "id,x,value,constraints,status,seconds\n1,0.5,1,,ok,1\nmy note"}) {
    folder.write("old.csv", text);
    check_refusal(run_lasius(folder, tuning({"--var", "x=0:1", "--log", "old.csv"}, "echo {x}")), 1,
                  "not a log of these variables");
    CHECK(folder.read("old.csv") == text);
  }
}

TEST_CASE("a log of other variables is set aside, so that a script can use one name for all") {
  const Folder folder;
  const auto search = [&](const std::string& name) {
    const Words flags{"--var", name + "=0:1", "--max-evaluations", "3", "--log", "log.csv"};
    const Finished finished = run_lasius(folder, tuning(flags, "echo {" + name + "}"));
    CHECK(finished.code == 0);
    CHECK(folder.read("log.csv").starts_with("id," + name + ",value,"));
    CHECK(lines_of(folder, "log.csv").size() == 4);
    return finished.err;
  };
  search("x");
  const std::string first = folder.read("log.csv");
  CHECK(has(search("y"), "now in log.csv.1"));
  const std::string second = folder.read("log.csv");
  CHECK(has(search("z"), "now in log.csv.2"));
  CHECK(folder.read("log.csv.1") == first);
  CHECK(folder.read("log.csv.2") == second);
}

TEST_CASE("outputs to a redirected standard output are added to its file") {
  const Folder folder;
  folder.write("all", "earlier\n");
  CHECK(
      in_bash(
          folder,
          R"("$0" minimize --var n=1:2:int --log /dev/stdout --trace /dev/fd/3 -- echo {n} >> all 3>> trace; "$0" minimize --var n=1:2:int --trace /dev/stdout -- echo {n} >> all)")
          .code == 0);
  const std::string all = folder.read("all");
  CHECK(all.starts_with("earlier\nid,n,value,"));
  CHECK(has(all, ").\ngeneration,evaluations,"));
  CHECK(has(all, ",searching\nBest value 1"));
}

TEST_CASE("two runs cannot share a checkpoint or a log") {
  const Folder folder;
  const Process first(folder, lasius_command(tuning({"--var", "x=0:1", "--checkpoint", "run.json"},
                                                    "echo >> begun; sleep 600; echo {x}")));
  await_lines(folder, "begun", 1);
  check_refusal(
      run_lasius(folder, tuning({"--resume", "./run.json", "--log", "b.csv"}, "echo {x}")), 1,
      "run.json is in use");
  check_refusal(run_lasius(folder, tuning({"--var", "x=0:1", "--log", "run.json.csv"}, "echo {x}")),
                1, "run.json.csv is in use");
  first.signal(SIGINT);
  CHECK(first.wait().code == 130);
  CHECK_FALSE(std::filesystem::exists(folder / "run.json.lock"));
}

TEST_CASE("resuming names each option that has changed") {
  const Folder folder;
  const std::string script = "echo {x} 0";
  const auto run = [&](Words flags, const std::string& command) {
    flags.insert(flags.end(), {"--var", "x=0:1", "--max-evaluations", "3", "--checkpoint",
                               "run.json", "--resume"});
    return run_lasius(folder, tuning(flags, command));
  };
  const Words original{"--seed",  "5",   "--method",     "aco-r:q=0.1", "--maximize",
                       "--start", "0.5", "--equalities", "1",           "--equality-tolerance",
                       "0.1"};
  CHECK(run(original, script).code == 0);
  CHECK(run(original, script).err.empty());
  for (const Words& change : std::vector<Words>{{"--seed", "6"},
                                                {"--method", "aco-r:q=0.2"},
                                                {"--method", "aco-r:q=0.1:local=scg"},
                                                {"--start", "0.25"},
                                                {"--equalities", "0"},
                                                {"--equality-tolerance", "0.2"}}) {
    const Finished refused = run(change, script);
    CHECK(refused.code == 2);
    CHECK(has(refused.err, change[0] + " differs"));
  }
  const Finished bare = run({}, script);
  CHECK(bare.code == 0);
  for (const std::string& word : original) {
    if (word.starts_with("--")) CHECK(has(bare.err, word + " stays"));
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
