#include "data/timeline.hpp"
#include "evaluation/procedure.hpp"
#include "learners/lookup/label_statistics.hpp"
#include "learners/lookup/network_setup.hpp"
#include "support/shop_table.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

Dataset dated_sales(std::vector<Column> columns) {
  return Dataset(std::move(columns), {.target = "sales", .order = "day"});
}

void check_precedes(const Dataset& data, detail::Rows earlier, detail::Rows later) {
  const std::vector<double>& days = data.column("day").values;
  const auto day_of = [&](std::size_t row) { return days[row]; };
  REQUIRE(!earlier.empty());
  REQUIRE(!later.empty());
  CHECK(day_of(std::ranges::max(earlier, {}, day_of)) <
        day_of(std::ranges::min(later, {}, day_of)));
}

TEST_CASE("with an order, every fold is tested after all that it trained on") {
  const Dataset data = dated_sales(shop_columns(2'000, 1));
  const detail::Procedure checker{
      .fit =
          [](const Dataset& table, detail::Rows rows, const RunOptions& /*run*/) {
            return detail::Learnt{.outputs = [table, past = std::vector(rows.begin(), rows.end())](
                                                 detail::Rows test) {
              check_precedes(table, past, test);
              return std::vector<double>(test.size());
            }};
          },
      .run = {.threads = 1}};
  const Report report = detail::cross_validate(data, checker, {.folds = 4});
  REQUIRE(report.folds.size() == 4);
  CHECK(report.folds[0].train_rows == Approx(400).epsilon(0.02));
  CHECK(report.folds[3].train_rows + report.folds[3].test_indices.size() == 2'000);
  CHECK(detail::holdout(data, checker, {.share = 0.1}).folds[0].train_rows ==
        Approx(1'800).epsilon(0.01));
  check_throws<OptionError>("repeats", [&] { cross_validate(data, {}, {.repeats = 2}); });
  check_throws<OptionError>("bootstrap", [&] { bootstrap(data); });
}

TEST_CASE("times that many rows share leave no period empty") {
  const Dataset data =
      table("day,sales\n1,0.5\n1,1\n1,1\n1,1\n1,1\n1,1\n2,1\n3,1\n", {.order = "day"});
  const detail::Timeline timeline(data, detail::all_rows(data));
  CHECK(timeline.split(0.9, 2, 0).test == std::vector<std::size_t>{6});
  CHECK(timeline.split(0.01, 2, 1).test == std::vector<std::size_t>{7});
  check_throws<OptionError>("different times, 3", [&] { cross_validate(data, {}, {.folds = 3}); });
}

TEST_CASE("inner folds train on their past alone, also through the statistics of labels") {
  std::vector<Column> columns = shop_columns(1'500, 1);
  const Dataset data = dated_sales(columns);
  const std::vector<std::size_t> rows = detail::all_rows(data);
  const std::vector<detail::Split> splits = detail::validation_splits(data, rows, 0, 4, 4);
  CHECK(splits.size() == 4);
  for (const detail::Split& split : splits) check_precedes(data, split.train, split.test);

  const detail::MiniBatchPlan plan(data, rows, {});
  const detail::FoldedRows folded(plan, data, rows);
  CHECK(folded.folds() == 3);
  for (std::size_t fold = 0; fold < folded.folds(); ++fold) {
    const auto [past, future] = folded.split_of(fold);
    check_precedes(data, std::vector<std::size_t>(past.begin(), past.end()),
                   std::vector<std::size_t>(future.begin(), future.end()));
  }

  const std::vector<std::uint32_t> labels{0, 1, 0, 1, 0, 1};
  const std::vector<float> weights(6, 1);
  const std::vector<std::uint8_t> periods{0, 0, 1, 1, 2, 2};
  const auto means_with = [&](float latest) {
    const std::vector<float> targets{1, 0, 1, 0, latest, 0};
    return detail::target_means({2, labels, weights, periods, /*parts_are_periods=*/true}, targets);
  };
  CHECK(means_with(1).by_example == means_with(9).by_example);
  CHECK(means_with(1).by_example[2] > 0);
  CHECK(means_with(1).by_label != means_with(9).by_label);
}

TEST_CASE("a model that was validated on the latest rows has still learnt from them" *
          doctest::test_suite("long")) {
  std::vector<Column> columns = shop_columns(1'500, 1);
  const double last_weeks = 18'930 * 86'400.0;
  for (std::size_t row = 0; row < 1'500; ++row)
    columns.back().values[row] += columns[3].values[row] > last_weeks ? 5 : 0;
  const Dataset data = dated_sales(columns);
  for (const auto& [designs, seed] : {std::pair(0U, 0U), {0, 1}, {2, 0}, {2, 2}}) {
    const TrainOptions options{
        .solver = {.local_search = Adam{.epochs = 30}, .run = {.seed = seed, .stall = 0}},
        .networks = 1,
        .designs = designs};
    const Trained trained = train(data, options);
    // The one network holds out the latest period, however well it would do on an earlier one.
    CHECK(columns[3].values[trained.validation.test_indices.front()] > last_weeks - 14 * 86'400);
    CHECK(score(trained.model, data).rmse.mean < 0.6 * trained.validation.metrics.rmse);
    CHECK(score(trained.model, data).rmse.mean < 0.8);
  }
}

TEST_CASE("a test table from before the last training row is refused") {
  const Dataset data = table("when,x,y\n2020-01-01,1,0.5\n2020-02-01,2,0.7\n",
                             {.ignore = {"when"}, .order = "when"});
  const Folder folder;
  const auto test_on = [&](std::string_view text) {
    return train_and_test(data, read_dataset_like(folder.write("t.csv", text), data)).folds.size();
  };
  CHECK(test_on("when,x,y\n2020-03-01,1,0.5\n") == 1);
  check_throws("has 1 row with",
               [&] { test_on("when,x,y\n2020-03-01,1,0.5\n2020-01-15,1,0.5\n"); });
  check_throws("'when' is missing", [&] { test_on("x,y\n1,0.5\n"); });
}

TEST_CASE("the order column is an input unless it is ignored") {
  const std::string_view text = "x,y,when\n1,0.5,2020-03-01\n2,0.7,2020-01-01\n3,0.1,2020-02-01\n";
  const Dataset kept = table(text, {.order = "when"});
  CHECK(kept.roles().target == "y");
  CHECK(kept.inputs() == 10);
  std::string daily = "when,y\n";
  for (int day = 1; day <= 28; ++day) daily += fmt::format("2021-02-{:02},{}.5\n", day, day);
  CHECK(table(daily, {.order = "when"}).column("when").is_time());
  const Dataset ignored = table(text, {.ignore = {"when"}, .order = "when"});
  CHECK(ignored.inputs() == 1);
  CHECK(detail::Timeline(ignored, detail::all_rows(ignored)).split(0.3, 1, 0).test ==
        std::vector<std::size_t>{0});

  check_throws("numbers or dates",
               [] { table("m,x,y\nJan,1,0.5\nFeb,2,0.7\nJan,2,0.1\n", {.order = "m"}); });
  check_throws("has a gap in 1", [] { train(table("t,y\n1,0.5\n,0.7\n3,0.1\n", {.order = "t"})); });
  check_throws<OptionError>("not both", [&] { table(text, {.group = "x", .order = "when"}); });
}

}  // namespace
}  // namespace lasius::test
