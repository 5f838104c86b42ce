#include <numeric>

#include "core/parallel.hpp"
#include "learners/fit.hpp"
#include "model/ready_model.hpp"
#include "support/random_problem.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

TrainOptions published(const RunOptions& run, const Method& method = AcoRg{}) {
  return {.solver = {.method = method, .run = run}};
}

TEST_CASE("the paper's recipe learns iris") {
  const Dataset iris = read_dataset(sample("iris.arff"));
  const Trained trained = train(iris, published({}));
  CHECK(trained.model.layers() == std::vector<std::size_t>{4, 7, 3});
  CHECK(trained.reason == StopReason::stall);
  const Predictions predictions = trained.model.predict(iris);
  CHECK(std::inner_product(predictions.values.begin(), predictions.values.end(),
                           iris.target().values.begin(), 0, std::plus{}, std::equal_to{}) >= 144);
  CHECK(predictions.labels.front() == "Iris-setosa");
  CHECK(std::reduce(predictions.probabilities.begin(), predictions.probabilities.end()) ==
        Approx(150));
}

TEST_CASE("any number of hidden layers can be asked for") {
  const Dataset iris = read_dataset(sample("iris.arff"));
  const auto layers = [&](std::vector<std::size_t> hidden) {
    TrainOptions options = published({.max_generations = 2});
    options.hidden = std::move(hidden);
    return train(iris, options).model.layers();
  };
  CHECK(layers({5, 1, 2}) == std::vector<std::size_t>{4, 5, 1, 2, 3});
  CHECK(layers({0}) == std::vector<std::size_t>{4, 3});
  check_throws<OptionError>("hidden layer", [&] { layers({4, 0}); });
}

TEST_CASE("a seed gives one model file on 1, 2 and 8 threads") {
  // Large enough that ants, blocks of rows and gradient sums all become tasks.
  const RandomProblem problem({{40, 1}, Activation::tanh, detail::Head::linear_squared}, 1'500);
  const Dataset data = Dataset::regression(problem.inputs, problem.targets);
  for (const Method& method :
       {Method(AcoR{.archive_size = 20}), Method(AcoRg{.archive_size = 20})}) {
    const auto file = [&](std::uint64_t seed, std::size_t threads) {
      return bytes_of(
          train(data, published({.seed = seed, .threads = threads, .max_generations = 8}, method))
              .model);
    };
    const std::string wanted = file(1, 1);
    CHECK(file(1, 2) == wanted);
    CHECK(file(1, 8) == wanted);
    CHECK(file(2, 1) != wanted);
  }
}

TEST_CASE("no test row reaches the scaling, the imputation or the weights") {
  const Dataset labor = read_dataset(sample("labor.arff"));
  std::vector<Column> altered = labor.columns();
  for (Column& column : altered) {
    std::fill(column.values.begin() + 40, column.values.end(), column.labels.empty() ? 1e6 : 1);
  }
  const auto file = [](const Dataset& data, std::size_t count) {
    const std::vector<std::size_t> rows = detail::all_rows(data);
    std::string json;
    detail::Workers(1).run([&] {
      json = bytes_of(detail::ReadyModel::make(
          detail::fit(data, std::span(rows).first(count), published({.max_generations = 5}))
              .parts));
    });
    return json;
  };
  CHECK(file(labor, 40) == file(Dataset(altered, labor.roles()), 40));
  CHECK(file(labor, 41) != file(Dataset(altered, labor.roles()), 41));
}

TEST_CASE("a table with nothing to learn is refused") {
  check_throws("one class", [] { train(table("x,y\n1,a\n2,a\n")); });
  check_throws("no input", [] { train(table("x,y\n1,a\n2,b\n", {.ignore = {"x"}})); });
}

}  // namespace
}  // namespace lasius::test
