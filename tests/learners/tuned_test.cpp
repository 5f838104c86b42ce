#include <array>

#include "core/parallel.hpp"
#include "learners/dense/gauss_newton.hpp"
#include "learners/dense/network_search.hpp"
#include "support/random_problem.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

Dataset flowers() { return read_dataset(sample("iris.arff")); }
Dataset patients() { return read_dataset(sample("diabetes.arff")); }

TrainOptions one_network(const SolverOptions& solver = {}) {
  return {.hidden = {4}, .solver = solver, .decay = {1}, .validation_folds = 0, .networks = 1};
}

TEST_CASE("the default trainer validates, averages, and gives one file on any threads") {
  const Trained trained = train(flowers());
  CHECK(trained.model.networks() == 4);
  CHECK(trained.validation.held_out);
  CHECK(trained.validation.rows == 150);
  CHECK(trained.validation.metrics.accuracy > 0.93);
  CHECK(trained.validation.baseline.accuracy == Approx(1.0 / 3));
  for (const std::size_t threads : {1U, 8U}) {
    CHECK(bytes_of(train(flowers(), {.solver = {.run = {.threads = threads}}}).model) ==
          bytes_of(trained.model));
  }
}

TEST_CASE("validation takes a strong decay for noise, and a weak one for a clean curve") {
  const RandomProblem noise({{3, 1}, Activation::tanh, detail::Head::linear_squared}, 200);
  CHECK(train(Dataset::regression(noise.inputs, noise.targets)).decay >= 3);
  std::vector<double> curve;
  curve.reserve(200);
  for (std::size_t row = 0; row < 200; ++row)
    curve.push_back(500 + 90 * std::sin(3 * noise.row(row)[0]));
  const Trained trained = train(Dataset::regression(noise.inputs, curve));
  CHECK(trained.decay <= 0.3);
  CHECK(trained.model.predict(std::array{0.5, 0.0, 0.0}).values[0] == Approx(590).epsilon(0.01));
}

TEST_CASE("every local search reaches the same loss, far below that of the ants alone") {
  const auto loss = [](const LocalSearch& search, std::size_t budget) {
    TrainOptions options =
        one_network({.local_search = search, .run = {.max_evaluations = budget, .stall = 0}});
    options.loss = Loss::squared;
    options.decay = {0.1};
    const Trained trained = train(flowers(), options);
    CHECK(trained.evaluations == budget);
    return trained.loss;
  };
  const double wanted = loss(Lbfgs{}, 400);
  CHECK(loss(Scg{}, 400) == Approx(wanted).scale(0).epsilon(0.1));
  CHECK(loss(LevenbergMarquardt{}, 60) == Approx(wanted).scale(0).epsilon(0.1));
  CHECK(loss(NoLocalSearch{}, 400) > 1.2 * wanted);
  check_throws<OptionError>("squared error", [] {
    train(flowers(), {.solver = {.local_search = LevenbergMarquardt{}}});
  });
}

TEST_CASE("the Gauss-Newton matrix is the Hessian where the errors are 0") {
  RandomProblem problem({{3, 4, 2, 1}, Activation::tanh, detail::Head::linear_squared}, 20);
  for (std::size_t row = 0; row < 20; ++row) {
    const auto loss_at = [&](double target) {
      return PlainNetwork(problem.network).forward(problem.weights, problem.row(row), target);
    };
    problem.targets[row] = (loss_at(-1) - loss_at(1)) / 2;  // the output
  }
  Eigen::MatrixXd matrix;
  const std::vector<float> weights(problem.weights.begin(), problem.weights.end());
  detail::Workers(1).run([&] { gauss_newton(problem.network, problem.blocks(), weights, matrix); });
  for (std::size_t j = 0; j < weights.size(); ++j) {
    std::vector<double> moved = problem.weights;
    std::vector<double> gradient(moved.size());
    moved[j] += 1e-6;
    static_cast<void>(problem.loss(moved, gradient));
    for (std::size_t i = j; i < weights.size(); ++i) {
      CHECK(matrix(static_cast<Eigen::Index>(i), static_cast<Eigen::Index>(j)) ==
            Approx(gradient[i] / 1e-6).epsilon(1e-4));
    }
  }
}

TEST_CASE("a weight of 2, on a row or on its class, equals that row twice") {
  const auto evaluate = [](const Dataset& data, const TrainOptions& options) {
    const auto rows = detail::all_rows(data);
    detail::Solution<float> solution;
    detail::Workers(1).run([&] {
      const detail::TrainingPlan plan(data, rows, options);
      const detail::Examples examples(plan, data, rows);
      const detail::NetworkSearch search{plan, examples, plan.network_of(0), 0};
      solution.point.resize(search.network.weight_count());
      search.weight_box().draw(detail::Random(1), solution.point.data());
      search.loss(false).differentiate(std::array{&solution});
    });
    solution.gradient.push_back(static_cast<float>(solution.score.value));
    return solution.gradient;
  };
  const auto close = [](float a, float b) { return std::abs(a - b) < 1e-6; };
  TrainOptions options = one_network();
  options.scaling = Scaling::unit_interval;
  const auto twice = evaluate(table("x,y\n1,a\n1,a\n2,b\n5,b\n"), options);
  CHECK(std::ranges::equal(
      evaluate(table("w,x,y\n2,1,a\n1,2,b\n1,5,b\n", {.weight = "w"}), options), twice, close));
  CHECK_FALSE(std::ranges::equal(evaluate(table("x,y\n1,a\n2,b\n5,b\n"), options), twice, close));
  options.class_weights = {{"a", 2}};
  CHECK(std::ranges::equal(evaluate(table("x,y\n1,a\n2,b\n5,b\n"), options), twice, close));
}

TEST_CASE("a metric or costs are the very value that is minimised") {
  for (const Method& method : {Method(Hybrid{}), Method(AcoRg{})}) {
    TrainOptions options = one_network({.method = method, .run = {.max_evaluations = 600}});
    const Metrics<double> plain = train(patients(), options).validation.metrics;
    const auto check_metric = [&](Metric metric, double Metrics<double>::*field) {
      options.metric = metric;
      const Trained trained = train(patients(), options);
      CHECK(trained.evaluations <= 600);
      CHECK(trained.loss == Approx(1 - trained.validation.metrics.*field));
      return trained.validation.metrics.*field;
    };
    check_metric(Metric::accuracy, &Metrics<double>::accuracy);
    check_metric(Metric::f1, &Metrics<double>::macro_f1);
    CHECK(check_metric(Metric::balanced_accuracy, &Metrics<double>::balanced_accuracy) >
          plain.balanced_accuracy);
    options.metric = Metric::loss;
    options.costs = {{0, 1}, {6, 0}};
    const Trained costed = train(patients(), options);
    CHECK(costed.loss == Approx(costed.validation.metrics.cost));
    CHECK(costed.validation.baseline.cost == Approx(500.0 / 768));
  }
}

TEST_CASE("an interruption during selection leaves a usable model") {
  const std::stop_source stop;
  for (const bool by_callback : {true, false}) {
    std::size_t calls = 0;
    const auto watch = [&](const Progress& progress) {
      if (++calls < 250) return Next::proceed;
      if (calls == 250) CHECK(progress.search > 0);
      if (!by_callback) stop.request_stop();
      return by_callback ? Next::stop : Next::proceed;
    };
    const Trained trained = train(
        flowers(),
        {.solver = {.run = {.threads = 1, .cancel = stop.get_token(), .on_generation = watch}},
         .decay = {3, 1, 0.3, 0.1}});
    CHECK(trained.reason == (by_callback ? StopReason::callback : StopReason::cancelled));
    CHECK(calls < 270);
    CHECK(trained.model.predict(std::array{5.1, 3.5, 1.4, 0.2}).probabilities[0] > 0.8);
  }
  CHECK(train(flowers(), {.solver = {.run = {.time_limit = Seconds(0)}}}).reason ==
        StopReason::time_limit);
}

TEST_CASE("bad training options are refused by name") {
  const auto refuse = [](std::string_view part, const TrainOptions& options) {
    check_throws<OptionError>(part, [&] { train(flowers(), options); });
  };
  refuse("decay is -1", {.decay = {-1}});
  refuse("validation_folds", {.decay = {1, 2}, .validation_folds = 0});
  refuse("networks is 0", {.networks = 0});
  refuse("rows of costs", {.costs = {{0, 1}, {1, 0}}});
  refuse("'rose'", {.class_weights = {{"rose", 2}}});
  check_throws<OptionError>("need classes",
                            [] { train(table("x,y\n1,0.5\n2,0.7\n"), {.metric = Metric::f1}); });
}

}  // namespace
}  // namespace lasius::test
