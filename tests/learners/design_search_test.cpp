#include <nlohmann/json.hpp>
#include <numeric>
#include <set>
#include <stop_token>

#include "support/noisy_table.hpp"
#include "support/shop_table.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

/// Few epochs, folds and units, so that a search takes a moment.
TrainOptions brief_search(std::size_t designs, const RunOptions& run = {}) {
  return {.hidden = {8},
          .solver = {.local_search = Adam{.epochs = 2}, .run = run},
          .validation_folds = 2,
          .networks = 3,
          .designs = designs};
}

double squared_error_on(const Model& model, const Dataset& data) {
  const std::vector<double> predicted = model.predict(data).values;
  double sum = 0;
  for (std::size_t row = 0; row < data.rows(); ++row)
    sum += std::pow(predicted[row] - data.target().values[row], 2);
  return sum / static_cast<double>(data.rows());
}

/// Counts the networks that are trained in this process. The trees have a far higher number.
RunOptions counting_networks(std::size_t& count) {
  return {.on_generation = [&count](const Progress& progress) {
    if (progress.generation == 0 && progress.search < 1'000) ++count;
    return Next::proceed;
  }};
}

TEST_CASE("one design is the default, and so is that design when it is given") {
  const Dataset data = shop_sales(300);
  TrainOptions options{.solver = {.local_search = Adam{.epochs = 1}}};
  const std::vector<double> usual = train(data, options).model.predict(data).values;
  options.designs = 1;
  const Model searched = train(data, options).model;
  CHECK(searched.predict(data).values == usual);
  options.designs.reset();
  options.design_from = searched;
  CHECK(train(data, options).model.predict(data).values == usual);
}

TEST_CASE("a search gives one model at any thread count, which is saved whole") {
  const Dataset data = shop_classes(300);
  const Trained trained = train(data, brief_search(9, {.threads = 1}));
  CHECK(bytes_of(train(data, brief_search(9, {.threads = 3})).model) == bytes_of(trained.model));
  CHECK(trained.tried.size() == 9);
  CHECK(trained.model.networks() == 3);

  const Folder folder;
  trained.model.save(folder / "model.json");
  const Model loaded = Model::load(folder / "model.json");
  CHECK(loaded.designs() == trained.model.designs());
  CHECK(loaded.weights() == trained.model.weights());
  CHECK(loaded.predict(data).probabilities == trained.model.predict(data).probabilities);
  const auto add_share = [](double sum, const TriedDesign& tried) {
    return sum + tried.design.share;
  };
  CHECK(std::accumulate(trained.tried.begin(), trained.tried.end(), 0.0, add_share) == Approx(1));
}

TEST_CASE("a race has one result, whether its stages overlap or a far time limit parts them") {
  const Dataset data = shop_classes(2'000);
  TrainOptions options = brief_search(19, {.threads = 2});
  options.validation_folds = 5;  // so that the heat, the semifinal and the final differ
  const Trained overlapping = train(data, options);
  options.solver.run.time_limit = Seconds(1e6);
  const Trained in_turn = train(data, options);
  CHECK(bytes_of(in_turn.model) == bytes_of(overlapping.model));
  CHECK(std::ranges::equal(in_turn.tried, overlapping.tried, {}, &TriedDesign::folds,
                           &TriedDesign::folds));
}

TEST_CASE("the random designer parts from the ants only once there is pheromone") {
  const Dataset data = shop_sales(200);
  TrainOptions options = brief_search(8);
  const Trained ants = train(data, options);
  options.designer = Designer::random;
  const Trained random = train(data, options);
  CHECK(ants.tried[6].design.rate == random.tried[6].design.rate);
  CHECK(ants.tried[7].design.rate != random.tried[7].design.rate);
}

TEST_CASE("what the options fix is the same in every design, and the rest varies") {
  TrainOptions options = brief_search(7);
  options.solver.local_search = Adam{.epochs = 1, .dropout = 0.25};
  options.activation = Activation::logistic;
  options.decay = {0.5};
  std::set<double> rates;
  for (const TriedDesign& tried : train(shop_sales(200), options).tried) {
    CHECK(tried.design.hidden == options.hidden);
    CHECK(tried.design.activation == Activation::logistic);
    CHECK(tried.design.dropout == 0.25);
    CHECK(tried.design.weight_decay == 0.5);
    CHECK(tried.design.effort == 1);
    rates.insert(tried.design.rate);
  }
  CHECK(rates.size() == 7);
}

TEST_CASE("a subtle column is kept in a crowd of noise that hides it from the default" *
          needs_shared() * doctest::test_suite("long")) {
  constexpr std::size_t rows = 4'000;
  std::vector<Column> columns = read_dataset(shared("tables/churn.csv.gz")).columns();
  const Dataset noise = product_table(rows, 100);
  for (Column& column : columns) column.values.resize(rows);
  columns.insert(columns.begin(), noise.columns().begin() + 2, noise.columns().end() - 1);
  const Trained trained = train(Dataset(columns, {.target = "churn"}), {.designs = 2});
  const std::vector<std::string> unused = trained.model.unused_columns();
  CHECK(unused.size() >= 90);
  const auto is_unused = [&](const char* name) { return std::ranges::count(unused, name) > 0; };
  const bool misses_the_night = is_unused("total_night_minutes") && is_unused("total_night_charge");
  CHECK_FALSE(misses_the_night);
}

TEST_CASE("a search leaves noise out, and keeps columns that matter only together" *
          doctest::test_suite("long")) {
  const Dataset data = product_table(2'000, 30);
  const Dataset test = product_table(1'000, 30, 2);
  const Trained trained = train(data, {.designs = 13, .learners = {LearnerKind::networks}});
  const std::vector<std::string> unused = trained.model.unused_columns();
  CHECK(unused.size() >= 27);
  CHECK(std::ranges::all_of(unused,
                            [](const std::string& name) { return name.starts_with("noise"); }));
  CHECK(squared_error_on(trained.model, test) <
        0.9 * squared_error_on(train(data, {.learners = {LearnerKind::networks}}).model, test));
  CHECK(std::ranges::min(trained.tried, {}, &TriedDesign::folds).folds <
        trained.tried.front().folds);
}

TEST_CASE("some designs leave a few columns of noise out all at once") {
  const Trained trained = train(product_table(1'000, 10), brief_search(7));
  const auto has_two_columns = [](const TriedDesign& tried) {
    return std::ranges::count(tried.design.columns, ColumnUse::unused) == 10;
  };
  CHECK(std::ranges::count_if(trained.tried, has_two_columns) >= 2);
}

TEST_CASE("max_weights holds for every design, down to the smallest that it names") {
  const Dataset data = shop_sales(200);
  const auto within = [&](std::size_t weights) {
    TrainOptions options = brief_search(7);
    options.hidden.clear();
    options.networks.reset();
    options.max_weights = weights;
    return train(data, options);
  };
  check_throws<OptionError>("max_weights is 3, but must be at least 4", [&] { within(3); });
  for (const std::size_t limit : {4U, 90U, 700U}) {
    const Trained trained = within(limit);
    CHECK(trained.model.weights() <= limit);
    for (const TriedDesign& tried : std::span(trained.tried).subspan(1))
      CHECK(tried.weights <= limit);
  }
}

TEST_CASE("a small model learns, and its weights are those in its file" *
          doctest::test_suite("long")) {
  const Model model = train(product_table(2'000, 5), {.designs = 7, .max_weights = 120}).model;
  CHECK(squared_error_on(model, product_table(500, 5, 2)) < 0.1);
  const auto saved = nlohmann::json::parse(bytes_of(model));
  constexpr std::size_t digits_a_weight = 4;
  REQUIRE(saved["members"].size() == 1);
  CHECK(saved["members"][0]["networks"][0]["weights"].get<std::string>().size() ==
        digits_a_weight * model.weights());
}

TEST_CASE("an interrupted search leaves a model, and resumes to that of a whole one") {
  const Dataset data = shop_sales(200);
  const Folder folder;
  std::size_t in_whole = 0;
  const Trained whole = train(data, brief_search(10, counting_networks(in_whole)));

  const auto stop_in_eighth = [](const Progress& progress) {
    return progress.design == 8 ? Next::stop : Next::proceed;
  };
  TrainOptions options = brief_search(10, {.on_generation = stop_in_eighth});
  options.checkpoint = folder / "search.json";
  const Trained cut = train(data, options);
  CHECK(cut.reason == StopReason::callback);
  CHECK(has_notice(cut, "unfinished-search"));
  CHECK(cut.tried.size() < 10);
  check_throws<OptionError>("exists", [&] { train(data, options); });

  std::size_t in_resumed = 0;
  options.solver.run = counting_networks(in_resumed);
  options.resume = true;
  CHECK(bytes_of(train(data, options).model) == bytes_of(whole.model));
  CHECK(in_resumed < in_whole - 6);
  check_throws("in its rows", [&] { train(shop_sales(200, 2), options); });
  options.solver.run.seed = 1;
  check_throws("in its seed", [&] { train(data, options); });
}

TEST_CASE("a search that is stopped at once still keeps to max_weights") {
  std::stop_source stop;
  stop.request_stop();
  for (const RunOptions& run :
       {RunOptions{.cancel = stop.get_token()}, RunOptions{.time_limit = Seconds(1e-9)}}) {
    const Trained trained = train(shop_sales(200), {.solver = {.run = run}, .max_weights = 60});
    CHECK(trained.model.weights() <= 60);
    CHECK(has_notice(trained, "untrained-model"));
  }
}

TEST_CASE("networks that are trained elsewhere, in any order, give the same model") {
  const Dataset data = shop_classes(200);
  const TrainOptions plain = brief_search(4);
  std::size_t trained_here = 0;
  TrainOptions dispatching = brief_search(4, counting_networks(trained_here));
  dispatching.dispatch = [&](const NextJob& next, const OnAnswer& done) {
    std::vector<std::string> jobs;
    while (const auto job = next()) jobs.push_back(*job);
    for (std::size_t j = jobs.size(); j-- > 0;) done(j, answer_job(data, plain, jobs[j]));
  };
  CHECK(bytes_of(train(data, dispatching).model) == bytes_of(train(data, plain).model));
  CHECK(trained_here == 0);
}

TEST_CASE("costs rank the designs") {
  TrainOptions options = brief_search(3);
  options.costs = {{-100, -95}, {-99, -100}};
  for (const TriedDesign& tried : train(shop_classes(200), options).tried) {
    CHECK(tried.error > -100);
    CHECK(tried.error < -95);
  }
}

TEST_CASE("a given design finds its columns by name, and names one that is absent") {
  TrainOptions options = brief_search(1);
  const Model source = train(shop_sales(200), options).model;
  options.designs.reset();
  options.design_from = source;
  std::vector<Column> columns = shop_columns(250, 2);
  std::swap(columns[0], columns[4]);
  columns.push_back(columns[2]);
  columns.back().name = "extra";
  const Trained moved = train(Dataset(columns, {.target = "sales"}), options);
  CHECK(moved.tried.empty());
  CHECK(moved.model.designs().front().columns[0] == ColumnUse::labels);
  CHECK(moved.model.unused_columns() == std::vector<std::string>{"extra"});
  CHECK(has_notice(moved, "undesigned-columns"));
  columns.front().type = ColumnType::ignored;
  const Model without = train(Dataset(columns, {.target = "sales"}), options).model;
  CHECK(without.inputs().size() == moved.model.inputs().size() - 1);
  columns.erase(columns.begin());
  check_throws("the column 'region'",
               [&] { train(Dataset(columns, {.target = "sales"}), options); });
}

TEST_CASE("on a small table the dense networks keep at least half" * doctest::test_suite("long")) {
  const Dataset data = read_dataset(sample("iris.arff"));
  const Model usual = train(data, {.learners = {LearnerKind::networks}}).model;
  const Trained trained = train(data, {.designs = 4, .learners = {LearnerKind::networks}});
  CHECK(trained.tried.size() == 4);
  CHECK(trained.model.networks() - trained.model.lookup_networks() == usual.networks());
  const std::vector<double> before = usual.predict(data).probabilities;
  const std::vector<double> after = trained.model.predict(data).probabilities;
  for (std::size_t i = 0; i < before.size(); ++i) CHECK(after[i] >= before[i] / 2 - 1e-6);
}

TEST_CASE("a small table says so if its one network leaves no place for a design") {
  const TrainOptions options{
      .solver = {.run = {.max_generations = 2}}, .networks = 1, .designs = 4};
  CHECK(has_notice(train(product_table(30, 0), options), "no-search"));
}

TEST_CASE("a budget goes to many labels and to weekdays before it goes to layers" *
          doctest::test_suite("long")) {
  for (const std::uint64_t seed : {0U, 3U}) {
    const Model model =
        train(shop_sales(3'000), {.solver = {.run = {.seed = seed}}, .max_weights = 700}).model;
    CHECK(squared_error_on(model, shop_sales(500, 2)) < 0.08);
  }
}

TEST_CASE("the one network within a budget does not depend on the luck of one fold" *
          doctest::test_suite("long")) {
  const Dataset data = read_dataset(sample("pima.csv"));
  const Dataset test = read_dataset_like(sample("pima-test.csv"), data);
  for (const std::uint64_t seed : {0U, 1U, 4U}) {
    const Trained trained = train(data, {.solver = {.run = {.seed = seed}}, .max_weights = 500});
    CHECK(trained.model.networks() == 1);
    CHECK_FALSE(has_notice(trained, "shrunk-model"));
    CHECK(score(trained.model, test).log_loss.mean < 0.5);
  }
}

TEST_CASE("options that contradict a search are refused") {
  const Dataset data = shop_sales(50);
  const auto check = [&](std::string_view cause, const TrainOptions& options) {
    check_throws<OptionError>(cause, [&] { train(data, options); });
  };
  check("the recipe paper", {.recipe = Recipe::paper, .designs = 2});
  check("another local search", {.solver = {.local_search = Lbfgs{}}, .designs = 2});
  check("one value", {.decay = {0.1, 0.2}, .designs = 2});
  check("validation_folds", {.validation_folds = 0, .designs = 2});
  check("at least 2", {.designs = 1, .max_weights = 100});
  check("needs a search", {.checkpoint = "search.json"});
  check("needs a checkpoint", {.designs = 2, .resume = true});
  check_throws<OptionError>("options of train", [&] {
    cross_validate(data, {.designs = 2, .checkpoint = "search.json"});
  });
}

TEST_CASE("a damaged design is refused with the cause") {
  const auto whole = nlohmann::json::parse(bytes_of(train(shop_sales(200), brief_search(1)).model));
  const Folder folder;
  const auto check = [&](const char* place, const nlohmann::json& value, std::string_view cause) {
    nlohmann::json damaged = whole;
    damaged.at(nlohmann::json::json_pointer(place)) = value;
    check_throws(cause, [&] { Model::load(folder.write("model.json", damaged.dump())); });
  };
  check("/members/0/designs/0/columns", {"curve"}, "does not fit the columns");
  check("/members/0/designs/0/columns/4", "line", "does not fit the columns");
  check("/members/0/designs/0/crosses", {{0, 4}}, "does not fit the columns");
  check("/members/0/designs/0/knots/numbers", 0, "out of range");
  check("/members/0/designs/0/networks", 0, "no part");
  check("/members/0/networks/0/votes", -1, "votes");
}

}  // namespace
}  // namespace lasius::test
