#include "support/shop_table.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

TEST_CASE("several targets give the models that each gives alone, in one file") {
  const Dataset data(shop_columns(400, 1), {.targets = {"sales", "region", "stock"}});
  const Folder folder;
  for (const std::size_t threads : {1U, 2U}) {
    const TrainOptions options{.solver = {.run = {.threads = threads}}, .effort = Effort::quick};
    const Trained trained = train(data, options);
    REQUIRE(trained.by_target.size() == 3);
    trained.model.save(folder / "m.json");
    const Model model = Model::load(folder / "m.json");
    CHECK(model.inputs().size() == 4);
    const Predictions answers = model.predict(data);
    for (std::size_t t = 0; t < 3; ++t) {
      const Model alone = train(data.for_target(data.roles().targets[t]), options).model;
      CHECK(bytes_of(model.by_target()[t]) == bytes_of(alone));
      CHECK(answers.by_target[t].values == alone.predict(data).values);
    }
    check_throws<OptionError>("several targets", [&] { score(model, data.for_target("sales")); });
    check_throws<OptionError>("different targets", [&] { Model::joined({model, model}); });
  }
}

TEST_CASE("a stop leaves each target with a model") {
  const Dataset data(shop_columns(400, 1), {.targets = {"sales", "noise"}});
  const Trained trained = train(
      data, {.solver = {.run = {.on_generation = [](const Progress&) { return Next::stop; }}}});
  CHECK(trained.reason == StopReason::callback);
  CHECK(trained.model.by_target().size() == 2);
}

}  // namespace
}  // namespace lasius::test
