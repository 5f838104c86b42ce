#include <set>
#include <stop_token>

#include "learners/blend/learner_choice.hpp"
#include "support/shop_table.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

TrainOptions brief_adam(const RunOptions& run = {}) {
  return {.hidden = {16}, .solver = {.local_search = Adam{.epochs = 4}, .run = run}, .networks = 2};
}

double rmse_on(const Model& model, const Dataset& data) {
  const std::vector<double> predicted = model.predict(data).values;
  double sum = 0;
  for (std::size_t row = 0; row < data.rows(); ++row) {
    sum += std::pow(predicted[row] - data.target().values[row], 2);
  }
  return std::sqrt(sum / static_cast<double>(data.rows()));
}

/// The dense and the look-up networks that a table of this many rows gets.
std::pair<std::size_t, std::size_t> kinds_for(const Dataset& data, std::size_t rows,
                                              const TrainOptions& options = {}) {
  std::pair<std::size_t, std::size_t> counts;
  for (const detail::ChosenLearner& chosen : detail::choose_learners(data, rows, options)) {
    (chosen.learner->kind == "dense" ? counts.first : counts.second) =
        chosen.options.networks.value_or(4);
  }
  return counts;
}

TEST_CASE("the default learns steps, many labels, gaps and weekdays" *
          doctest::test_suite("long")) {
  const Trained trained = train(shop_sales(6'000));
  CHECK(rmse_on(trained.model, shop_sales(1'000, 2)) < 1.5 * shop_noise);
  CHECK(trained.validation.held_out);
  CHECK(trained.validation.metrics.rmse > shop_noise);
  CHECK(trained.validation.metrics.rmse < 2 * shop_noise);
  CHECK(trained.model.layers().front() == shop_sales(1).inputs());
}

TEST_CASE("look-up networks take the places of dense ones one by one as a table grows") {
  const Dataset data = shop_sales(10);
  std::vector<std::size_t> lookups;
  for (std::size_t rows = 100; rows < 4'000; rows += 50) {
    const auto [dense, looking] = kinds_for(data, rows);
    CHECK(dense + looking == 4);
    lookups.push_back(looking);
  }
  CHECK(std::ranges::is_sorted(lookups));
  CHECK(std::set(lookups.begin(), lookups.end()).size() == 5);

  std::vector<Column> columns = shop_columns(10, 1);
  for (int extra = 0; extra < 5'000; ++extra) columns[5].labels.push_back(std::to_string(extra));
  CHECK(kinds_for(Dataset(columns, {.target = "sales"}), 300).second == 4);
}

TEST_CASE("scaling does not choose the trainer, and says when it has no effect") {
  const Dataset data = shop_classes(60);
  CHECK(kinds_for(data, 100'000, {.scaling = Scaling::standard}) == kinds_for(data, 100'000, {}));
  TrainOptions options{.solver = {.local_search = Adam{.epochs = 1}}, .scaling = Scaling::standard};
  CHECK(has_notice(train(data, options), "unused-option"));
  options.solver.local_search = Lbfgs{};
  CHECK_FALSE(has_notice(train(data, options), "unused-option"));
}

TEST_CASE("an option of dense networks keeps them on a large table, and is refused with adam") {
  const Dataset data = shop_classes(10);
  const std::vector<TrainOptions> dense_only{
      {.hidden = {0}},
      {.solver = {.method = AcoR{}}},
      {.solver = {.method = AcoRg{}}, .recipe = Recipe::tuned},
      {.solver = {.method = Hybrid{.ants = 4}}},
      {.solver = {.run = {.stop_at = 0.1}}},
      {.recipe = Recipe::paper},
      {.loss = Loss::squared},
      {.decay = {1}}};
  for (TrainOptions options : dense_only) {
    CHECK(kinds_for(data, 100'000, options).second == 0);
    options.solver.local_search = Adam{};
    check_throws<OptionError>("cannot be used with", [&] { train(data, options); });
  }
  CHECK(kinds_for(data, 100'000, {.solver = {.local_search = Lbfgs{}}}).second == 0);
  check_throws<OptionError>("rate",
                            [&] { train(data, {.solver = {.local_search = Adam{.rate = 0}}}); });
  check_throws<OptionError>("for training only", [] {
    minimize([](std::span<const double> x) { return x[0]; }, Bounds::cube(1, 0, 1),
             {.local_search = Adam{}});
  });
}

TEST_CASE("one seed gives one look-up model on any threads, and another seed another") {
  const Dataset data = shop_classes(1'500);
  for (const std::size_t networks : {1U, 3U}) {
    const auto bytes = [&](std::uint64_t seed, std::size_t threads) {
      TrainOptions options = brief_adam({.seed = seed, .threads = threads});
      options.networks = networks;
      return bytes_of(train(data, options).model);
    };
    const std::string alone = bytes(1, 1);
    CHECK(bytes(1, 2) == alone);
    CHECK(bytes(1, 8) == alone);
    CHECK(bytes(2, 1) != alone);
  }
}

TEST_CASE("mini-batch training obeys limits, callbacks and cancellation") {
  const Dataset data = shop_sales(500);
  CHECK(train(data, brief_adam({.max_generations = 2})).generations == 2);
  CHECK(train(data, brief_adam({.max_evaluations = 3})).evaluations == 3);
  CHECK(train(data, brief_adam({.max_evaluations = 1})).evaluations == 1);

  std::set<std::size_t> searches;
  const auto watch = [&](const Progress& progress) {
    searches.insert(progress.search);
    return Next::proceed;
  };
  train(data, brief_adam({.on_generation = watch}));
  CHECK(searches == std::set<std::size_t>{0, 1});

  std::stop_source source;
  const auto cancel = [&](const Progress& progress) {
    if (progress.generation == 2) source.request_stop();
    return Next::proceed;
  };
  const Trained cut =
      train(data, brief_adam({.cancel = source.get_token(), .on_generation = cancel}));
  CHECK(cut.reason == StopReason::cancelled);
  CHECK(cut.generations < 4);
  CHECK(std::isfinite(rmse_on(cut.model, data)));

  const RunOptions endless{.stall = 0, .time_limit = Seconds(0.05)};
  const Trained timed = train(data, {.solver = {.local_search = Adam{}, .run = endless}});
  CHECK(timed.reason == StopReason::time_limit);
  CHECK(has(timed.notices.back(), "time limit"));
}

TEST_CASE("weights decide between rows that contradict each other in mini-batch training") {
  Column x{.name = "x"};
  Column y{.name = "y"};
  Column weight{.name = "w"};
  for (int row = 0; row < 1'000; ++row) {
    x.values.push_back(row % 5);
    y.values.push_back(row % 2);
    weight.values.push_back(row % 2 == 1 ? 4 : 1);
  }
  const Dataset data({x, y, weight}, {.target = "y", .weight = "w"});
  const Model model = train(data, brief_adam()).model;
  CHECK(model.predict(std::vector{2.0}).values[0] == Approx(0.8).scale(0).epsilon(0.06));
}

TEST_CASE("costs and metrics move a look-up model's decisions toward the rare class") {
  const Dataset data = shop_classes(2'000);
  const Dataset test = shop_classes(1'000, 2);
  const auto called_high = [&](Metric metric, const Costs& costs) {
    TrainOptions options = brief_adam();
    options.metric = metric;
    options.costs = costs;
    return std::ranges::count(train(data, options).model.predict(test).labels, "high");
  };
  const auto plain = called_high(Metric::loss, {});
  CHECK(called_high(Metric::balanced_accuracy, {}) > plain + 50);
  CHECK(called_high(Metric::loss, {{0, 10}, {1, 0}}) > plain + 150);
}

TEST_CASE("with a group, neither validation nor a label's statistics see the group's own targets") {
  std::vector<Column> columns = shop_columns(2'000, 1);
  const Column& shop = columns[5];
  Column sales{.name = "sales"};
  for (const double index : shop.values) sales.values.push_back(std::sin(index * index));
  Column group = shop;
  group.name = "group";
  const auto explained = [&](const std::string& role) {
    const Dataset data({shop, group, sales}, {.target = "sales", .group = role});
    return train(data, brief_adam()).validation.metrics.r2;
  };
  CHECK(explained("") > 0.9);
  // Choosing the epoch by a part with eight shops explains about an eighth, by chance.
  CHECK(explained("group") < 0.4);
}

TEST_CASE("labels that settle one of many classes predict as well as they validate") {
  std::string text = "shop,y\n";
  detail::Random random(1);
  for (int row = 0; row < 2'000; ++row) {
    const std::size_t shop = random.below(100);
    text += fmt::format("s{},c{}\n", shop, shop % 20);
  }
  const Dataset data = table(text);
  CHECK(train_and_test(data, data, {.networks = 1}).accuracy.mean > 0.97);
}

TEST_CASE("a sparse amount that spans orders of magnitude counts even where it is small") {
  const Dataset data = [] {
    detail::Random random(1);
    std::string text;
    for (int row = 0; row < 1'000; ++row) {
      const std::size_t index = random.below(20);
      text += fmt::format("{} {}:{} 300:1\n", index % 2, index + 1, std::exp(3 * random.normal()));
    }
    return table(text);
  }();
  CHECK(train_and_test(data, data, {.solver = {.local_search = Adam{}}, .networks = 1})
            .accuracy.mean > 0.99);
}

TEST_CASE("a single group turns validation off, with a notice") {
  std::vector<Column> columns = shop_columns(200, 1);
  columns.push_back({.name = "group", .values = std::vector<double>(200, 1)});
  const Trained trained =
      train(Dataset(columns, {.target = "sales", .group = "group"}), brief_adam());
  CHECK_FALSE(trained.validation.held_out);
  CHECK(trained.notices.at(0).code == "no-validation");
}

TEST_CASE("a number whose values each have their own effect is also used as a label") {
  const auto codes = [](std::uint64_t seed) {
    detail::Random random(seed);
    std::vector<double> inputs;
    std::vector<double> targets;
    for (int row = 0; row < 4'000; ++row) {
      inputs.push_back(static_cast<double>(random.below(300)));
      targets.push_back(std::sin(inputs.back() * inputs.back()));
    }
    return Dataset::regression(inputs, targets);
  };
  TrainOptions options = brief_adam();
  options.solver.local_search = Adam{.epochs = 15};
  CHECK(rmse_on(train(codes(1), options).model, codes(2)) < 0.3);
}

TEST_CASE("the pairs of two columns of many labels are learnt, saved, and may be new") {
  const auto pairs = [](std::size_t rows, std::uint64_t seed) {
    detail::Random random(seed);
    std::string text = "a,b,y\n";
    for (std::size_t row = 0; row < rows; ++row) {
      const std::size_t a = random.below(60);
      const std::size_t b = (a + 7 * random.below(10)) % 60;
      const double effect = std::sin(static_cast<double>((a * 60 + b) * (a + b)));
      text +=
          "a" + std::to_string(a) + ",b" + std::to_string(b) + "," + std::to_string(effect) + "\n";
    }
    return table(text);
  };
  const Folder folder;
  train(pairs(4'000, 1), brief_adam()).model.save(folder / "model.json");
  const Model model = Model::load(folder / "model.json");
  CHECK(rmse_on(model, pairs(500, 2)) < 0.3);
  CHECK(rmse_on(model, table("a,b,y\na0,b1,0.5\nnew,b2,0.5\na3,,0.5\n")) < 1.5);
}

TEST_CASE("look-up networks cope with constant columns, two rows and extreme numbers") {
  for (const char* text : {"a,y\n1,0.5\n1,1.5\n1,2.5\n", "a,y\n1,0.5\n2,1.5\n",
                           "a,b,y\n1e308,,0.5\n-1e308,,1.5\n0,3,2.5\n1e-300,,0.1\n"}) {
    const Dataset data = table(text);
    CHECK(rmse_on(train(data, brief_adam()).model, data) < 3);
  }
}

}  // namespace
}  // namespace lasius::test
