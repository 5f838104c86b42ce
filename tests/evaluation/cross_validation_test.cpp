#include "support/support.hpp"

namespace lasius::test {
namespace {

TrainOptions quick(RunOptions run = {}) {
  run.max_generations = 40;
  return {.solver = {.run = run}};
}

std::vector<double> errors(const Report& report) {
  std::vector<double> values;
  values.reserve(report.folds.size());
  for (const Fold& fold : report.folds) values.push_back(fold.mse);
  return values;
}

TEST_CASE("cross-validation gives one report on 1, 2 and 8 threads") {
  const Dataset data = read_dataset(sample("labor.arff"));
  const CrossValidation plan{.folds = 3, .repeats = 2};
  const Report report = cross_validate(data, quick({.threads = 1}), plan);
  REQUIRE(report.folds.size() == 6);
  CHECK(report.folds[0].mse != report.folds[3].mse);
  CHECK(report.confusion[0][0] + report.confusion[0][1] == 2 * 20);
  CHECK(report.baseline.accuracy.mean == Approx(37.0 / 57));
  CHECK(errors(cross_validate(data, quick({.threads = 2}), plan)) == errors(report));
  CHECK(errors(cross_validate(data, quick({.threads = 8}), plan)) == errors(report));
}

TEST_CASE("a small class gets a notice, and too many folds an error") {
  const Dataset data = table("x,y\n1,a\n2,a\n3,a\n4,a\n5,b\n6,b\n");
  const Report report = cross_validate(data, quick(), {.folds = 4});
  REQUIRE(report.notices.size() == 1);
  CHECK(has(report.notices[0], "class 'b' has 2 rows"));
  for (const Fold& fold : report.folds) CHECK(fold.test_indices.size() > 0);
  check_throws<OptionError>("folds is 7", [&] { cross_validate(data, quick(), {.folds = 7}); });
  check_throws<OptionError>("folds is 1", [&] { cross_validate(data, quick(), {.folds = 1}); });
}

TEST_CASE("a cross-validation that is cancelled or stopped reports the folds that finished") {
  for (const bool by_callback : {false, true}) {
    const std::stop_source stop;
    int starts = 0;
    const auto end_third = [&](const Progress& progress) {
      if (progress.generation > 0 || ++starts != 3) return Next::proceed;
      if (!by_callback) stop.request_stop();
      return by_callback ? Next::stop : Next::proceed;
    };
    TrainOptions training =
        quick({.threads = 1, .cancel = stop.get_token(), .on_generation = end_third});
    training.solver.method = AcoRg{};
    const Report report = cross_validate(read_dataset(sample("iris.arff")), training);
    CHECK(report.interrupted);
    CHECK(report.folds.size() == 2);
  }
}

}  // namespace
}  // namespace lasius::test
