#include <numeric>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "learners/lookup/adam.hpp"
#include "learners/lookup/lookup_scorer.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

using detail::LookupShape;
using detail::WeightRows;

double plain_unit(Activation unit, double x) {
  switch (unit) {
    case Activation::hard_swish: return x * std::clamp(x / 6 + 0.5, 0.0, 1.0);
    case Activation::relu: return std::max(x, 0.0);
    case Activation::tanh: return std::tanh(x);
    case Activation::logistic: return 1 / (1 + std::exp(-x));
  }
  return NAN;
}

/// A curve with gaps, a column of labels and a sparse term, with random cells and weights.
struct LookupCase {
  LookupCase(const LookupShape& shape, std::size_t rows)
      : network(std::make_shared<const detail::Features>(detail::Features{
                    .curves = {{.input = 0, .knots = {0, 0.2, 0.3, 1}}},
                    .embeddings = {{.input = 1, .row_of_label = {1, 0, 2}, .rows = 3}},
                    .terms = {{.input = 2, .factor = 2}}}),
                shape),
        examples(encoded(rows)),
        guides(network, examples),
        weights(network.weight_count()),
        all(rows) {
    std::iota(all.begin(), all.end(), 0);
    for (const WeightRows& part : network.weight_rows()) {
      for (std::size_t at = 0; at < part.count * part.width; ++at) {
        const auto weight = static_cast<float>(random.uniform() - 0.5);
        if (at % part.width < part.units) weights[part.offset + at] = weight;
      }
    }
  }

  detail::LookupExamples encoded(std::size_t count) {
    const std::vector<Column> inputs{
        {.name = "a"},
        {.name = "b", .type = ColumnType::categorical, .labels = {"x", "y", "z"}},
        {.name = "c"}};
    std::vector<double> cells;
    for (std::size_t row = 0; row < count; ++row) {
      cells.push_back(row % 5 == 4 ? NAN : random.uniform());
      cells.push_back(static_cast<double>(random.below(3)));
      cells.push_back(row % 3 == 0 ? random.uniform() : 0);
    }
    std::vector<std::size_t> rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    detail::LookupExamples made(*network.features(), {inputs, cells}, rows);
    const std::size_t outputs = network.shape().outputs;
    for (const std::size_t row : rows) {
      const auto label = static_cast<double>(random.below(outputs));
      made.targets[row] = static_cast<float>(outputs == 1 ? random.uniform() : label);
      made.weights[row] = static_cast<float>(0.5 + random.uniform());
    }
    return made;
  }

  [[nodiscard]] std::vector<double> plain_outputs(std::span<const double> at,
                                                  std::size_t row) const {
    std::vector<double> net;
    const auto add = [&](const WeightRows& part, std::size_t index, double factor) {
      net.resize(part.units);
      for (std::size_t unit = 0; unit < part.units; ++unit) {
        net[unit] += factor * at[part.offset + index * part.width + unit];
      }
    };
    for (std::size_t feature = 0; feature < examples.features; ++feature) {
      double whole = 0;
      const double fraction = std::modf(double{examples.position(row, feature)}, &whole);
      const std::size_t below = network.first_row(feature) + static_cast<std::size_t>(whole);
      add(network.table(), below, 1 - fraction);
      add(network.table(), below + 1, fraction);
    }
    for (std::size_t t = examples.term_starts[row]; t < examples.term_starts[row + 1]; ++t) {
      add(network.table(), examples.term_rows[t], examples.term_values[t]);
    }
    std::vector<double> hidden;
    for (const detail::RowLayer& layer : network.layers()) {
      add(detail::LookupNetwork::biases(layer), 0, 1);
      for (std::size_t input = 0; input < layer.inputs; ++input) {
        add(detail::LookupNetwork::input_weights(layer), input, hidden[input]);
      }
      hidden = std::exchange(net, {});
      for (double& value : hidden) value = plain_unit(network.shape().activation, value);
    }
    add(network.output_biases(), 0, 1);
    const WeightRows last = network.output_weights();
    for (std::size_t k = 0; k < last.count; ++k) {
      net[k] +=
          std::inner_product(hidden.begin(), hidden.end(), &at[last.offset + k * last.width], 0.0);
    }
    return net;
  }

  [[nodiscard]] double plain_loss(std::span<const double> at) const {
    double loss = 0;
    for (const std::size_t row : all) {
      const std::vector<double> outputs = plain_outputs(at, row);
      const double target = examples.targets[row];
      double own = (outputs[0] - target) * (outputs[0] - target) / 2;
      if (outputs.size() > 1) {
        double total = 0;
        for (const double output : outputs) total += std::exp(output);
        own = std::log(total) - outputs[detail::label_index(target)];
      }
      loss += examples.weights[row] * own;
    }
    return loss;
  }

  /// The slope of the loss as the weights at `first`, and below it in the table, move by `changes`.
  [[nodiscard]] double plain_slope(std::size_t first, const std::vector<double>& changes) const {
    constexpr double step = 1e-7;
    std::vector<double> moved(weights.begin(), weights.end());
    const double before = plain_loss(moved);
    for (std::size_t k = 0; k < changes.size(); ++k) {
      moved[first + k * network.table().width] += step * changes[k];
    }
    return (plain_loss(moved) - before) / step;
  }

  /// For the last unit of some rows, what Adam should see: the place and the gradient.
  [[nodiscard]] std::vector<std::pair<std::size_t, double>> plain_gradients() const {
    constexpr std::size_t knots = 4;
    const WeightRows table = network.table();
    std::vector<std::pair<std::size_t, double>> gradients;
    for (std::size_t j = 0; j < knots; ++j) {
      std::vector<double> changes;
      for (std::size_t k = 0; k < knots; ++k) {
        const double by_increment = (j < k ? 1.0 : 0.0) - guides.upper_shares[j];
        changes.push_back(j + 1 < knots ? by_increment : guides.lines[k]);
      }
      gradients.emplace_back(j * table.width + table.units - 1,
                             plain_slope(table.units - 1, changes));
    }
    for (const WeightRows& part : network.weight_rows()) {
      const bool is_table = part.offset == 0;
      for (std::size_t row = is_table ? knots : 0; row < part.count; row += is_table ? 1 : 16) {
        const std::size_t at = part.offset + row * part.width + part.units - 1;
        gradients.emplace_back(at, plain_slope(at, {1}));
      }
    }
    return gradients;
  }

  [[nodiscard]] detail::LookupProblem problem() const { return {network, examples, guides}; }

  detail::Random random{7};
  detail::LookupNetwork network;
  detail::LookupExamples examples;
  detail::RowGuides guides;
  detail::LookupWeights weights;
  std::vector<std::uint32_t> all;
};

void check_lookup_kernels(const LookupCase& given) {
  const double loss =
      given.plain_loss(std::vector<double>(given.weights.begin(), given.weights.end()));
  const auto gradients = given.plain_gradients();
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    CAPTURE(std::string(kernels->name));
    detail::LookupScorer scorer(given.network, given.examples, given.all, *kernels);
    CHECK(scorer.loss(given.weights.data()) == Approx(loss).epsilon(1e-5));
    detail::AdamDescent adam(given.problem(), given.weights, given.all.size(), *kernels);
    CHECK(adam.step(given.all, {.rate = 1e-4}) == Approx(loss).epsilon(1e-5));
    for (const auto& [at, gradient] : gradients) {
      CAPTURE(at);
      CHECK(adam.gradient_means()[at] / (1 - detail::adam_beta1) == Approx(gradient).epsilon(1e-3));
    }
    CHECK(scorer.loss(adam.weights().data()) < loss);
  }
}

TEST_CASE("each kernel set gives a look-up network's plain loss and gradient on awkward sizes") {
  const std::vector<LookupShape> shapes{
      {{1}, Activation::tanh, 1},
      {{17, 5}, Activation::hard_swish, 2, detail::Head::softmax_entropy},
      {{70, 33, 16}, Activation::relu, 1},
      {{16, 3}, Activation::logistic, 19, detail::Head::softmax_entropy}};
  detail::Workers(1).run([&] {
    for (const LookupShape& shape : shapes) {
      for (const std::size_t rows : {7U, 49U}) check_lookup_kernels({shape, rows});
    }
    check_lookup_kernels({shapes[1], 2 * detail::grouped_rows + 3});
  });
}

TEST_CASE("dropout turns its share of the units off, and the others make up for them") {
  constexpr std::size_t units = 512;
  constexpr double dropout = 0.25;
  detail::Workers(1).run([&] {
    // With one row, a unit's gradient in the output layer is its output times one delta.
    const LookupCase given({{units}, Activation::tanh, 1}, 7);
    const detail::LookupNetwork& network = given.network;
    for (const detail::Kernels* kernels : detail::supported_kernels()) {
      const auto outputs_at = [&](double chance) {
        detail::AdamDescent adam(given.problem(), given.weights, 1, *kernels);
        adam.step(std::span(given.all).first(1), {.rate = 1e-4, .dropout = chance});
        const float* means = &adam.gradient_means()[network.output_weights().offset];
        std::vector<double> outputs(means, means + units);
        for (double& output : outputs)
          output /= adam.gradient_means()[network.output_biases().offset];
        return outputs;
      };
      const std::vector<double> whole = outputs_at(0);
      const std::vector<double> thinned = outputs_at(dropout);
      CHECK(std::abs(static_cast<double>(std::ranges::count(thinned, 0)) / units - dropout) < 0.06);
      for (std::size_t unit = 0; unit < units; ++unit) {
        if (thinned[unit] != 0)
          CHECK(thinned[unit] * (1 - dropout) == Approx(whole[unit]).epsilon(1e-4));
      }
    }
  });
}

TEST_CASE("steps give the same weights as tasks and in a plain loop") {
  detail::Workers(2).run([] {
    const LookupCase given({{40, 20}, Activation::hard_swish, 3, detail::Head::softmax_entropy},
                           100);
    const auto descended = [&](bool as_tasks) {
      detail::AdamDescent adam(given.problem(), given.weights, given.all.size());
      for (std::uint32_t step = 0; step < 5; ++step) {
        adam.step(given.all,
                  {.rate = 0.01, .dropout = 0.1, .dropout_key = step, .as_tasks = as_tasks});
      }
      return adam.weights();
    };
    CHECK(descended(true) == descended(false));
    CHECK(descended(true) != given.weights);
  });
}

}  // namespace
}  // namespace lasius::test
