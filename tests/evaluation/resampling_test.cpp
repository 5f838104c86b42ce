#include <set>

#include "evaluation/bootstrap.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

TrainOptions brief() {
  return {.hidden = {3},
          .solver = {.run = {.max_evaluations = 40}},
          .validation_folds = 0,
          .networks = 1};
}

TEST_CASE("a holdout takes its share of each class") {
  const Report report =
      holdout(read_dataset(sample("iris.arff")), brief(), {.share = 0.3, .repeats = 2});
  CHECK(report.folds[0].train_rows == 105);
  CHECK(report.folds[0].test_indices != report.folds[1].test_indices);
  for (const auto& row : report.confusion) CHECK(row[0] + row[1] + row[2] == 30);
  check_throws<OptionError>("share is 1",
                            [] { holdout(table("x,y\n1,a\n2,b\n"), {}, {.share = 1}); });
}

TEST_CASE("no kind of split parts a group") {
  std::string text = "g,x,y\n";
  for (int row = 0; row < 60; ++row)
    text += std::to_string(row / 5) + ',' + std::to_string(row) + (row % 2 == 0 ? ",a\n" : ",b\n");
  const Dataset data = table(text, {.group = "g"});
  for (const Report& report :
       std::vector<Report>{cross_validate(data, brief(), {.folds = 3}), holdout(data, brief()),
                           bootstrap(data, brief(), {4})}) {
    for (const Fold& fold : report.folds) {
      std::set<std::size_t> groups;
      for (const std::size_t row : fold.test_indices) groups.insert(row / 5);
      CHECK(fold.test_indices.size() == 5 * groups.size());
    }
  }
}

TEST_CASE("a test table is matched by name, and its new labels are noted") {
  const Dataset data = table("c,x,y\nred,1,a\nred,2,a\nblue,8,b\nblue,9,b\n");
  TrainOptions options = brief();
  options.decay = {0.01};
  const Report report = train_and_test(
      data, table("y,x,c\nb,9,blue\na,1,red\nz,1,green\n", {.target = "y"}), options);
  CHECK(report.accuracy.mean == Approx(2.0 / 3));
  CHECK(report.folds[0].test_indices == std::vector<std::size_t>{0, 1, 2});
  CHECK(report.notices.size() == 2);
  check_throws("lacks the column 'c'", [&] { train_and_test(data, table("x,y\n1,a\n2,b\n")); });
}

TEST_CASE(
    "the bootstrap leaves out about 1/e of the rows, and .632 lies toward the apparent score") {
  const BootstrapReport report = bootstrap(read_dataset(sample("diabetes.arff")), brief(), {20});
  double left_out = 0;
  for (const Fold& fold : report.folds) {
    CHECK(fold.train_rows == 768);
    left_out += static_cast<double>(fold.test_indices.size()) / 768 / 20;
  }
  CHECK(left_out == Approx(0.368).epsilon(0.01));
  const double apparent = (report.estimate_632.accuracy - 0.632 * report.accuracy.mean) / 0.368;
  CHECK(apparent * 768 == Approx(std::round(apparent * 768)));
  CHECK(apparent > report.accuracy.mean);
}

TEST_CASE("bias and variance follow their definitions") {
  const auto folds = [](const std::vector<std::vector<double>>& predictions) {
    std::vector<Fold> list;
    list.reserve(predictions.size());
    for (const auto& pair : predictions) list.push_back({{}, 0, {0, 1}, pair});
    return list;
  };
  const BiasVariance numbers =
      detail::decompose(table("x,y\n1,1.5\n2,2.5\n3,9\n"), folds({{0.5, 3.5}, {2.5, 5.5}}));
  CHECK(numbers.bias == Approx(2));
  CHECK(numbers.variance == Approx(1));
  CHECK(numbers.error == Approx(3));
  const BiasVariance classes =
      detail::decompose(table("x,y\n1,a\n2,b\n"), folds({{0, 0}, {0, 0}, {0, 0}, {0, 1}}));
  CHECK(classes.bias == Approx(0.5));
  CHECK(classes.variance == Approx(0.125));
  CHECK(classes.error == Approx(0.375));
}

TEST_CASE("wins, ranks and Wilcoxon's test agree with scipy") {
  const auto p_value = [](const std::vector<double>& differences) {
    return compare({differences, std::vector<double>(differences.size())})[0].p_values[1];
  };
  // scipy.stats.wilcoxon; with ties, permutation_test of the signed ranks.
  CHECK(p_value({6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75}) ==
        Approx(0.041259766));
  CHECK(p_value({1, 1, -1, 2, 2, 3, -3, 4, 5, 0}) == Approx(0.12109375));
  std::vector<double> many(120);
  for (std::size_t i = 0; i < many.size(); ++i) many[i] = static_cast<double>(i * 37 % 41) - 17;
  CHECK(p_value(many) == Approx(0.0042279467));
  CHECK(p_value({0, 0}) == 1);

  const auto standings = compare({{1, 2, 5}, {1, 3, 4}, {2, 1, 9}});
  CHECK(standings[1].wins == 1.5);
  CHECK(standings[1].mean_rank == Approx((1.5 + 3 + 1) / 3));
  check_throws<OptionError>("the same for all", [] { compare({{1, 2}, {1}}); });
}

}  // namespace
}  // namespace lasius::test
