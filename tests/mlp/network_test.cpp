#include "mlp/network/network.hpp"

#include "mlp/model/model_parts.hpp"
#include "mlp/network/dense_objective.hpp"
#include "support/random_problem.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

TEST_CASE("each layer of a network knows its shape, its activation and its weights") {
  const detail::Network network({4, 3, 2}, detail::Unit::tanh, detail::Head::logistic_squared);
  REQUIRE(network.layers().size() == 2);
  const detail::Layer& output = network.layers()[1];
  CHECK(network.layers()[0].activation == detail::Unit::tanh);
  CHECK(output.activation == detail::Unit::logistic);
  CHECK(output.inputs == 3);
  CHECK(output.offset == 3 * 5);
  CHECK(weight_index(output, 1, output.inputs) == 22);
  CHECK(network.weight_count() == 23);
}

TEST_CASE("the objective scores any range of rows") {
  constexpr std::size_t rows = 700;
  const RandomProblem all({{5, 4, 3}, detail::Unit::tanh, detail::Head::softmax_entropy}, rows);
  const detail::RowBlocks blocks = all.blocks();
  const std::vector<float> weights(all.weights.begin(), all.weights.end());
  for (const detail::RowRange range : {detail::RowRange{3, 4}, {230, 490}, {0, rows}, {9, 9}}) {
    RandomProblem part = all;
    for (std::size_t row = 0; row < rows; ++row) {
      if (row < range.begin || row >= range.end) part.shares[row] = 0;
    }
    std::vector<double> wanted(weights.size());
    const double loss = part.loss(part.weights, wanted);
    std::vector<float> gradient(weights.size());
    detail::Workers(1).run([&] {
      detail::DenseObjective objective(all.network, blocks);
      CHECK(objective.score(weights.data(), range, {gradient.data()}) == Approx(loss));
    });
    CHECK(std::ranges::equal(gradient, wanted,
                             [](double a, double b) { return std::abs(a - b) < 1e-6; }));
  }
}

TEST_CASE("members of different shapes are averaged, saved and loaded") {
  const Dataset iris = read_dataset(sample("iris.arff"));
  const auto model_with = [&](std::vector<std::size_t> hidden) {
    const TrainOptions options{.hidden = std::move(hidden), .validation_folds = 0, .networks = 1};
    detail::ModelParts parts = detail::ModelParts::of(train(iris, options).model);
    parts.adjustment = {};
    return std::move(parts).to_model();
  };
  const Model narrow = model_with({2});
  const Model deep = model_with({5, 3});
  detail::ModelParts both = detail::from_json(bytes_of(narrow));
  both.members.push_back(detail::from_json(bytes_of(deep)).members.front());
  const Model loaded = detail::from_json(to_json(both)).to_model();

  const std::vector<double> row{6, 2.8, 4.9, 1.6};
  const double sum = narrow.predict(row).probabilities[1] + deep.predict(row).probabilities[1];
  CHECK(loaded.predict(row).probabilities[1] == Approx(sum / 2));
}

}  // namespace
}  // namespace lasius::test
