// The expected values are those of scikit-learn 1.9.
#include "metrics/class_scores.hpp"
#include "metrics/measure.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

Dataset table_of_classes(std::vector<double> classes, std::vector<double> weights = {}) {
  const auto count = static_cast<std::size_t>(std::ranges::max(classes)) + 1;
  weights.resize(classes.size(), 1);
  Column target{.name = "y",
                .type = ColumnType::categorical,
                .values = std::move(classes),
                .labels = {"a", "b", "c"}};
  target.labels.resize(count);
  return Dataset({target, {.name = "w", .values = weights}}, {.target = "y", .weight = "w"});
}

const std::vector<double> tied_classes{0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 1, 0};

std::vector<double> tied_outputs() {
  std::vector<double> outputs;
  for (const double p : {.1, .4, .35, .8, .8, .8, .2, .55, .55, .05, .9, .6})
    outputs.insert(outputs.end(), {1 - p, p});
  return outputs;
}

Approx exactly(double value) { return Approx(value).epsilon(1e-8); }

TEST_CASE("two classes with tied probabilities score as in scikit-learn") {
  const Dataset data = table_of_classes(tied_classes);
  const std::vector<std::size_t> rows = detail::all_rows(data);
  const Metrics<double> metrics = detail::measure(data, rows, tied_outputs()).metrics;
  CHECK(metrics.roc_auc == exactly(0.7857142857));
  CHECK(metrics.average_precision == exactly(0.7253968254));
  const Metrics<double> of_first =
      detail::measure(data, rows, tied_outputs(), {.positive = 0}).metrics;
  CHECK(of_first.roc_auc == exactly(0.7857142857));
  CHECK(of_first.average_precision == exactly(0.8429499072));

  const std::vector<ClassScore> scores = detail::class_scores(data, rows, tied_outputs(), {});
  CHECK(scores[0].precision == exactly(0.8));
  CHECK(scores[0].recall == exactly(0.57142857));
  CHECK(scores[1].precision == exactly(0.57142857));
  CHECK(scores[1].f1 == exactly(2.0 / 3));
  const std::vector<ClassScore> at_cut =
      detail::class_scores(data, rows, tied_outputs(), {.positive = 1, .threshold = 0.35});
  CHECK(at_cut[1].precision == exactly(0.55555556));
  CHECK(at_cut[1].recall == 1);
}

TEST_CASE("weighted rows score as in scikit-learn") {
  const Dataset data = table_of_classes(tied_classes, {1, 2, 1, 1, 3, 1, 1, 2, 1, 1, .5, 1});
  const ClassScore score =
      detail::class_scores(data, detail::all_rows(data), tied_outputs(), {})[1];
  CHECK(score.roc_auc == exactly(0.6545454545));
  CHECK(score.average_precision == exactly(0.5084471509));
  CHECK(score.precision == exactly(0.47368421));
  CHECK(score.recall == exactly(0.81818182));
}

TEST_CASE("three classes give scikit-learn's means of each against the rest") {
  const Dataset data = table_of_classes({0, 1, 2, 2, 1, 0, 2, 1, 0});
  const std::vector<double> outputs{4, 2, 2, 2, 4, 2, 1, 2, 5, 4, 1, 3, 1, 3,
                                    4, 2, 5, 1, 2, 2, 4, 2, 4, 2, 6, 1, 1};
  const std::vector<std::size_t> rows = detail::all_rows(data);
  const Metrics<double> metrics = detail::measure(data, rows, outputs).metrics;
  CHECK(metrics.roc_auc == exactly(0.8611111111));
  CHECK(metrics.average_precision == exactly(0.7328042328));
  CHECK(detail::measure(data, rows, outputs, {.positive = 2}).metrics.roc_auc ==
        exactly(0.91666667));
}

TEST_CASE("the ROC curve encloses its AUC, and rows of one class have none") {
  const Dataset data = table_of_classes(tied_classes);
  const ClassScore score =
      detail::class_scores(data, detail::all_rows(data), tied_outputs(), {})[1];
  double area = 0;
  Cut last;
  for (const Cut& cut : score.cuts) {
    area += (cut.false_positive_rate - last.false_positive_rate) * (cut.recall + last.recall) / 2;
    last = cut;
  }
  CHECK(area == exactly(score.roc_auc));
  const std::vector<std::size_t> negatives{0, 1};
  CHECK(
      std::isnan(detail::measure(data, negatives, std::span<const double>(tied_outputs()).first(4))
                     .metrics.roc_auc));
}

TEST_CASE("calibration shows probabilities that are twice too high") {
  constexpr std::size_t rows = 4'000;
  detail::Calibration calibration;
  double owed = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const double probability = 0.4 * static_cast<double>(row) / rows;
    owed += probability / 2;
    calibration.add({probability, 1, owed >= 1});
    owed -= std::floor(owed);
  }
  const std::vector<CalibrationBin> bins = calibration.bins();
  CHECK(bins.size() == 10);
  for (const CalibrationBin& bin : bins)
    CHECK(bin.frequency / bin.probability == Approx(0.5).epsilon(0.02));
}

}  // namespace
}  // namespace lasius::test
