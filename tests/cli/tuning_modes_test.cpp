// The flags of `minimize` for costly, noisy and several objectives.
#include <csignal>
#include <set>

#include "support/tuning.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

TEST_CASE("--noisy repeats points, reports an error, and resumes") {
  const Folder folder;
  const auto run = [&](const char* budget) {
    return run_lasius(folder, tuning({"--var", "n=1:3:int", "--noisy", "--max-evaluations", budget,
                                      "--checkpoint", "run.json", "--resume"},
                                     "echo $((10 * {n} + {id} % 3))"))
        .json();
  };
  const auto result = run("20");
  CHECK(result["best"]["n"] == 1);
  CHECK(result["value"] > 10);
  CHECK(result["standard_error"] > 0);
  CHECK(run("30")["evaluations"] == 30);
  CHECK(lines_of(folder, "run.json.csv").size() == 31);
}

TEST_CASE("a search whose constraints have chosen its local search resumes") {
  const Folder folder;
  const auto run = [&](const char* budget) {
    return run_lasius(folder, tuning({"--var", "x=0:3", "--max-evaluations", budget, "--checkpoint",
                                      "run.json", "--resume"},
                                     "awk 'BEGIN { print {x}, 2 - {x} * {x} }'"))
        .json();
  };
  CHECK(run("20")["feasible"] == true);
  CHECK(run("40")["value"] == Approx(std::sqrt(2)).epsilon(1e-3));
}

TEST_CASE("--objectives gives a front, in the JSON, the log and the report") {
  const Folder folder;
  const auto result =
      run_lasius(folder, tuning({"--var", "n=1:6:int", "--var", "k=a,bb", "--objectives", "2",
                                 "--log", "log.csv", "--report", "page.html"},
                                "k={k}; echo {n} $((10 - {n} + ${#k})) $(({n} - 4))"))
          .json();
  REQUIRE(result["front"].size() == 4);
  CHECK(result["front"][3]["values"] == nlohmann::json{4, 7});
  CHECK(result["front"][3]["point"] == nlohmann::json{{"n", 4}, {"k", "a"}});
  CHECK(lines_of(folder, "log.csv").front() == "id,n,k,value1,value2,constraints,status,seconds");
  CHECK(has(folder.read("page.html"), "The Pareto front"));
  CHECK(has(run_lasius(folder, tuning({"--var", "n=1:2:int", "--objectives", "2"}, "echo 1")).err,
            "at least 2 numbers"));
}

TEST_CASE("--residuals fits in few runs, even with six digits") {
  const Words flags{"--var", "x=-2:2",    "--var", "y=-2:3", "--residuals", "--max-evaluations",
                    "80",    "--stop-at", "1e-10"};
  const auto result =
      run_lasius({}, tuning(flags, "awk 'BEGIN { print 10 * (({y}) - ({x})^2), 1 - ({x}) }'"))
          .json();
  CHECK(result["stop_reason"] == "stop_at");
  CHECK(result["best"]["y"].get<double>() == Approx(1).epsilon(1e-4));
  check_refusal(run_lasius({}, tuning({"--var", "x=0:1", "--residuals", "--maximize"}, "echo {x}")),
                2, "--residuals cannot");
}

TEST_CASE("--linear holds in every run, and a fit has standard errors") {
  const Folder folder;
  const auto fit = [&](const std::string& relation, const char* last_flag = "--seed=0") {
    return run_lasius(
        folder, tuning({"--var", "x=0:5", "--var", "x-max=0:5", "--linear", relation, "--residuals",
                        "--max-evaluations", "40", "--checkpoint", "c.json", last_flag},
                       "awk 'BEGIN { if (({x} + {x-max} - 3)^2 > 1e-20) exit 1; "
                       "printf \"%.17g %.17g\", {x} - 1, {x} - 2 }'"));
  };
  for (const char* bad : {"x + y = 3", "x < 3", "x*x-max = 1", "x + = 3", "x", "x = 3 x 4"})
    check_refusal(fit(bad), 2, "like 'x + 2*y <= 10'");
  check_refusal(fit("x + 2*yy <= 1"), 2, "a declared variable is due at 'yy <= 1'");
  check_refusal(fit("x/0 <= 1"), 2, "other than 0");
  check_refusal(run_lasius({}, tuning({"--var", "E1=0:9", "--linear", "2E1 <= 5"}, "echo {E1}")), 2,
                "a * before the variable");
  check_refusal(fit("x >= 6"), 2, "meet the linear constraints");
  const auto result = fit("-1 + 4*(x + -1)/2 + x-max*2 = 3").json();
  CHECK(result["failed_evaluations"] == 0);
  CHECK(result["best"]["x"].get<double>() == Approx(1.5).epsilon(1e-4));
  CHECK(result["standard_errors"]["x-max"].get<double>() == Approx(0.5));
  check_refusal(fit("0 <= x <= 1", "--resume"), 2, "--linear differs");
}

TEST_CASE("--when, log-int and an empty label shape the points that run") {
  const Folder folder;
  const auto result =
      run_lasius(folder, tuning({"--when", "depth:kind=tree", "--var", "depth=1:4:log-int", "--var",
                                 "kind=,tree", "--start", "kind=", "--log", "log.csv"},
                                "test -z '{kind}' && echo 0 || echo {depth}"))
          .json();
  CHECK(result["evaluations"] == 5);
  CHECK(result["best"] == nlohmann::json{{"kind", ""}});
  CHECK(lines_of(folder, "log.csv").at(1).starts_with("1,,,0,,ok"));
  check_refusal(run_lasius({}, tuning({"--var", "x=0:1", "--var", "k=a,b", "--when", "x:k=c"},
                                      "echo {x}{k}")),
                2, "one of a, b");
}

TEST_CASE("--history seeds a search, which runs none of its points again") {
  const Folder folder;
  folder.write("old.csv",
               "id;k;n;value;constraints;status\n1;'=a;1;0,5;;ok\n2;NA;2;7;;ok\n3;NA;9;0;;ok\n4;NA;"
               "1;;;exit 1\n");
  const Finished finished =
      run_lasius(folder, tuning({"--var", "n=1:2:int", "--var", "k==a,NA", "--history", "old.csv"},
                                "echo '{k}{n}' >> calls; echo 3"));
  CHECK(finished.json()["value"] == 0.5);
  const Words calls = lines_of(folder, "calls");
  CHECK(std::set(calls.begin(), calls.end()) == std::set<std::string>{"=a2", "NA1"});
  CHECK(has(finished.err, "1 of 4 rows have no result"));
  CHECK(has(finished.err, "1 of 4 rows lie outside"));
  CHECK(has(finished.err, "no run beat"));
  const Finished other = run_lasius(
      folder,
      tuning({"--var", "n=1:3:int", "--history", "old.csv", "--trust-old-values"}, "echo {n} 0"));
  CHECK(other.code == 1);
  CHECK(has(other.err, "the column 'k' is no variable"));
  CHECK(has(other.err, "prints 2 numbers, but a run in --history has 1"));
  check_refusal(run_lasius(folder, tuning({"--var", "x=1:2", "--history", "old.csv"}, "echo {x}")),
                1, "'x'");
}

TEST_CASE("--async goes on past a slow run, and resumes after a kill without repeating one") {
  const Folder folder;
  const Words flags{"--var", "x=-5:5",       "--async",  "--threads", "2", "--max-evaluations",
                    "40",    "--checkpoint", "run.json", "--resume"};
  const Words command = tuning(
      flags,
      "test -e go || case {id} in 1|25) sleep 60;; esac; awk 'BEGIN { print sin(7 * {x}) }'");
  const Process first(folder, lasius_command(command));
  await_lines(folder, "run.json.csv", 1 + 23);
  first.signal(SIGKILL);
  CHECK(first.wait().code == 128 + SIGKILL);
  folder.write("go", "");
  const auto result = run_lasius(folder, command).json();
  CHECK(result["evaluations"] == 40);
  CHECK(result["value"] < -0.99);
  std::set<std::string> ids;
  for (const std::string& line : lines_of(folder, "run.json.csv"))
    CHECK(ids.insert(line.substr(0, line.find(','))).second);
  CHECK(ids.size() == 1 + 40);
}

TEST_CASE("--async ends in a small space, and at a time limit") {
  const auto reason = [](Words flags, const std::string& script) {
    flags.insert(flags.end(), {"--async", "--threads", "3"});
    return run_lasius({}, tuning(flags, script)).json()["stop_reason"];
  };
  CHECK(reason({"--var", "n=1:2:int"}, "echo {n}") == "converged");
  CHECK(reason({"--var", "x=0:1", "--time-limit", "0.3"}, "test {id} = 1 || sleep 60; echo {x}") ==
        "time_limit");
}

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
