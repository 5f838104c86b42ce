#include <nlohmann/json.hpp>
#include <numeric>

#include "support/shop_table.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

TrainOptions of_trees(TrainOptions options = {}) {
  options.learners = {LearnerKind::trees};
  return options;
}

/// Uniform columns, and a target that `formula` makes of each row.
template <class Formula>
Dataset made_table(std::size_t rows, std::size_t width, std::uint64_t seed,
                   const Formula& formula) {
  detail::Random random(seed);
  std::vector<double> cells(rows * width);
  for (double& cell : cells) cell = std::round(100 * random.uniform()) / 100;
  std::vector<double> targets(rows);
  for (std::size_t row = 0; row < rows; ++row) targets[row] = formula(&cells[row * width]);
  return Dataset::regression(cells, targets);
}

double box(const double* x) { return x[0] > 0.3 && x[1] < 0.6 ? 2 : x[2] > 0.9 ? 1 : 0; }

double rmse_of(const Model& model, const Dataset& data) { return score(model, data).rmse.mean; }

TEST_CASE("on sharp thresholds the default gives trees most of the model, and beats networks") {
  const Dataset data = made_table(2'000, 5, 1, box);
  const Dataset test = made_table(2'000, 5, 2, box);
  const Trained trained = train(data);
  CHECK(trained.model.members().back().kind == "trees");
  CHECK(trained.model.members().back().share > 0.5);
  const Model networks = train(data, {.learners = {LearnerKind::networks}}).model;
  CHECK(networks.trees() == 0);
  CHECK(rmse_of(trained.model, test) < 0.8 * rmse_of(networks, test));
  const ColumnTrails& trails = trained.trails;
  CHECK(trails.columns[0] + trails.columns[1] + trails.columns[2] > 0.95);
  CHECK(trails.pairs.at(0).first == 0);
  CHECK(trails.pairs.at(0).second == 1);
}

TEST_CASE("networks that stay far behind the trees give up early") {
  const auto epochs_of = [](TrainOptions options) {
    std::size_t epochs = 0;
    options.solver.run.stall = 0;
    options.solver.run.on_generation = [&](const Progress& progress) {
      if (progress.search == 0) epochs = progress.generation;
      return Next::proceed;
    };
    train(made_table(2'000, 5, 1, box), options);
    return epochs;
  };
  CHECK(2 * epochs_of({}) < epochs_of({.learners = {LearnerKind::networks}}));
}

TEST_CASE("the trails find the few useful columns, which a draw without them does not") {
  const auto smooth = [](const double* x) { return x[0] * x[1] + std::sin(5 * x[2]); };
  const Dataset data = made_table(600, 150, 1, smooth);
  const Dataset test = made_table(600, 150, 2, smooth);
  const Model model = train(data).model;
  CHECK(model.unused_columns().size() >= 140);
  for (const std::size_t input : {0U, 1U, 2U}) CHECK_FALSE(model.inputs()[input].unused);
  CHECK(rmse_of(model, test) < 0.05);
  const Model blind = train(data, of_trees({.designer = Designer::random})).model;
  CHECK(rmse_of(train(data, of_trees()).model, test) < 0.7 * rmse_of(blind, test));
  const Folder folder;
  CHECK(bytes_of(Model::load(folder.write("model.json", bytes_of(model)))) == bytes_of(model));
}

TEST_CASE("a smooth function without noise is learnt better from more rows" *
          doctest::test_suite("long")) {
  const auto flow = [](const double* x) {
    return (1 + x[0]) * (1 + x[0]) * (2 + x[1] - x[2]) / (1 + x[3]);
  };
  const Dataset test = made_table(1'000, 4, 2, flow);
  double last = HUGE_VAL;
  for (const std::size_t rows : {250U, 1'000U, 5'000U}) {
    const double rmse = rmse_of(train(made_table(rows, 4, 1, flow)).model, test);
    CHECK(rmse < std::exchange(last, rmse));
  }
}

TEST_CASE("trees give one model at any thread count" * doctest::test_suite("long")) {
  for (const Dataset& data : {shop_classes(40'000), shop_sales(500)}) {
    const auto bytes_with = [&](std::size_t threads) {
      return bytes_of(
          train(data, of_trees({.solver = {.run = {.threads = threads, .max_generations = 5}}}))
              .model);
    };
    CHECK((bytes_with(1) == bytes_with(3)));
  }
}

TEST_CASE("trees learn labels, gaps and weekdays under every loss, and score themselves truly") {
  const auto amounts = [](std::size_t rows, std::uint64_t seed) {
    std::vector<Column> columns = shop_columns(rows, seed);
    for (double& value : columns.back().values) value += 3;
    return Dataset(columns, {.target = "sales"});
  };
  for (const Loss loss : {Loss::squared, Loss::absolute, Loss::poisson, Loss::log_squared}) {
    CAPTURE(loss);
    const Trained trained =
        train(amounts(2'000, 1), of_trees({.loss = loss, .effort = Effort::quick}));
    const double rmse = rmse_of(trained.model, amounts(1'000, 2));
    CHECK(rmse < 0.3 * trained.validation.baseline.rmse);
    CHECK(trained.validation.metrics.rmse == Approx(rmse).scale(0).epsilon(0.5));
  }
}

TEST_CASE("trees follow the weights of rows and of classes") {
  std::string text = "x,w,y\n";
  for (int row = 0; row < 600; ++row)
    text += fmt::format("{}.5,{},{}\n", row % 7, row % 2 == 0 ? 9 : 1, row % 2 == 0 ? "a" : "b");
  const auto chance_of_a = [&](const ReadOptions& reading, const TrainOptions& options) {
    const Dataset data = table(text, reading);
    return train(data, of_trees(options)).model.predict(data).probabilities[0];
  };
  CHECK(chance_of_a({.weight = "w"}, {}) == Approx(0.9).epsilon(0.02));
  CHECK(chance_of_a({.ignore = {"w"}}, {.class_weights = {{"b", 3}}}) ==
        Approx(0.25).epsilon(0.02));
}

TEST_CASE("trees learn from sparse rows, and tell many classes apart") {
  detail::Random random(1);
  std::string text;
  for (int row = 0; row < 1'200; ++row)
    text += fmt::format("{} {}:1 {}:1\n", row % 12, 1 + row % 12, 20 + random.below(300));
  const Dataset data = table(text, {.task = Task::classification});
  CHECK(train(data, of_trees({.effort = Effort::quick})).validation.metrics.accuracy > 0.99);
}

TEST_CASE("with an order, trees learn from the latest rows too") {
  std::string text = "step,x,y\n";
  for (int row = 0; row < 900; ++row)
    text += fmt::format("{},{}.5,{}\n", row, row % 5,
                        (row % 5 < 2) != (row >= 840 && row % 5 == 4) ? "a" : "b");
  const Dataset data = table(text, {.numeric = {"step"}, .order = "step"});
  const Predictions predicted = train(data, of_trees()).model.predict(data);
  CHECK(predicted.labels.back() == "a");
  CHECK(predicted.labels[4] == "b");
}

TEST_CASE("trees go on from a model, with new labels and a new class") {
  const auto visits = [](int kinds) {
    std::string text = "kind,y\n";
    for (int row = 0; row < 600; ++row) text += fmt::format("k{0},c{0}\n", row % kinds);
    return table(text);
  };
  const Model first = train(visits(2), of_trees()).model;
  const Model later = train(visits(3), {.from = first}).model;
  CHECK(later.trees() > first.trees());
  CHECK(score(later, visits(3)).accuracy.mean == 1);
  const Folder folder;
  CHECK(bytes_of(Model::load(folder.write("model.json", bytes_of(later)))) == bytes_of(later));
}

TEST_CASE("a few rows of noise are not flattered by their validation" *
          doctest::test_suite("long")) {
  double lead = 0;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    detail::Random random(~seed);
    const Validation score =
        train(made_table(40, 15, seed, [&](const double*) { return random.uniform(); })).validation;
    lead += 1 - score.metrics.rmse / score.baseline.rmse;
  }
  CHECK(lead / 8 < 0.02);
}

TEST_CASE("going on, a model learns a column that it had left out" * doctest::test_suite("long")) {
  const auto first = [](const double* x) { return x[0] + x[1] * x[2]; };
  const auto later = [&](const double* x) { return first(x) + 3 * x[30]; };
  const Trained old = train(made_table(1'500, 40, 1, first));
  REQUIRE(old.model.inputs()[30].unused);
  CHECK(old.notices.at(0).code == "useless-columns");
  const Model model = train(made_table(1'500, 40, 2, later), {.from = old.model}).model;
  CHECK(score(model, made_table(500, 40, 3, later)).r2.mean > 0.9);
}

TEST_CASE("a stop while the trees are built leaves those so far") {
  const auto stop_early = [](const Progress& progress) {
    return progress.generation < 8 ? Next::proceed : Next::stop;
  };
  const Trained trained =
      train(shop_sales(2'000), {.solver = {.run = {.on_generation = stop_early}}});
  CHECK(trained.reason == StopReason::callback);
  CHECK(trained.model.networks() == 0);
  CHECK(trained.validation.metrics.rmse < 0.6 * trained.validation.baseline.rmse);
}

TEST_CASE("an option of networks gives networks alone, and is refused for trees alone") {
  const Dataset data = shop_sales(200);
  CHECK(train(data, {.hidden = {3}}).model.trees() == 0);
  CHECK(train(data, {.networks = 1}).model.trees() == 0);
  CHECK(train(data, {.effort = Effort::quick}).model.networks() == 0);
  check_throws<OptionError>("cannot be used with hidden",
                            [&] { train(data, of_trees({.hidden = {3}})); });
  check_throws<OptionError>("at least 1 for trees",
                            [&] { train(data, of_trees({.validation_folds = 0})); });
  check_throws("one group", [] {
    train(table("g,x,y\n1,1,0.5\n1,2,1.5\n1,3,0.7\n", {.group = "g"}), of_trees());
  });
}

TEST_CASE("the effort thorough blends designed networks with trees" * doctest::test_suite("long")) {
  const Trained trained = train(shop_sales(1'600), {.designs = 3, .effort = Effort::thorough});
  CHECK(trained.tried.size() == 3);
  double total = trained.model.members().back().share;
  for (const Design& design : trained.model.designs()) total += design.share;
  CHECK(trained.model.trees() > 0);
  CHECK(total == Approx(1));
}

TEST_CASE("trees keep to max_weights, alone and beside networks" * doctest::test_suite("long")) {
  const Dataset data = shop_sales(1'600);
  for (const std::size_t limit : {129U, 1'000U, 30'000U}) {
    const Model model = train(data, of_trees({.max_weights = limit})).model;
    CHECK(model.trees() > 0);
    CHECK(model.weights() <= limit);
  }
  check_throws<OptionError>("at least 129", [&] { train(data, of_trees({.max_weights = 128})); });
  const Model blend =
      train(made_table(1'600, 5, 1, box), {.designs = 3, .max_weights = 4'000}).model;
  CHECK(blend.trees() > 0);
  CHECK(blend.weights() <= 4'000);
}

TEST_CASE("damaged trees are refused with the cause") {
  const auto whole =
      nlohmann::json::parse(bytes_of(train(shop_sales(200), {.effort = Effort::quick}).model));
  const Folder folder;
  const auto check = [&](const std::string& place, const nlohmann::json& value,
                         std::string_view cause) {
    nlohmann::json damaged = whole;
    damaged.at(nlohmann::json::json_pointer("/members/0/" + place)) = value;
    check_throws(cause, [&] { Model::load(folder.write("model.json", damaged.dump())); });
  };
  check("cuts/0", 1'000, "names no border");
  check("cuts/1", 255, "names no border");
  check("leaves", "0000", "do not fit the trees");
  check("biases", {1, 2}, "do not fit the trees");
}

}  // namespace
}  // namespace lasius::test
