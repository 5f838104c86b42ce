#include <fmt/core.h>

#include <csignal>

#include "support/process.hpp"

namespace lasius::test {
namespace {

TEST_SUITE_BEGIN("native");

std::string iris() { return sample("iris.arff"); }

TEST_CASE("train saves a model that predict applies") {
  const Folder folder;
  const auto trained = run_lasius(folder, {"train", iris(), "--json"}).json();
  for (const char* key : {"loss", "generations", "evaluations", "stop_reason", "seconds"}) {
    CHECK(trained.contains(key));
  }
  folder.write("new.csv",
               "id,sepallength,sepalwidth,petallength,petalwidth\n\"0,7\",5,3.4,1.4,.2\n");
  const Words predict{"predict", "iris.model.json", "new.csv"};
  CHECK(run_lasius(folder, predict).out == "prediction\nIris-setosa\n");
  Words more = predict;
  more.insert(more.end(), {"--probabilities", "--keep", "id", "-o", "out.csv"});
  CHECK(run_lasius(folder, more).out.empty());
  CHECK(folder.read("out.csv").starts_with(
      "prediction,p_Iris-setosa,p_Iris-versicolor,p_Iris-virginica,id\nIris-setosa,0.9"));
  CHECK(folder.read("out.csv").ends_with(",\"0,7\"\n"));
}

TEST_CASE("train names look-up networks, and refuses keys that Adam does not have") {
  const Folder folder;
  const auto train_with = [&](const std::string& method) {
    return run_lasius(folder, {"train", iris(), "--method", method});
  };
  CHECK(has(train_with("hybrid:local=adam:epochs=2").out, "8 look-up networks of 32-32-32-3"));
  CHECK(has(train_with("hybrid:local=adam:steps=2").err, "steps, which means nothing"));
  CHECK(has(train_with("hybrid:local=lbfgs:epochs=2").err, "epochs, which means nothing"));
}

TEST_CASE("a table that leaves its dates or its target open is refused, with the flag") {
  const Folder folder;
  folder.write("months.csv", "day,y\n01/02/03,a\n04/05/06,b\n");
  check_refusal(run_lasius(folder, {"inspect", "months.csv"}), 1, "--date-order");
  CHECK(has(run_lasius(folder, {"inspect", "months.csv", "--date-order", "dmy"}).out,
            "from 2003-02-01"));

  folder.write("ids.csv", "x,y,id\n1,a,k1\n2,b,k2\n3,a,k3\n");
  const auto shown = run_lasius(folder, {"inspect", "ids.csv", "--json"}).json();
  CHECK(shown["target"].is_null());
  CHECK(shown["columns"].size() == 3);
  for (const char* command : {"train", "evaluate"})
    check_refusal(run_lasius(folder, {command, "ids.csv"}), 1, "--target");
}

TEST_CASE("train and evaluate also give the score on unseen ids, and on the latest rows") {
  const Folder folder;
  std::string text = "patient,seen,y\n";
  for (int row = 0; row < 200; ++row)
    text += fmt::format("p{},{}-01-15,{}\n", row % 20, 1800 + row, row % 2 == 0 ? "ill" : "well");
  folder.write("t.csv", text);
  for (const std::string command : {"train", "evaluate"}) {
    Words words{command, "t.csv",    "--hidden", "2", "--networks", "1", "--max-generations",
                "10",    "--report", "r.html"};
    CHECK(has(run_lasius(folder, words).out, "unseen patient"));
    CHECK(has(folder.read("r.html"), "latest seen"));
    words.emplace_back("--json");
    const auto json = run_lasius(folder, words).json();
    const auto& result = command == "train" ? json : json["results"][0];
    CHECK(result["unseen_groups"]["accuracy"] < 0.8);
    CHECK(result["latest_rows"]["column"] == "seen");
    CHECK(result["latest_rows"]["rows"] == 40);
  }
}

TEST_CASE("inspect shows times as times") {
  const Folder folder;
  folder.write("dated.csv", "day,y\n2014-10-13,a\n2015-01-02 13:45,b\n");
  CHECK(has(run_lasius(folder, {"inspect", "dated.csv"}).out,
            "times from 2014-10-13 00:00 to 2015-01-02 13:45"));
}

TEST_CASE("predict answers each row, copies cells as written, and names only its own flags") {
  const Folder folder;
  folder.write("t.csv", "k,x,y\nEU,1.5,a\nNA,2.5,b\nEU,1.25,a\nNA,2.25,b\n");
  CHECK(run_lasius(folder, {"inspect", "t.csv"}).err.empty());
  REQUIRE(run_lasius(folder, {"train", "t.csv"}).code == 0);
  folder.write("new.csv", "id,k,x\n007,EU,1.50\n# 8,NA,2.50\nx9,EU,1.0\n");
  const Finished finished = run_lasius(
      folder, {"predict", "t.model.json", "new.csv", "--keep", "id,k,x", "--threads", "1"});
  CHECK(finished.out == "prediction,id,k,x\na,007,EU,1.50\nb,# 8,NA,2.50\na,x9,EU,1.0\n");
  folder.write("bad.csv", "k,x\nEU,1.5\nEU,wide\n");
  const Finished refused = run_lasius(folder, {"predict", "t.model.json", "bad.csv"});
  check_refusal(refused, 1, "--missing");
  CHECK_FALSE(has(refused.err, "--ignore"));
}

TEST_CASE("evaluate compares methods, as a table or as JSON") {
  const Folder folder;
  Words words{"evaluate",          iris(), "--method", "aco-r,aco-rg:rho=1,aco-rg",
              "--max-generations", "30"};
  CHECK(has(run_lasius(folder, words).out, "\niris     aco-rg:rho=1  "));
  words.emplace_back("--json");
  const auto results = run_lasius(folder, words).json()["results"];
  REQUIRE(results.size() == 3);
  CHECK(results[0]["dataset"] == "iris");
  CHECK(results[0]["generations"].get<double>() == Approx(30));
  CHECK(results[0]["folds"].size() == 10);
  CHECK(results[0]["mse"] == results[1]["mse"]);
  CHECK(results[0]["mse"] != results[2]["mse"]);
}

TEST_CASE("inspect and info describe the table and the build") {
  const Folder folder;
  const auto labor =
      run_lasius(folder, {"inspect", sample("labor.arff"), "--ignore", "2", "--json"}).json();
  CHECK(labor["rows"] == 57);
  CHECK(labor["classes"]["good"] == 37);
  CHECK(labor["columns"][0]["missing"] == 1);
  CHECK(labor["columns"][1]["type"] == "ignored");
  CHECK(run_lasius(folder, {"info", "--json"}).json()["isa"] == instruction_set());
  CHECK(has(run_lasius(folder, {"train", "--help"}).out, "Examples:\n  lasius train"));
}

TEST_CASE("bad usage exits 2 and bad data 1, with one line that names the cause") {
  const Folder folder;
  const auto refuse = [&](int code, std::string_view part, const Words& words) {
    check_refusal(run_lasius(folder, words), code, part);
  };
  refuse(2, "name a command", {});
  refuse(2, "'trian'", {"trian"});
  refuse(2, "--sed", {"train", iris(), "--sed", "1"});
  refuse(2, "--seed is '-1'", {"train", iris(), "--seed", "-1"});
  refuse(2, "aco-rg, aco-r", {"train", iris(), "--method", "sgd"});
  refuse(2, "keys from archive", {"train", iris(), "--method", "aco-r:rho=1"});
  refuse(2, "is 2, but must be from 0 to 1", {"train", iris(), "--method", "aco-rg:rho=2"});
  refuse(2, "folds is 151", {"evaluate", iris(), "--folds", "151"});
  refuse(1, "absent.csv", {"inspect", "absent.csv"});
  refuse(1, "not a lasius model", {"predict", iris(), iris()});
  refuse(1, "cannot write no/m.json", {"train", "absent.csv", "-o", "no/m.json"});
  check_refusal(Process(folder, {"env", "LASIUS_ISA=mmx", LASIUS_COMMAND, "info"}).wait(), 2,
                "mmx");
}

TEST_CASE("a failed run leaves the old output whole, and an input is never replaced") {
  const Folder folder;
  folder.write("m.json", "old");
  folder.write("one.csv", "x,y\n1,a\n2,a\n");
  check_refusal(run_lasius(folder, {"train", "one.csv", "-o", "m.json"}), 1, "one class");
  check_refusal(run_lasius(folder, {"train", "one.csv", "-o", "./one.csv"}), 2, "another file");
  CHECK(folder.read("m.json") == "old");
}

TEST_CASE("Ctrl-C saves the best model so far") {
  const Folder folder;
  const Process training(folder, lasius_command({"train", iris(), "--method", "aco-r", "--stall",
                                                 "0", "--time-limit", "100", "--json"}));
  training.await_handler();
  training.signal(SIGINT);
  const Finished finished = training.wait();
  CHECK(finished.code == 130);
  CHECK(nlohmann::json::parse(finished.out)["stop_reason"] == "cancelled");
  CHECK(Model::load(folder / "iris.model.json").inputs().size() == 4);
}

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
