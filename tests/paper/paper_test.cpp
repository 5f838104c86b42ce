#include "support/support.hpp"

namespace lasius::test {
namespace {

struct Means {
  double mse = 0;
  double accuracy = 0;
  double generations = 0;
};

Means means_on_the_papers_tables(const Method& method) {
  Means means;
  int tables = 0;
  for (const auto& entry : std::filesystem::directory_iterator(shared("uci"))) {
    if (entry.path().extension() != ".arff") continue;
    const Report report =
        cross_validate(read_dataset(entry.path()), {.solver = {.method = method}});
    ++tables;
    means.mse += report.mse.mean / 20;
    means.accuracy += report.accuracy.mean / 20;
    for (const Fold& fold : report.folds)
      means.generations += static_cast<double>(fold.generations) / 200;
  }
  REQUIRE(tables == 20);
  return means;
}

TEST_CASE("ACO_Rg gives the known means on the paper's tables" * needs_shared() *
          doctest::test_suite("long")) {
  const Means means = means_on_the_papers_tables(AcoRg{});
  CHECK(means.mse >= 0.047);
  CHECK(means.mse <= 0.054);
  CHECK(means.accuracy >= 0.795);
  CHECK(means.generations >= 950);
  CHECK(means.generations <= 1'400);
}

TEST_CASE("ACO_R gives the known mean on the paper's tables" * needs_shared() *
          doctest::test_suite("long")) {
  const Means means = means_on_the_papers_tables(AcoR{});
  CHECK(means.mse >= 0.051);
  CHECK(means.mse <= 0.058);
}

}  // namespace
}  // namespace lasius::test
