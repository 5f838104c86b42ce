#include "support/process.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

#ifdef LASIUS_WITH_MPI

Finished on_ranks(const Folder& folder, int ranks, Words command) {
  // Once a rank has failed, mpirun would wait a second between the signals that end the others.
  command.insert(command.begin(), {"--mca", "odls_base_sigkill_timeout", "0"});
  command.insert(command.begin(), {"mpirun", "--allow-run-as-root", "--oversubscribe", "--quiet",
                                   "--timeout", "120", "-n", std::to_string(ranks)});
  return Process(folder, command).wait();
}

Finished spread(const Folder& folder, int ranks, Words arguments) {
  arguments.insert(arguments.begin() + 1, "--mpi");
  return on_ranks(folder, ranks, lasius_command(arguments));
}

TEST_CASE("ranks share the guides of a walk, and each gets the result") {
  const Folder folder;
  CHECK(on_ranks(folder, 3, {LASIUS_EXAMPLES "/cluster_walk"}).out ==
        "0.000000\n0.000000\n0.000000\n");
}

Words resumable_tuning(const std::string& before) {
  return {"minimize",
          "--json",
          "--var",
          "x=-2:2",
          "--var",
          "k=a,b",
          "--max-evaluations",
          "60",
          "--checkpoint",
          "run.json",
          "--resume",
          "--",
          "sh",
          "-c",
          before + "awk 'BEGIN { print sin(9 * {x}) + length(\"{k}\") }'"};
}

TEST_CASE("1, 2 and 3 ranks give the result of one process" * doctest::test_suite("long")) {
  const Words evaluating{"evaluate",
                         sample("iris.arff"),
                         sample("labor.arff"),
                         "--bootstrap",
                         "3",
                         "--max-evaluations",
                         "20",
                         "--decay",
                         "1",
                         "--json"};
  const auto scores = [](const Finished& finished) {
    const auto results = finished.json()["results"];
    return nlohmann::json{results[0]["mse"], results[1]["estimate_632"], results[1]["confusion"],
                          results[1]["decomposition"]};
  };
  const auto wanted_scores = scores(run_lasius({}, evaluating));
  const auto wanted_best = run_lasius({}, resumable_tuning("")).json()["best"];
  std::string wanted_value;
  for (const int ranks : {1, 2, 3}) {
    const Folder folder;
    CHECK(scores(spread(folder, ranks, evaluating)) == wanted_scores);
    CHECK(spread(folder, ranks, resumable_tuning("")).json()["best"] == wanted_best);
    const std::string line = on_ranks(folder, ranks, {LASIUS_EXAMPLES "/cluster"}).out;
    if (ranks == 1) wanted_value = line.substr(line.find("value"));
    CHECK(line.ends_with(wanted_value));
  }
}

TEST_CASE("a search for designs on 3 ranks gives the model of one process" *
          doctest::test_suite("long")) {
  const Words training{"train", sample("iris.arff"), "--designs",
                       "4",     "--method",          "hybrid:local=adam:epochs=3"};
  const Folder alone;
  const Folder together;
  REQUIRE(run_lasius(alone, training).code == 0);
  REQUIRE(spread(together, 3, training).code == 0);
  CHECK(together.read("iris.model.json") == alone.read("iris.model.json"));
}

TEST_CASE("with --async, ranks go on while one of them is slow" * doctest::test_suite("long")) {
  // The first run ends only once the twentieth has begun.
  Words command =
      resumable_tuning("touch {id}; while test {id} = 1 && ! test -e 20; do sleep 0.05; done; ");
  command.insert(command.begin() + 1, "--async");
  const Folder folder;
  const auto result = spread(folder, 3, command).json();
  CHECK(result["evaluations"] == 60);
  CHECK(result["value"] < 0.01);
}

TEST_CASE("an error on any rank ends them all with its message" * doctest::test_suite("long")) {
  const Folder folder;
  const Finished broken = on_ranks(folder, 3, {LASIUS_EXAMPLES "/cluster", "-1"});
  CHECK(broken.code == 1);
  for (const std::string rank : {"0", "1", "2"})
    CHECK(has(broken.err, "rank " + rank + ": the simulation broke"));
  check_refusal(spread(folder, 3, {"minimize", "--var", "x=0:1", "--", "./absent", "{x}"}), 1,
                "cannot run ./absent");
  check_refusal(spread(folder, 3, {"evaluate", "absent.csv"}), 1, "absent.csv");
  check_refusal(spread(folder, 2, {"evaluate", "--folds", "x", "a.csv"}), 2, "--folds");
}

TEST_CASE("after a rank is killed, --resume goes on" * doctest::test_suite("long")) {
  const Folder folder;
  CHECK(spread(folder, 3, resumable_tuning("[ {id} != 30 ] || kill -9 $PPID; ")).code != 0);
  CHECK(has(folder.read("run.json.csv"), "\n20,"));
  Words resuming = resumable_tuning("[ {id} -gt 20 ] || exit 1; ");
  resuming.insert(std::ranges::find(resuming, "--resume"), "--trust-old-values");
  CHECK(spread(folder, 3, resuming).json()["best"] ==
        run_lasius({}, resumable_tuning("")).json()["best"]);
}

TEST_CASE("an error before the work, on one rank alone, ends them all" *
          doctest::test_suite("long")) {
  const Folder folder;
  const auto with_rank_2 = [&](const std::string& setting) {
    return on_ranks(folder, 3,
                    {"sh", "-c",
                     "[ $OMPI_COMM_WORLD_RANK != 2 ] || " + setting +
                         "; exec \"$0\" evaluate --mpi t.csv --folds 2 --max-evaluations 5",
                     LASIUS_COMMAND});
  };
  folder.write("t.csv", "x,y\n1,a\n1,a\n2,a\n3,b\n4,b\n4,b\n");
  check_refusal(with_rank_2("export LASIUS_ISA=none"), 1, "rank 2: LASIUS_ISA");
  const Finished lacking = with_rank_2("{ mkdir empty; cd empty; }");
  CHECK(lacking.code == 1);
  CHECK(has(lacking.err, "rank 2: cannot read t.csv"));
}

TEST_CASE("programs do not inherit the launcher's variables") {
  const Words counting{"minimize", "--json", "--var", "n=1:2:int",
                       "--",       "sh",     "-c",    "env | grep -cE '^(OMPI|PMIX)_'; : {n}"};
  CHECK(spread({}, 2, counting).json()["value"] == 0);
}

TEST_CASE("the time limit ends the runs on other ranks") {
  check_refusal(spread({}, 2,
                       {"minimize", "--var", "x=0:1", "--time-limit", "0.1", "--", "sh", "-c",
                        "sleep 600; echo {x}"}),
                1, "within --time-limit");
}

TEST_CASE("when one rank is interrupted, the leader reports what has finished") {
  const Finished finished =
      spread({}, 2, resumable_tuning("[ {id} != 4 ] || { kill $PPID; sleep 600; }; "));
  CHECK(finished.code == 130);
  CHECK(nlohmann::json::parse(finished.out)["evaluations"] == 3);
}

#else

TEST_CASE("a build without MPI refuses --mpi") {
  check_refusal(run_lasius({}, {"evaluate", "--mpi", sample("iris.arff")}), 2, "-Dmpi=enabled");
}

#endif

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
