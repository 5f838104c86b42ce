// The scores on unseen ids and on the latest rows.
#include <fmt/core.h>

#include "core/random.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

/// Each of 80 patients has 5 rows, and the toss of a coin for a class.
std::string tossed_visits() {
  std::string text = "patient_id,x,y\n";
  for (std::uint64_t row = 0; row < 400; ++row) {
    text += fmt::format("P{},{:.3f},{}\n", row % 80, detail::Random(1'000 + row).uniform(),
                        detail::Random(row % 80).uniform() < 0.5 ? "yes" : "no");
  }
  return text;
}

TEST_CASE("whole numbers are taken for ids unless neighbours have like targets") {
  const auto has_ids = [](const std::function<double(std::uint64_t)>& level_of) {
    std::string text = "animal,y\n";
    for (std::uint64_t row = 0; row < 200; ++row)
      text += fmt::format("{},{}\n", row % 50, level_of(row % 50));
    return train(table(text), {.hidden = {2}, .decay = {1}, .networks = 1})
        .unseen_groups.has_value();
  };
  CHECK(has_ids([](std::uint64_t id) { return detail::Random(id).uniform(); }));
  CHECK_FALSE(has_ids([](std::uint64_t age) { return std::sqrt(age); }));
}

TEST_CASE("a measurement whose values seldom repeat is not taken for ids") {
  CHECK_FALSE(train(read_dataset(sample("pima.csv")), {.networks = 1}).unseen_groups);
}

TEST_CASE("where ids repeat, the score on unseen ids shows what a model has only memorised") {
  const Dataset data = table(tossed_visits());
  const TrainOptions quick{.decay = {0.1}, .validation_folds = 2, .networks = 1};
  const Report report = cross_validate(data, quick, {.folds = 3});
  CHECK(report.accuracy.mean > 0.95);
  CHECK(report.folds.size() == 3);
  CHECK(report.unseen_groups.value().column == "patient_id");
  CHECK(report.unseen_groups->rows == 400);
  CHECK(report.unseen_groups->metrics.accuracy < 0.7);
  CHECK_FALSE(report.latest_rows);
  CHECK(train(data, quick).unseen_groups.value().metrics.accuracy < 0.8);
  CHECK_FALSE(train(table(tossed_visits(), {.group = "patient_id"}), quick).unseen_groups);
}

TEST_CASE("where rows have dates, the score on the latest ones is that of a forecast") {
  Column date{.name = "date", .type = ColumnType::time};
  Column level{.name = "level"};
  for (int day = 0; day < 300; ++day) {
    date.values.push_back(86'400.0 * (19'000 + day));
    level.values.push_back(std::abs(day - 240) + day % 2);
  }
  const Dataset shuffled({date, level}, {.target = "level"});
  const TrainOptions quick{.decay = {0.01}, .validation_folds = 2, .networks = 1};
  const Trained trained = train(shuffled, quick);
  CHECK(trained.latest_rows.value().rows == 60);
  CHECK(trained.latest_rows->metrics.rmse > 3 * trained.validation.metrics.rmse);
  const Report report = holdout(shuffled, quick);
  CHECK(report.latest_rows.value().metrics.rmse > 3 * report.rmse.mean);
  CHECK_FALSE(
      holdout(Dataset({date, level}, {.target = "level", .order = "date"}), quick).latest_rows);
}

}  // namespace
}  // namespace lasius::test
