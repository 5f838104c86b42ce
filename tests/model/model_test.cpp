#include <cmath>

#include "support/support.hpp"

namespace lasius::test {
namespace {

Model quick_model(const Dataset& data) {
  return train(data, {.solver = {.run = {.max_generations = 30}}}).model;
}

Model colour_model() { return quick_model(table("size,colour,y\n1,red,a\n2,red,b\n3,green,b\n")); }

Predictions predict(const Model& model, std::string_view text) {
  const Folder folder;
  return model.predict(model.read(folder.write("new.csv", text)));
}

TEST_CASE("a saved model loads exactly") {
  const Folder folder;
  const Dataset labor = read_dataset(sample("labor.arff"));
  const Model model = quick_model(labor);
  model.save(folder / "labor.json");
  const Model loaded = Model::load(folder / "labor.json");
  CHECK(loaded.predict(labor).probabilities == model.predict(labor).probabilities);
  CHECK(bytes_of(loaded) == folder.read("labor.json"));
}

TEST_CASE("a damaged, foreign or newer model is refused") {
  const Folder folder;
  const std::string good = bytes_of(colour_model());
  const auto refuse = [&](std::string_view part, const std::string& text) {
    check_throws(part, [&] { Model::load(folder.write("m.json", text)); });
  };
  const auto changed = [&](std::string_view from, std::string_view to) {
    return std::string(good).replace(good.find(from), from.size(), to);
  };
  refuse("cut short", good.substr(0, good.size() / 2));
  refuse("not a lasius model", "{}");
  refuse("upgrade", changed("\"version\":3", "\"version\":99"));
  refuse("layers do not fit", changed("\"layers\":[3", "\"layers\":[4"));
  refuse("weights do not fit", changed("\"weights\":[", "\"weights\":[1,"));
  refuse("nests more than 16", std::string(100'000, '['));
}

TEST_CASE("columns are matched by name, or by place without a header") {
  const Model model = colour_model();
  const auto wanted = model.predict(std::vector<double>{2.5, 0}).probabilities;
  CHECK(predict(model, "note,colour,size\nhi,green,2.5\n").probabilities == wanted);
  CHECK(predict(model, "2.5,green\n").probabilities == wanted);
  check_throws("'size' is missing", [&] { predict(model, "colour,y\nred,a\n"); });
}

TEST_CASE("an unknown label counts as a gap, with one notice") {
  const Model model = colour_model();
  const Predictions unknown = predict(model, "size,colour\n1,blue\n2,pink\n");
  CHECK(unknown.probabilities == predict(model, "size,colour\n1,\n2,\n").probabilities);
  REQUIRE(unknown.notices.size() == 1);
  CHECK(has(unknown.notices[0], "2 rows"));
}

TEST_CASE("inputs far outside the training range give finite answers") {
  CHECK(std::isfinite(predict(colour_model(), "size,colour\n1e308,red\n").probabilities[0]));
}

}  // namespace
}  // namespace lasius::test
