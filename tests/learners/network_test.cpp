#include "learners/dense/network.hpp"

#include "learners/blend/learners.hpp"
#include "learners/dense/dense_member.hpp"
#include "learners/dense/dense_objective.hpp"
#include "model/model_file.hpp"
#include "model/ready_model.hpp"
#include "support/random_problem.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

TEST_CASE("each layer of a network knows its shape, its activation and its weights") {
  const detail::Network network({4, 3, 2}, Activation::tanh, detail::Head::logistic_squared);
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
  const RandomProblem all({{5, 4, 3}, Activation::tanh, detail::Head::softmax_entropy}, rows);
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

TEST_CASE("networks of different shapes are averaged, saved and loaded") {
  const Dataset iris = read_dataset(sample("iris.arff"));
  const auto model_with = [&](std::vector<std::size_t> hidden) {
    const TrainOptions options{.hidden = std::move(hidden), .validation_folds = 0, .networks = 1};
    detail::ModelParts parts = detail::ReadyModel::of(train(iris, options).model);
    parts.adjustment = {};
    return detail::ReadyModel::make(std::move(parts));
  };
  const Model narrow = model_with({2});
  const Model deep = model_with({5, 3});
  const auto dense_of = [](const Model& model) {
    return static_cast<const detail::DenseMember&>(
        *detail::ReadyModel::of(model).members.front().member);
  };
  const auto joined = std::make_shared<detail::DenseMember>(dense_of(narrow));
  joined->networks.push_back(dense_of(deep).networks.front());
  detail::ModelParts both = detail::ReadyModel::of(narrow);
  both.members = {{joined}};
  const Model loaded = detail::model_from_text(detail::write_model(detail::ReadyModel::make(both)));

  const std::vector<double> row{6, 2.8, 4.9, 1.6};
  const double sum = narrow.predict(row).probabilities[1] + deep.predict(row).probabilities[1];
  CHECK(loaded.predict(row).probabilities[1] == Approx(sum / 2));
}

}  // namespace
}  // namespace lasius::test
