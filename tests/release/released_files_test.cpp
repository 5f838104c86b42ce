// The files in tests/data/version1, version2 and version3 must open for good. Never write them
// anew.
#include <nlohmann/json.hpp>
#include <set>

#include "core/files.hpp"
#include "support/functions.hpp"
#include "support/six_places.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

nlohmann::json json_in(const std::filesystem::path& path) {
  return nlohmann::json::parse(detail::read_file(path));
}

/// Checks that saving the file's model again gives each value of the file, but for those that the
/// new format spells in another way.
void check_saved_whole(const std::filesystem::path& file) {
  std::multiset<nlohmann::json> saved;
  for (const auto& value : nlohmann::json::parse(bytes_of(Model::load(file))).flatten())
    saved.insert(value);
  const nlohmann::json old = json_in(file).flatten();
  for (const auto& [place, value] : old.items()) {
    const bool is_respelt = place == "/version" || place == "/output_units" ||
                            place == "/networks" || place.ends_with("/day_first") ||
                            place.ends_with("/share") || place.starts_with("/target/limits");
    if (is_respelt || (place.starts_with("/target/scales") && old.contains("/target/labels/0")))
      continue;
    const auto found = saved.find(value);
    if (found == saved.end()) FAIL(place);
    saved.erase(found);
  }
}

TEST_CASE("a model of format version 1 predicts as it did") {
  const Model model = Model::load(sample("version1/model.json"));
  const Predictions found = model.predict(model.read(sample("labor.arff")));
  const auto wanted = json_in(sample("version1/predictions.json"));
  CHECK(found.labels == wanted["predictions"].get<std::vector<std::string>>());
  CHECK(model.target().labels == wanted["classes"].get<std::vector<std::string>>());
  constexpr std::size_t rows = 57;
  constexpr std::size_t classes = 2;
  REQUIRE(found.probabilities.size() == rows * classes);
  for (std::size_t i = 0; i < rows * classes; ++i) {
    const double probability = wanted["probabilities"][i / classes][i % classes];
    CHECK(std::abs(found.probabilities[i] - probability) < 1e-5);
  }
}

TEST_CASE("a model of format version 1 is saved again with nothing lost") {
  check_saved_whole(sample("version1/model.json"));
}

TEST_CASE("a checkpoint of format version 1 keeps its variables, options and best solution") {
  const Colony colony = Colony::load(sample("version1/checkpoint-mixed.json"));
  CHECK(colony.space() == Space{Variable::real("a", -5, 5), Variable::log("b", 0.1, 9),
                                Variable::integer("c", -9, 9), Variable::ordered("d", {1, 2, 4}),
                                Variable::categorical("e", {"p", "q"})});
  CHECK(std::holds_alternative<Hybrid>(colony.options().method));
  CHECK(std::holds_alternative<Scg>(colony.options().local_search.value()));
  CHECK(colony.options().run.max_evaluations == 60);
  const auto result = colony.result();
  CHECK(result.generations == 34);  // the file also counts generation 0, the random start
  CHECK(result.value == 11.000000000000018);
  CHECK(plain_bowl(result.best) == Approx(result.value));
}

TEST_CASE("a checkpoint of format version 1 resumes with its archive, and finds the minimum") {
  const Folder folder;
  for (const char* name : {"version1/checkpoint.json", "version1/checkpoint-mixed.json"}) {
    Colony colony = Colony::load(sample(name));
    const auto wanted = json_in(sample(name))["state"];
    CHECK(colony.result().evaluations == wanted["evaluations"]);
    CHECK(colony.result().value == wanted["best"]["score"][0]);
    colony.save(folder / "again.json");
    CHECK(json_in(folder / "again.json")["state"]["archive"] == wanted["archive"]);
    colony.resume({.max_evaluations = 2'000});
    CHECK(colony.run(plain_bowl).value < 1e-6);
    CHECK(colony.result().evaluations == 2'000);
  }
}

TEST_CASE("each kind of model of release 0.2.0 predicts as it did, and is saved again whole") {
  const auto frozen = json_in(sample("version2/predictions.json"));
  REQUIRE(frozen.size() == 7);
  for (const auto& [name, wanted] : frozen.items()) {
    CAPTURE(name);
    const std::filesystem::path file = sample("version2/" + name);
    const Model model = Model::load(file);
    check_saved_whole(file);
    for (std::size_t d = 0; d < model.designs().size(); ++d)
      CHECK(model.designs()[d].share == Approx(json_in(file)["designs"][d]["share"].get<double>()));

    std::vector<double> cells;
    for (const auto& cell : wanted["cells"])
      cells.push_back(cell.is_null() ? NAN : cell.get<double>());
    PredictOptions options;
    if (wanted.contains("upper")) options.interval = 0.8;
    const Predictions found = model.predict(cells, options);
    for (const auto& [key, numbers] : {std::pair("values", &found.values),
                                       {"probabilities", &found.probabilities},
                                       {"upper", &found.upper}}) {
      const auto expected = wanted.value(key, std::vector<double>{});
      REQUIRE(numbers->size() == expected.size());
      for (std::size_t i = 0; i < expected.size(); ++i)
        CHECK((*numbers)[i] == Approx(expected[i]).epsilon(1e-4));
    }
  }
}

TEST_CASE("each kind of search of release 0.2.0 is saved again whole, and goes on") {
  const Folder folder;
  for (const std::string name : {"costly", "noisy", "front", "residuals"}) {
    CAPTURE(name);
    const std::filesystem::path file = sample("version2/checkpoint-" + name + ".json");
    Colony colony = Colony::load(file);
    colony.save(folder / "again.json");
    CHECK(json_in(folder / "again.json") == json_in(file));

    const std::size_t budget = colony.result().evaluations + 10;
    colony.resume({.max_evaluations = budget});
    const auto objective = [&](Point x) {
      Evaluation evaluation{plain_bowl(x)};
      if (name == "front") evaluation.objectives = {plain_bowl(x), x[0]};
      if (name == "residuals") evaluation.residuals = {x[0] - 1, x[1] - 1, x[2] - 1};
      return evaluation;
    };
    CHECK(colony.run(objective).evaluations == budget);
  }
}

TEST_CASE("a search for designs of release 0.2.0 goes on with the networks that it had") {
  const Folder folder;
  const std::filesystem::path file = sample("version2/checkpoint-designs.json");
  std::filesystem::copy(file, folder / "designs.json");
  const Trained trained =
      train(read_dataset(sample("iris.arff")), {.hidden = {3},
                                                .validation_folds = 2,
                                                .networks = 2,
                                                .designs = 4,
                                                .checkpoint = folder / "designs.json",
                                                .resume = true});
  CHECK(trained.tried.size() == 4);
  const std::string resumed = json_in(folder / "designs.json").dump();
  const auto kept = json_in(file).flatten();
  std::size_t networks = 0;
  for (const auto& [place, value] : kept.items()) {
    if (!place.ends_with("/weights") || !value.is_string()) continue;
    CHECK_MESSAGE(has(resumed, value.get<std::string>()), place);
    ++networks;
  }
  CHECK(networks > 0);
}

void check_predicts(const Model& model, const nlohmann::json& wanted) {
  const Predictions found = model.predict(model.read(sample("version3/rows.csv")));
  for (const auto& [key, numbers] : {std::pair("values", &found.values),
                                     {"probabilities", &found.probabilities},
                                     {"quantiles", &found.quantiles}}) {
    const std::vector<double> expected = wanted.at(key);
    REQUIRE(numbers->size() == expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i)
      CHECK((*numbers)[i] == Approx(expected[i]).epsilon(1e-4));
  }
}

TEST_CASE("each kind of model of release 0.3.0 predicts as it did, and is saved again whole") {
  const auto frozen = json_in(sample("version3/predictions.json"));
  REQUIRE(frozen.size() == 5);
  for (const auto& [name, wanted] : frozen.items()) {
    CAPTURE(name);
    const std::filesystem::path file = sample("version3/" + name);
    const Model model = Model::load(file);
    CHECK(nlohmann::json::parse(bytes_of(model)) == json_in(file));
    REQUIRE(model.by_target().size() == wanted.size());
    for (std::size_t target = 0; target < wanted.size(); ++target)
      check_predicts(model.by_target()[target], wanted[target]);
  }
}

TEST_CASE("a search with constraints of release 0.3.0 is saved again whole, and goes on") {
  const Folder folder;
  const std::filesystem::path file = sample("version3/checkpoint-constraints.json");
  Colony colony = Colony::load(file);
  colony.save(folder / "again.json");
  CHECK(json_in(folder / "again.json") == json_in(file));

  colony.resume({.max_evaluations = 2'000});
  const auto result = colony.run([](Point x) {
    CHECK(x[0] + x[1] + x[2] == Approx(1));  // which the file declares
    return Evaluation{.value = x[0] * x[0] + x[1] * x[1] + x[2] * x[2],
                      .at_most_zero = {0.5 - x[0]}};
  });
  CHECK(result.value == Approx(0.375).epsilon(1e-4));
}

TEST_CASE("a search of walks of release 0.3.0 keeps its count and its best, and goes on") {
  const Folder folder;
  const std::filesystem::path file = sample("version3/checkpoint-walk.json");
  std::filesystem::copy(file, folder / "walk.json");
  std::size_t walks = 0;
  const auto counted = [&](Ant& ant) {
    ++walks;
    return order_six(ant);
  };
  const auto result = minimize(
      counted, six_places,
      {.run = {.max_evaluations = 2'000}, .checkpoint = folder / "walk.json", .resume = true});
  CHECK(result.value == 20);
  CHECK(result.evaluations == 2'000);
  const std::size_t earlier = json_in(file)["evaluations"];
  CHECK(walks == 2'000 - earlier + 1);  // one walk confirms the best
}

}  // namespace
}  // namespace lasius::test
