// The files in tests/data/version1 must open for good. Never write them anew.
#include <nlohmann/json.hpp>

#include "core/files.hpp"
#include "support/functions.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

nlohmann::json json_in(const std::filesystem::path& path) {
  return nlohmann::json::parse(detail::read_file(path));
}

TEST_CASE("a model of format version 1 predicts as it did") {
  const Model model = Model::load(sample("version1/model.json"));
  const Predictions found = model.predict(model.read(sample("labor.arff")));
  const auto wanted = json_in(sample("version1/predictions.json"));
  CHECK(found.labels == wanted["predictions"].get<std::vector<std::string>>());
  for (std::size_t i = 0; i < found.probabilities.size(); ++i) {
    CHECK(std::abs(found.probabilities[i] - wanted["probabilities"][i / 2][i % 2].get<double>()) <
          1e-5);
  }
}

TEST_CASE("a checkpoint of format version 1 resumes with its archive and counts") {
  const Folder folder;
  for (const char* name : {"version1/checkpoint.json", "version1/checkpoint-mixed.json"}) {
    Colony colony = Colony::load(sample(name));
    const auto wanted = json_in(sample(name))["state"];
    CHECK(colony.result().evaluations == wanted["evaluations"]);
    colony.save(folder / "again.json");
    CHECK(json_in(folder / "again.json")["state"]["archive"] == wanted["archive"]);
    const double before = colony.result().value;
    colony.resume({.max_evaluations = 2'000});
    CHECK(colony.run(plain_bowl).value < before);
    CHECK(colony.result().evaluations == 2'000);
  }
}

}  // namespace
}  // namespace lasius::test
