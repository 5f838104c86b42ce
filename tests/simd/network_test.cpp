#include "simd/dispatch.hpp"
#include "support/random_problem.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

using detail::Head;
using detail::Network;

std::vector<Network> awkward_networks() {
  std::vector<Network> networks;
  const std::vector<std::vector<std::size_t>> shapes{{1, 1, 2},   {3, 2},          {4, 7, 3},
                                                     {17, 13, 5}, {5, 6, 1, 9, 4}, {33, 25, 26}};
  for (std::vector<std::size_t> layers : shapes) {
    for (const Head head : {Head::logistic_squared, Head::softmax_entropy, Head::linear_squared}) {
      if (head == Head::linear_squared) layers.back() = 1;
      for (const Activation unit : {Activation::logistic, Activation::tanh, Activation::relu}) {
        networks.emplace_back(layers, unit, head);
      }
    }
    networks.emplace_back(layers, Activation::tanh, Head::linear_absolute);
    networks.emplace_back(layers, Activation::tanh, Head::linear_poisson);
    networks.emplace_back(layers, Activation::tanh, Head::linear_gamma);
    networks.emplace_back(layers, Activation::tanh, Head(Head::linear_tweedie, 1.25F));
  }
  return networks;
}

struct Computed {
  double loss = 0;
  std::vector<float> gradient;
};

Computed run_kernel(const detail::Kernels& kernels, const RandomProblem& problem, bool gradient) {
  const detail::RowBlocks blocks = problem.blocks();
  const std::vector<float> weights(problem.weights.begin(), problem.weights.end());
  detail::AlignedVector<float> scratch(problem.network.scratch_size(blocks.stride()), NAN);
  Computed computed{0, std::vector<float>(weights.size())};
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    computed.loss += kernels.pass({problem.network.topology(), blocks[block], weights.data(),
                                   gradient ? computed.gradient.data() : nullptr, scratch.data()});
  }
  return computed;
}

void check_against_reference(const RandomProblem& problem) {
  std::vector<double> gradient(problem.weights.size());
  const double loss = problem.loss(problem.weights, gradient);
  for (const detail::Kernels* kernels : detail::supported_kernels()) {
    CAPTURE(std::string(kernels->name));
    const Computed computed = run_kernel(*kernels, problem, true);
    CHECK(computed.loss == Approx(loss).epsilon(1e-5));
    CHECK(run_kernel(*kernels, problem, false).loss == computed.loss);
    CHECK(std::ranges::equal(computed.gradient, gradient, [](double found, double wanted) {
      return std::abs(found - wanted) < 1e-5 * (1 + std::abs(wanted));
    }));
  }
}

TEST_CASE("each kernel set gives the reference loss and gradient on awkward sizes") {
  for (const Network& network : awkward_networks()) {
    for (const std::size_t rows : {1U, 15U, 17U, 65U, 273U}) {
      CAPTURE(rows);
      CAPTURE(network.weight_count());
      check_against_reference({network, rows});
    }
  }
}

TEST_CASE("the kernels' gradients match finite differences") {
  for (const Network& network : awkward_networks()) {
    const RandomProblem problem(network, 5);
    const Computed computed = run_kernel(detail::kernels(), problem, true);
    std::vector<double> point = problem.weights;
    constexpr double step = 1e-7;
    for (std::size_t w = 0; w < point.size(); w += 1 + point.size() / 40) {
      point[w] = problem.weights[w] + step;
      const double above = problem.loss(point);
      point[w] = problem.weights[w] - step;
      CHECK(computed.gradient[w] ==
            Approx((above - problem.loss(point)) / (2 * step)).epsilon(1e-5));
      point[w] = problem.weights[w];
    }
  }
}

TEST_CASE("saturated units give a finite loss and gradient") {
  for (const Network& network : awkward_networks()) {
    RandomProblem problem(network, 20);
    for (double& weight : problem.weights) weight *= 500;
    for (const detail::Kernels* kernels : detail::supported_kernels()) {
      const Computed computed = run_kernel(*kernels, problem, true);
      CHECK(std::isfinite(computed.loss));
      CHECK(std::ranges::all_of(computed.gradient, [](float g) { return std::isfinite(g); }));
    }
  }
}

TEST_CASE("an unknown kernel set is refused, with the choices") {
  check_throws<OptionError>("baseline", [] { detail::select_kernels("neon9"); });
  CHECK(std::string(detail::select_kernels("baseline").name) == "baseline");
}

}  // namespace
}  // namespace lasius::test
