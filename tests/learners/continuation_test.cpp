#include "data/known_target.hpp"
#include "learners/blend/growth.hpp"
#include "model/ready_model.hpp"
#include "support/back_ends.hpp"
#include "support/shop_table.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

TEST_CASE("a model that has grown for new labels and numbers predicts as before") {
  for (const Specimen& specimen : model_zoo()) {
    if (specimen.name == "format 1" || specimen.name == "sparse" ||
        specimen.name == "two targets" || specimen.name == "exposure")
      continue;
    CAPTURE(specimen.name);
    std::vector<Column> columns = specimen.rows.columns();
    std::erase_if(
        columns, [](const Column& column) { return column.name == "y" || column.name == "sales"; });
    for (Column& column : columns) {
      for (std::size_t row = 0; column.name == "noise" && row < column.values.size(); ++row)
        column.values[row] += 0.5 * static_cast<double>(row % 2);
    }
    columns.push_back(specimen.model.target());
    columns.back().values.resize(specimen.rows.rows());
    const Dataset data(columns, {.target = columns.back().name});
    const detail::ModelParts& parts = detail::ReadyModel::of(specimen.model);
    detail::ModelParts more = detail::grown_for(parts, data, detail::all_rows(data));
    more.quantiles = parts.quantiles;
    const Model grown = detail::ReadyModel::make(more);
    const bool has_news =
        std::ranges::count(columns, "noise", &Column::name) > 0 && specimen.model.trees() == 0;
    CHECK(grown.weights() >= specimen.model.weights() + (has_news ? 1 : 0));
    const Specimen old{specimen.name, specimen.model, data};
    old.check(row_by_row(Predictor(grown), old));
  }
}

/// Whether x is above 0, but in the region "s" always "odd". Only later rows have that region.
Dataset regional_rows(std::size_t rows, bool is_later) {
  detail::Random random(rows);
  std::string text = "x,region,y\n";
  for (std::size_t row = 0; row < rows; ++row) {
    const double x = random.normal();
    const char region = "ens"[random.below(is_later ? 3 : 2)];
    const char* usual = x > 0 ? "up" : "down";
    text += fmt::format("{},{},{}\n", x, region, region == 's' ? "odd" : usual);
  }
  return table(text);
}

TEST_CASE("going on learns a new label and a new class, and keeps what was known") {
  const Folder folder;
  for (const std::size_t first_rows : {200U, 1'100U, 1'500U}) {  // dense, a blend, and look-ups
    CAPTURE(first_rows);
    const Model old = train(regional_rows(first_rows, false),
                            {.hidden = {6}, .validation_folds = 1, .networks = 2, .positive = "up"})
                          .model;
    const Trained trained = train(regional_rows(240, true), {.from = old});
    trained.model.save(folder / "m.json");
    const Model model = Model::load(folder / "m.json");
    CHECK(model.target().labels == std::vector<std::string>{"down", "up", "odd"});
    CHECK(model.inputs()[1].labels == std::vector<std::string>{"e", "n", "s"});
    CHECK(model.lookup_networks() == old.lookup_networks());
    CHECK(model.networks() == 2);
    CHECK(model.positive() == "up");
    CHECK(trained.notices.back().code == "new-classes");
    CHECK(has(trained.notices.front(), "1 new label: 'region=s'"));
    CHECK(score(model, regional_rows(500, true)).accuracy.mean > 0.95);
    CHECK(bytes_of(train(regional_rows(240, true), {.solver = {.run = {.threads = 1}}, .from = old})
                       .model) == bytes_of(model));
  }
}

TEST_CASE("a few new rows do not undo what many have taught" * doctest::test_suite("long")) {
  const Dataset test = shop_sales(1'000, 3);
  for (const std::size_t first_rows : {600U, 3'000U}) {
    const Model old = train(shop_sales(first_rows, 1)).model;
    const Dataset few = shop_sales(60, 2);
    const double continued = score(train(few, {.from = old}).model, test).rmse.mean;
    CHECK(continued < 1.1 * score(old, test).rmse.mean);
    CHECK(continued < 0.6 * score(train(few).model, test).rmse.mean);
  }
}

TEST_CASE("going on keeps the class weights, unless others are given") {
  const Folder folder;
  train(shop_classes(200), {.hidden = {3}, .networks = 1, .class_weights = {{"high", 20}}})
      .model.save(folder / "m.json");
  const Model old = Model::load(folder / "m.json");
  const auto recall_after = [&](std::map<std::string, double> weights) {
    const Dataset later = shop_classes(300, 2);
    const Model model =
        train(
            later,
            {.decay = {3}, .validation_folds = 0, .class_weights = std::move(weights), .from = old})
            .model;
    return score(model, shop_classes(500, 3)).class_scores[0].recall;
  };
  CHECK(recall_after({}) == recall_after({{"high", 20}}));
  CHECK(recall_after({}) > recall_after({{"high", 1}}) + 0.1);
}

TEST_CASE("a few new rows leave the residuals of many in place") {
  const Model old = train(shop_sales(300), {.hidden = {3}, .networks = 1}).model;
  const Model later = train(shop_sales(20, 2), {.from = old}).model;
  const auto width_of = [](const Model& model) {
    const Predictions bounds = model.predict(shop_sales(1, 3), {.interval = 0.95});
    return bounds.upper[0] - bounds.lower[0];
  };
  CHECK(width_of(later) == Approx(width_of(old)));
}

TEST_CASE("a model of format 1 goes on, and options that contradict a model are refused") {
  const Model old = Model::load(sample("version1/model.json"));
  const Dataset data = old.read_labelled(sample("labor.arff"));
  CHECK(score(train(data, {.from = old}).model, data).accuracy.mean >=
        score(old, data).accuracy.mean);
  check_throws<OptionError>("cannot take hidden",
                            [&] { train(data, {.hidden = {3}, .from = old}); });
  check_throws<OptionError>(
      "adam cannot", [&] { train(data, {.solver = {.local_search = Adam{}}, .from = old}); });
  check_throws<OptionError>("not of an evaluation", [&] { cross_validate(data, {.from = old}); });
  const Dataset others({{.name = "other", .values = data.target().values}, data.target()},
                       data.roles());
  check_throws("is missing", [&] { train(others, {.from = old}); });
}

}  // namespace
}  // namespace lasius::test
