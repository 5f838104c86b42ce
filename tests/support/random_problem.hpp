#pragma once

#include <numeric>
#include <vector>

#include "core/random.hpp"
#include "learners/dense/row_blocks.hpp"
#include "support/plain_network.hpp"

namespace lasius::test {

/// Random rows and weights for a network. All are floats, so that both precisions see the same.
struct RandomProblem {
  RandomProblem(detail::Network shape, std::size_t rows) : network(std::move(shape)) {
    detail::Random random(rows);
    const auto draw = [&](double lower, double upper) {
      return static_cast<double>(static_cast<float>(random.uniform(lower, upper)));
    };
    const double reach = 2 / std::sqrt(static_cast<double>(width()));
    for (std::size_t w = 0; w < network.weight_count(); ++w) weights.push_back(draw(-reach, reach));
    for (std::size_t i = 0; i < rows * width(); ++i) inputs.push_back(draw(-1, 1));
    for (std::size_t row = 0; row < rows; ++row) {
      const bool numeric = network.outputs() == 1;
      double least = network.head() >= detail::Head::linear_poisson ? 0 : -1;
      if (network.head() == detail::Head::linear_gamma) least = 0.125;
      targets.push_back(numeric ? std::max(draw(-1, 1), least)
                                : static_cast<double>(random.below(network.widths().back())));
    }
    shares.assign(rows, static_cast<float>(1 / static_cast<double>(rows)));
  }

  [[nodiscard]] std::size_t width() const { return network.widths().front(); }
  [[nodiscard]] std::span<const double> row(std::size_t index) const {
    return std::span(inputs).subspan(index * width(), width());
  }

  [[nodiscard]] detail::RowBlocks blocks() const {
    const detail::Encoding identity(width(), {.scales = {{0, 1}}});
    const std::vector<Column> columns(width(), {.name = "x"});
    std::vector<std::size_t> rows(targets.size());
    std::iota(rows.begin(), rows.end(), 0);
    detail::RowBlocks result(identity, {columns, inputs}, rows);
    for (const std::size_t i : rows) {
      result.set_target(i, static_cast<float>(targets[i]), static_cast<float>(shares[i]));
    }
    return result;
  }

  /// The reference loss at `point`. It also fills `gradient`, unless that is empty.
  [[nodiscard]] double loss(std::span<const double> point, std::span<double> gradient = {}) const {
    PlainNetwork plain(network);
    std::ranges::fill(gradient, 0.0);
    double sum = 0;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      sum += shares[i] * plain.forward(point, row(i), targets[i]);
      if (!gradient.empty()) plain.backward(point, shares[i], gradient);
    }
    return sum;
  }

  detail::Network network;
  std::vector<double> weights;
  std::vector<double> inputs;
  std::vector<double> targets;
  std::vector<double> shares;
};

}  // namespace lasius::test
