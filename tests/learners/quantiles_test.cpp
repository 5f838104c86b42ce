#include <array>

#include "core/random.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

/// Every fifth row is ten times as noisy, with the same mean.
Dataset two_noises(std::size_t rows, std::uint64_t seed) {
  detail::Random random(seed);
  Column x{.name = "x"};
  Column group{.name = "group", .type = ColumnType::categorical, .labels = {"calm", "wild"}};
  Column y{.name = "y"};
  for (std::size_t row = 0; row < rows; ++row) {
    x.values.push_back(random.uniform());
    group.values.push_back(row % 5 == 0 ? 1 : 0);
    y.values.push_back(10 * x.values.back() + (row % 5 == 0 ? 5 : 0.5) * random.normal());
  }
  return Dataset({x, group, y}, {.target = "y"});
}

TEST_CASE("intervals follow each row's own spread") {
  const Dataset test = two_noises(5'000, 2);
  for (const LearnerKind kind : {LearnerKind::networks, LearnerKind::trees}) {
    const Predictions bounds =
        train(two_noises(4'000, 1), {.learners = {kind}}).model.predict(test, {.interval = 0.9});
    std::array<double, 2> held{};
    for (std::size_t row = 0; row < test.rows(); ++row) {
      const double y = test.target().values[row];
      if (bounds.lower[row] <= y && y <= bounds.upper[row]) ++held.at(row % 5 == 0 ? 1 : 0);
    }
    CHECK(std::abs(held[0] / 4'000 - 0.9) < 0.04);
    CHECK(std::abs(held[1] / 1'000 - 0.9) < 0.06);
  }
}

TEST_CASE("quantiles never cross, are saved, and are scored") {
  const Folder folder;
  const TrainOptions options{.effort = Effort::quick, .quantiles = {0.1, 0.5, 0.9}};
  train(two_noises(2'000, 1), options).model.save(folder / "m.json");
  const Model model = Model::load(folder / "m.json");
  CHECK(model.quantiles() == options.quantiles);
  const std::vector<double> rows{-1e9, 0, 0.3, 1, 7, 1, NAN, NAN};
  const std::vector<double> quantiles = model.predict(rows).quantiles;
  REQUIRE(quantiles.size() == 4 * 3);
  for (std::size_t row = 0; row < 4; ++row)
    CHECK(std::ranges::is_sorted(std::span(quantiles).subspan(3 * row, 3)));
  CHECK(model.predict(rows, {.quantiles = {0.5}}).quantiles[1] == quantiles[4]);

  const Report report = score(model, two_noises(2'000, 2));
  CHECK(std::abs(report.coverage.mean - 0.8) < 0.05);
  CHECK(report.pinball.mean < report.baseline.pinball.mean / 2);
  CHECK(std::abs(cross_validate(two_noises(1'000, 3), options, {.folds = 2}).coverage.mean - 0.8) <
        0.07);
}

TEST_CASE("quantiles that the rows cannot give are refused") {
  check_throws<OptionError>("residuals enough",
                            [] { train(two_noises(40, 1), {.quantiles = {0.005}}); });
  check_throws<OptionError>("given once", [] {
    train(two_noises(40, 1), {.quantiles = {0.5, 0.5}});
  });
  check_throws<OptionError>("has classes",
                            [] { train(read_dataset(sample("iris.arff")), {.quantiles = {0.5}}); });
}

}  // namespace
}  // namespace lasius::test
