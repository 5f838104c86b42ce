// Numbers that must not ruin a model.
#include <numeric>

#include "core/random.hpp"
#include "data/scaling.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

constexpr std::size_t level_rows = 120;

/// Levels from 0 to 2, in no order.
Column levels() {
  detail::Random random(7);
  Column column{.name = "level"};
  while (column.values.size() < level_rows) column.values.push_back(random.uniform(0, 2));
  return column;
}

Column high_or_low(const Column& level) {
  Column classes{.name = "y", .type = ColumnType::categorical, .labels = {"low", "high"}};
  for (const double value : level.values) classes.values.push_back(value > 1 ? 1 : 0);
  return classes;
}

Column multiple_of(const Column& level, double factor) {
  Column target{.name = "y"};
  for (const double value : level.values) target.values.push_back(factor * value);
  return target;
}

detail::Scale limits_of(const std::vector<double>& values) {
  std::vector<detail::WeightedValue> weighted;
  weighted.reserve(values.size());
  for (const double value : values) weighted.push_back({value, 1});
  return detail::fit_limits(weighted, detail::Clipping::outliers);
}

TEST_CASE("codes far from the bulk are outliers, and tails and rare flags are not") {
  std::vector<double> flag(200, 0);
  flag[0] = 1;
  CHECK(!limits_of(flag).has_limits());
  std::fill_n(flag.begin(), 80, 1);
  flag.back() = 9999;
  CHECK(limits_of(flag).highest == 1.5);

  std::vector<double> coded = levels().values;
  std::fill_n(coded.begin(), 20, -999);
  CHECK(limits_of(coded).lowest == Approx(-1).epsilon(0.05));
  CHECK(limits_of(coded).highest == HUGE_VAL);

  std::vector<double> tail = levels().values;
  for (double& value : tail) value = std::exp(8 * value);
  CHECK(!limits_of(tail).has_limits());
}

TEST_CASE("an outlier among the inputs costs no accuracy, and is counted") {
  for (const double outlier : {9999.0, 1e300}) {
    Column level = levels();
    level.values[5] = outlier;
    const Dataset data({level, high_or_low(level)}, {.target = "y"});
    const Report report = cross_validate(data, {}, {.folds = 3});
    CHECK(report.accuracy.mean > 0.95);
    REQUIRE(report.notices.size() == 1);
    CHECK(report.notices[0].code == "clipped-values");
    CHECK(report.notices[0].count == 1);
  }
}

TEST_CASE("a saved model keeps its limits, and the paper's recipe has none") {
  const Dataset data({levels(), multiple_of(levels(), 1)}, {.target = "y"});
  const Folder folder;
  train(data).model.save(folder / "model.json");
  const Predictions far = Model::load(folder / "model.json").predict(std::vector{50.0, 9999.0});
  CHECK(far.values[0] == far.values[1]);
  CHECK(far.notices.at(0).count == 2);

  const TrainOptions paper{.solver = {.method = AcoRg{}, .run = {.max_generations = 2}}};
  CHECK(!has(bytes_of(train(data, paper).model), "limits"));
  const Model line = train(data, {.hidden = {0}, .decay = {0}}).model;
  CHECK(line.predict(std::vector{50.0}).values[0] == Approx(50).epsilon(0.01));
}

TEST_CASE(
    "an outlier among the targets moves only the mean, and not even that under the loss absolute") {
  Column target = multiple_of(levels(), 1);
  target.values[5] = 9999;
  const Dataset data({levels(), target}, {.target = "y"});
  const Trained trained = train(data);
  CHECK(trained.notices.back().code == "far-targets");
  const std::vector<double> ends = trained.model.predict(std::vector{0.2, 1.8}).values;
  CHECK(ends[1] - ends[0] == Approx(1.6).epsilon(0.1));
  CHECK(ends[0] == Approx(9999.0 / level_rows).epsilon(0.01));
  const Model robust = train(data, {.loss = Loss::absolute}).model;
  CHECK(std::abs(robust.predict(std::vector{1.0}).values[0] - 1) < 0.2);
}

TEST_CASE("a minority of far values is learnt, in an input and in the target") {
  Column level = levels();
  for (std::size_t row = 0; row < level_rows; row += 10) level.values[row] += 1'000;
  const Trained trained = train(Dataset({level, multiple_of(level, 2)}, {.target = "y"}));
  CHECK(trained.notices.empty());
  CHECK(trained.model.predict(std::vector{1'001.0}).values[0] == Approx(2'002).epsilon(0.02));
}

TEST_CASE("a column that varies only by round-off is constant") {
  const auto fit =
      detail::fit_numeric({{0.3, 1}, {0.1 + 0.2, 1}}, Scaling::standard, detail::Clipping::none);
  CHECK(fit.scale.factor == 0);
}

TEST_CASE("a row of weight 0 changes neither the model nor its score") {
  Column level = levels();
  Column target = multiple_of(level, 3);
  Column weight{.name = "w", .values = std::vector<double>(level_rows, 1)};
  const Dataset without({level, target, weight}, {.target = "y", .weight = "w"});
  level.values.push_back(-1e200);
  target.values.push_back(1e300);
  weight.values.push_back(0);
  const Dataset with({level, target, weight}, {.target = "y", .weight = "w"});
  CHECK(bytes_of(train(with).model) == bytes_of(train(without).model));
  CHECK(cross_validate(with, {}, {.folds = 2}).rmse.mean ==
        cross_validate(without, {}, {.folds = 2}).rmse.mean);
}

TEST_CASE("huge and tiny targets have finite errors") {
  for (const double unit : {1e160, 1e-170, 1e306}) {
    const Dataset data({levels(), multiple_of(levels(), unit)}, {.target = "y"});
    const Report report = cross_validate(data, {}, {.folds = 2});
    CHECK(report.r2.mean > 0.99);
    CHECK(report.baseline.rmse.mean / unit == Approx(1 / std::sqrt(3.0)).epsilon(0.1));
    CHECK(std::isfinite(report.rmse.stddev));
  }
}

TEST_CASE("ants that never leave the gradient's side get a notice") {
  const TrainOptions options{
      .solver = {.method = AcoRg{.plain_share = 0}, .run = {.max_generations = 2}}};
  const Dataset data = read_dataset(sample("iris.arff"));
  CHECK(train(data, options).notices.at(0).code == "no-plain-steps");
  CHECK(cross_validate(data, options).notices.at(0).code == "no-plain-steps");
}

TEST_CASE("a model that had no time to train says so, and shows its own score") {
  const Dataset data = read_dataset(sample("iris.arff"));
  const TrainOptions hurried{.solver = {.run = {.time_limit = Seconds(0)}}};
  const Trained trained = train(data, hurried);
  CHECK(trained.notices.back().code == "untrained-model");
  CHECK(!trained.validation.held_out);
  const std::vector<double> predicted = trained.model.predict(data).values;
  const double hits =
      std::inner_product(predicted.begin(), predicted.end(), data.target().values.begin(), 0.0,
                         std::plus{}, std::equal_to{});
  CHECK(trained.validation.metrics.accuracy == Approx(hits / 150));
  CHECK(cross_validate(data, hurried, {.folds = 3}).notices.at(0).count == 3);
}

TEST_CASE("with very many classes, a training scores a sample, and a short limit has no trees" *
          doctest::test_suite("long")) {
  std::vector<Column> columns{{.name = "x"}, {.name = "y", .type = ColumnType::categorical}};
  for (int label = 0; label < 500; ++label) columns[1].labels.push_back(std::to_string(label));
  for (int row = 0; row < 40'000; ++row) {
    columns[0].values.push_back(row % 500);
    columns[1].values.push_back(row % 500);
  }
  const Trained trained = train(Dataset(columns, {.target = "y"}),
                                {.solver = {.run = {.threads = 1, .time_limit = Seconds(0.2)}}});
  CHECK(trained.model.trees() == 0);
  CHECK(trained.validation.test_indices.size() > 100);
  CHECK(trained.validation.test_indices.size() < 9'000);
}

}  // namespace
}  // namespace lasius::test
