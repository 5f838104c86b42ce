#include <nlohmann/json.hpp>

#include "support/shop_table.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

Model small_lookup_model(const Dataset& data) {
  const SolverOptions solver{.local_search = Adam{.epochs = 2}};
  return train(data, {.hidden = {5, 3}, .solver = solver, .networks = 2}).model;
}

void check_round_trip(const Model& model, const Dataset& data) {
  const Folder folder;
  model.save(folder / "model.json");
  const Model loaded = Model::load(folder / "model.json");
  CHECK(loaded.predict(data).values == model.predict(data).values);
  CHECK(loaded.predict(data).probabilities == model.predict(data).probabilities);
  CHECK(loaded.layers() == model.layers());
  CHECK(bytes_of(loaded) == folder.read("model.json"));
}

TEST_CASE("a saved look-up model predicts exactly what the trained one did") {
  check_round_trip(small_lookup_model(shop_sales(600)), shop_sales(700, 2));
  check_round_trip(small_lookup_model(shop_classes(600)), shop_classes(700, 2));
}

TEST_CASE("a model of both kinds of network is saved whole") {
  const SolverOptions solver{.run = {.max_generations = 2}};
  const Model model = train(shop_sales(1'300), {.hidden = {3}, .solver = solver}).model;
  const auto json = nlohmann::json::parse(bytes_of(model));
  CHECK(json["version"] == 3);
  CHECK(json["members"][0]["kind"] == "dense");
  CHECK(json["members"][1]["kind"] == "lookup");
  CHECK(model.networks() == 4);
  check_round_trip(model, shop_sales(100, 2));
}

TEST_CASE("a look-up model's prediction of a row does not depend on the other rows") {
  const Model model = small_lookup_model(shop_sales(600));
  const Dataset many = shop_sales(17'000, 2);
  std::vector<double> last;
  for (const Column& input : model.inputs()) last.push_back(many.column(input.name).values.back());
  CHECK(model.predict(last).values.front() == model.predict(many).values.back());
}

TEST_CASE("a damaged look-up model is refused with the cause") {
  const auto whole = nlohmann::json::parse(bytes_of(small_lookup_model(shop_sales(600))));
  const Folder folder;
  const auto check = [&](const char* place, const nlohmann::json& value, std::string_view cause) {
    nlohmann::json damaged = whole;
    damaged.at(nlohmann::json::json_pointer(place)) = value;
    check_throws(cause, [&] { Model::load(folder.write("model.json", damaged.dump())); });
  };
  check("/members/0/networks/0/weights", "3c00", "weights do not fit");
  check("/members/0/networks/0/weights", "3c0", "cut short");
  check("/members/0/networks/0/weights", "7c00", "half float is bad");
  check("/members/0/networks/0/hidden/0", 1'000'000, "weights do not fit");
  check("/members/0/networks/0/hidden", nlohmann::json::array(), "layers do not fit");
  check("/members/0/networks/0/hidden_units", "gelu", "unknown word");
  check("/members/0/networks/1/features", 1, "has no features");
  check("/members/0/features/0/curves/0/input", 99, "names no input");
  check("/members/0/features/0/curves/0/input", 4, "does not fit its input");
  check("/members/0/features/0/curves/0/knots", {2, 1}, "out of order");
  check("/members/0/networks", nlohmann::json::array(), "no network");
}

}  // namespace
}  // namespace lasius::test
