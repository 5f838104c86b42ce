// Scores over small folds, and comparisons of scores.
#include "support/support.hpp"

namespace lasius::test {
namespace {

TEST_CASE("always saying no has a balanced accuracy of one half, even if folds lack the yes") {
  std::string text = "x,y\n";
  for (int row = 0; row < 40; ++row) text += row < 2 ? "1,yes\n" : "1,no\n";
  const Report report = cross_validate(table(text), {.decay = {1}, .validation_folds = 0});
  CHECK(report.accuracy.mean == Approx(0.95));
  CHECK(report.balanced_accuracy.mean == Approx(0.5));
  CHECK(report.baseline.balanced_accuracy.mean == Approx(0.5));
  CHECK(report.macro_f1.mean == Approx(38.0 / 78));
}

TEST_CASE("leaving one out gives the R^2 and the RMSE of all predictions together") {
  const Dataset data = table("x,y\n1,1.5\n2,1.9\n3,3.4\n4,3.8\n5,5.3\n6,5.9\n");
  const Report report = cross_validate(data, {.hidden = {0}, .decay = {0}}, {.folds = 6});
  const std::vector<double>& actual = data.target().values;
  double squares = 0;
  double variation = 0;
  for (const Fold& fold : report.folds) {
    const double target = actual[fold.test_indices.at(0)];
    squares += std::pow(fold.predictions.at(0) - target, 2);
    variation += std::pow(target - 21.8 / 6, 2);
  }
  CHECK(report.r2.mean == Approx(1 - squares / variation));
  CHECK(report.rmse.mean == Approx(std::sqrt(squares / 6)));
}

TEST_CASE("round-off breaks no tie in wins or in Wilcoxon's test") {
  const auto tied = compare({{0.3, 0.6}, {0.1 + 0.2, 0.1 + 0.2 + 0.3}});
  CHECK(tied[0].wins == 1);
  CHECK(tied[0].mean_rank == 1.5);
  CHECK(tied[0].p_values[1] == 1);
  const auto in_tenths = compare({{0.3, 0.7, 0.8, 0.9, 0.5}, {0.2, 0.8, 0.7, 0.6, 0.1}});
  const auto in_wholes = compare({{3, 7, 8, 9, 5}, {2, 8, 7, 6, 1}});
  CHECK(in_tenths[0].p_values[1] == in_wholes[0].p_values[1]);
}

TEST_CASE("a class that no test row has gets a notice") {
  const Dataset data = table("x,y\n1,no\n2,no\n3,yes\n");
  const Report report = train_and_test(data, table("x,y\n1,no\n2,no\n"));
  CHECK(report.notices.at(0).code == "untested-class");
}

TEST_CASE("trainings that no worker ran are left out of an interrupted report") {
  const Dataset iris = read_dataset(sample("iris.arff"));
  const TrainOptions quick_paper{.solver = {.method = AcoRg{}, .run = {.max_generations = 2}}};
  TrainOptions first_two = quick_paper;
  first_two.dispatch = [&](const NextJob& next, const OnAnswer& done) {
    for (std::size_t job = 0; job < 2; ++job)
      done(job, answer_job(iris, quick_paper, next().value()));
  };
  const Report report = cross_validate(iris, first_two);
  CHECK(report.folds.at(1).predictions == cross_validate(iris, quick_paper).folds[1].predictions);
  CHECK(report.interrupted);
  CHECK(report.notices.at(0).code == "interrupted");
  CHECK(report.folds.size() == 2);
}

}  // namespace
}  // namespace lasius::test
