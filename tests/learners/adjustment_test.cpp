// Totals, trends and intervals, and models that are no better than the baseline.
#include <array>
#include <numeric>

#include "core/random.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

using detail::Random;
using Truth = std::function<double(double x, Random& random)>;

/// `x` goes from 0 to 100, and `z` is of no use.
std::vector<Column> curve_columns(std::size_t rows, const Truth& truth, std::uint64_t seed = 1) {
  std::vector<Column> columns{{.name = "x"}, {.name = "z"}, {.name = "y"}};
  Random random(seed);
  for (std::size_t row = 0; row < rows; ++row) {
    columns[0].values.push_back(100 * random.uniform());
    columns[1].values.push_back(random.uniform());
    columns[2].values.push_back(truth(columns[0].values.back(), random));
  }
  return columns;
}

Dataset curve_rows(std::size_t rows, const Truth& truth, std::uint64_t seed = 1) {
  return Dataset(curve_columns(rows, truth, seed), {.target = "y"});
}

double sum_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

double answer_at(const Model& model, double x) {
  return model.predict(std::vector{x, 0.5}).values[0];
}

double share_inside(const Model& model, const Dataset& data) {
  const Predictions answers = model.predict(data, {.interval = 0.9});
  double inside = 0;
  for (std::size_t row = 0; row < data.rows(); ++row) {
    const double target = data.target().values[row];
    inside += answers.lower[row] <= target && target <= answers.upper[row] ? 1 : 0;
  }
  return inside / static_cast<double>(data.rows());
}

double twice(double x, Random& random) { return 2 * x + random.uniform(-3, 3); }

double rare_cost(double x, Random& random) {
  return random.uniform() < x / 800 ? std::exp(8 * random.uniform()) : 0;
}

/// Dense networks, and look-up networks.
constexpr std::array both_sizes{std::size_t{300}, std::size_t{1'500}};
const TrainOptions two_networks{.networks = 2};

TEST_SUITE_BEGIN("long");

TEST_CASE("the predictions of a loss for the mean add up to the targets") {
  for (const std::size_t rows : both_sizes) {
    std::vector<Column> with_stray = curve_columns(rows, twice);
    with_stray.back().values[5] = 50'000;
    for (const Dataset& data :
         {curve_rows(rows, rare_cost), Dataset(with_stray, {.target = "y"})}) {
      for (const Loss loss : {Loss::squared, Loss::poisson}) {
        if (loss == Loss::poisson && std::ranges::min(data.target().values) < 0) continue;
        const Model model = train(data, {.loss = loss, .networks = 2}).model;
        CHECK(sum_of(model.predict(data).values) ==
              Approx(sum_of(data.target().values)).epsilon(0.001));
      }
    }
  }
}

TEST_CASE("the probabilities of a rare class add up to its rows") {
  std::vector<Column> columns = curve_columns(
      3'000, [](double x, Random& random) { return random.uniform() < x / 1'500 ? 1 : 0; });
  columns.back().type = ColumnType::categorical;
  columns.back().labels = {"no", "yes"};
  const Dataset data(columns, {.target = "y"});
  const std::vector<double> probabilities =
      train(data, two_networks).model.predict(data).probabilities;
  double expected = 0;
  for (std::size_t row = 0; row < data.rows(); ++row) expected += probabilities[2 * row + 1];
  CHECK(expected == Approx(sum_of(data.target().values)).epsilon(0.005));
}

TEST_CASE(
    "a trend goes on past the training rows, with wider intervals, and a plateau or a step does "
    "not") {
  for (const std::size_t rows : both_sizes) {
    CAPTURE(rows);
    const Model line = train(curve_rows(rows, twice), two_networks).model;
    CHECK(answer_at(line, 140) == Approx(280).epsilon(0.03));
    CHECK(answer_at(line, -100) == Approx(-200).epsilon(0.2));
    const Predictions bounds = line.predict(std::vector{50.0, 0.5, 200.0, 0.5}, {.interval = 0.9});
    CHECK(bounds.upper[1] - bounds.lower[1] > 2 * (bounds.upper[0] - bounds.lower[0]));
    CHECK(bounds.notices.empty());
    const Predictions stray = line.predict(std::vector{99'999.0, 0.5});
    CHECK(stray.values[0] == Approx(200).epsilon(0.03));
    CHECK(stray.notices.at(0).code == "clipped-values");

    const Truth plateau = [](double x, Random& random) { return twice(std::min(x, 80.0), random); };
    CHECK(answer_at(train(curve_rows(rows, plateau), two_networks).model, 140) ==
          Approx(160).epsilon(0.1));
    const Truth step = [](double x, Random& random) { return twice(x > 85 ? 100 : 0, random); };
    CHECK(answer_at(train(curve_rows(rows, step), two_networks).model, 140) ==
          Approx(200).epsilon(0.25));
  }
  const Truth count = [](double x, Random& random) { return std::floor(20 + twice(x, random)); };
  CHECK(answer_at(train(curve_rows(1'500, count), {.loss = Loss::poisson, .networks = 2}).model,
                  140) == Approx(300).epsilon(0.08));
}

TEST_CASE("a trend in time goes on beside the calendar, with or without an order") {
  const auto days = [](int first, int count, const char* order) {
    Column date{.name = "date", .type = ColumnType::time};
    Column sales{.name = "y"};
    Random random(1);
    for (int day = first; day < first + count; ++day) {
      date.values.push_back(86'400.0 * (17'000 + day));
      sales.values.push_back(0.2 * day + (day % 7 == 0 ? 10 : 0) + random.uniform(-2, 2));
    }
    return Dataset({date, sales}, {.target = "y", .order = order});
  };
  for (const char* order : {"", "date"}) {
    const Trained trained = train(days(0, 1'500, order), two_networks);
    CHECK(score(trained.model, days(1'500, 200, "")).rmse.mean < 2);
    CHECK(share_inside(trained.model, days(1'500, 200, "")) > 0.75);
    CHECK(trained.validation.metrics.rmse < 2);
    CHECK(trained.model.predict(std::vector<double>{NAN}).values[0] == Approx(150).epsilon(0.1));

    const Model later = train(days(1'500, 400, order), {.from = trained.model}).model;
    CHECK(score(later, days(1'900, 200, "")).rmse.mean < 2.5);
  }
}

TEST_CASE("a change of level is no trend, and each shop keeps its own slope") {
  const auto sales = [](int first, int count, const std::function<double(int)>& truth) {
    std::vector<Column> columns{
        {.name = "date", .type = ColumnType::time},
        {.name = "shop", .type = ColumnType::categorical, .labels = {"large", "small"}},
        {.name = "y"}};
    Random random(1);
    for (int day = first; day < first + count; ++day) {
      columns[0].values.push_back(86'400.0 * (17'000 + day));
      columns[1].values.push_back(day % 2);
      columns[2].values.push_back(truth(day) + random.uniform(-2, 2));
    }
    return Dataset(columns, {.target = "y"});
  };
  const std::function<double(int)> step = [](int day) { return day < 200 ? 100 : 150; };
  const std::function<double(int)> apart = [](int day) { return day % 2 == 0 ? 500 + day : 10; };
  for (const auto& truth : {step, apart}) {
    const Model model = train(sales(0, 360, truth)).model;
    CHECK(score(model, sales(500, 50, truth)).rmse.mean < 25);
  }
}

TEST_CASE("outliers do not flatten the end of a curve") {
  for (const std::size_t every : {2'000U, 200U}) {
    std::vector<Column> columns = curve_columns(2'000, twice);
    for (std::size_t row = 0; row < 2'000; row += every) columns.front().values[row] = 9'999;
    const Model model = train(Dataset(columns, {.target = "y"}), two_networks).model;
    CHECK(answer_at(model, 99.8) - answer_at(model, 96) == Approx(7.6).epsilon(0.25));
  }
}

TEST_CASE("intervals hold their share of a target that is mostly 0") {
  CHECK(share_inside(train(curve_rows(3'000, rare_cost)).model, curve_rows(4'000, rare_cost, 2)) >
        0.875);
}

TEST_CASE("a model of noise is shrunk to the baseline") {
  const auto noise = [](std::size_t rows, std::uint64_t seed) {
    Random random(seed);
    std::vector<double> cells(rows * 300);
    for (double& cell : cells) cell = random.uniform();
    std::vector<int> classes(rows);
    for (std::size_t row = 0; row < rows; ++row) classes[row] = static_cast<int>(row % 2);
    return Dataset::classification(cells, classes);
  };
  for (const TrainOptions& options : {TrainOptions{}, {.learners = {LearnerKind::networks}}}) {
    const Trained trained = train(noise(100, 1), options);
    CHECK(trained.notices.back().code == "shrunk-model");
    CHECK(trained.validation.metrics.log_loss > std::log(2.0) - 0.03);
    CHECK(score(trained.model, noise(500, 2)).log_loss.mean < std::log(2.0) + 0.01);
  }
}

TEST_CASE("a few new rows are refused, or leave a good model good") {
  const Dataset test = curve_rows(1'000, twice, 9);
  for (const std::size_t rows : both_sizes) {
    const Model good = train(curve_rows(rows, twice), two_networks).model;
    check_throws("at least 20 new rows", [&] { train(curve_rows(1, twice, 2), {.from = good}); });
    const Model later = train(curve_rows(40, twice, 2), {.from = good}).model;
    CHECK(score(later, test).rmse.mean < 1.05 * score(good, test).rmse.mean);
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
