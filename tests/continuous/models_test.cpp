// The models that rank ants at small budgets, and the search that uses them.
#include <set>

#include "continuous/codec.hpp"
#include "continuous/model/acquisition.hpp"
#include "continuous/model/quadratic_model.hpp"
#include "support/functions.hpp"
#include "support/problems.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

template <class Function>
std::vector<detail::Sample> samples_in_square(std::size_t count, const Function& function) {
  detail::Random random(1);
  std::vector<detail::Sample> samples;
  while (samples.size() < count) {
    Eigen::VectorXd x(2);
    for (double& coordinate : x) coordinate = random.uniform();
    samples.push_back({x, detail::Score::of(function(x[0], x[1]))});
  }
  return samples;
}

TEST_CASE("a quadratic model finds the minimum of a quadratic, or the edge of its trust region") {
  const auto samples = samples_in_square(12, [](double x, double y) {
    return 7 + 50 * std::pow(x + y - 1, 2) + std::pow(x - 0.25, 2);
  });
  const Eigen::VectorXd centre = samples.front().x;
  const detail::QuadraticModel model(centre, Eigen::MatrixXd::Identity(2, 2), samples,
                                     Eigen::VectorXd::Ones(12));
  CHECK(model.lowest_within(10)[0] == Approx(0.25));
  CHECK(model.lowest_within(10)[1] == Approx(0.75));
  CHECK((model.lowest_within(0.01) - centre).norm() == Approx(0.01));
  CHECK(model.at(model.lowest_within(0.01)) < 0);
}

TEST_CASE("a Gaussian process learns which variable matters, and where to look") {
  const detail::UnitFrame frame(detail::Codec(Bounds::cube(2, 0, 1)).box());
  const auto samples =
      samples_in_square(20, [](double x, double /*y*/) { return -std::sin(5 * x); });
  const detail::KernelSettings usual = detail::GaussianProcess::usual_settings(frame, false);
  detail::Acquisition acquisition(frame, usual, samples, false);
  acquisition.process().adapt(usual, 20);
  const detail::KernelSettings& lengths = acquisition.process().settings();
  CHECK(lengths[1] > lengths[0] + 1);
  const Eigen::MatrixXd points{{0.314, 0.5}, {0.9, 0.5}};
  const Eigen::VectorXd before = acquisition.at(points);
  CHECK(before[0] > before[1] + 5);
  acquisition.discount(points.row(0));
  CHECK(acquisition.at(points)[0] < before[0]);
}

TEST_CASE("a small budget is spent on models, not on finite differences") {
  std::vector<std::vector<double>> tried;
  const auto wavy = [&](Point x) {
    tried.emplace_back(x.begin(), x.end());
    return plain_bowl(x) + std::sin(3 * x[0]) + x[2] * x[3];
  };
  const Space space{Variable::real("a", -5, 5), Variable::real("b", -5, 5),
                    Variable::integer("c", 0, 9), Variable::categorical("d", {"p", "q", "r"})};
  const auto result = minimize(wavy, space, {.run = {.max_evaluations = 40}});
  CHECK(result.value < 0.8);
  std::set<std::vector<double>> distinct;
  for (std::vector<double>& point : tried) {
    for (double& value : point) value = std::round(1e4 * value);
    distinct.insert(point);
  }
  CHECK(distinct.size() >= 38);
}

TEST_CASE("an ill-conditioned, rotated valley is solved at a middling budget") {
  const auto valley = [](Point x) {
    double sum = 0;
    double along = 0;
    for (std::size_t j = 0; j < x.size(); ++j) {
      along += x[j] - 1;
      sum += std::pow(30, j) * along * along;
    }
    return std::pow(sum, 0.8);
  };
  const RunOptions run{.max_evaluations = 800, .stop_at = 1e-8};
  CHECK(minimize(valley, Bounds::cube(4, -5, 5), {.run = run}).value <= 1e-8);
}

TEST_CASE("a small budget meets a constraint, and bears failures and plateaus") {
  const auto fenced = [](Point x) {
    return Evaluation{.value = x[0] < -3 ? NAN : plain_bowl(x), .at_most_zero = {x[0] + x[1] + 2}};
  };
  const auto result = minimize(fenced, Bounds::cube(2, -5, 5), {.run = {.max_evaluations = 40}});
  CHECK(result.feasible);
  CHECK(result.value == Approx(8).epsilon(0.03));

  const auto terraced = [](Point x) { return std::floor(plain_bowl(x)); };
  CHECK(minimize(terraced, Bounds::cube(3, -9, 5), {.run = {.max_evaluations = 60}}).value == 0);
  for (const double always : {1.0, -1e308, double{NAN}}) {
    const auto flat = [&](Point /*x*/) { return always; };
    CHECK(minimize(flat, Bounds::cube(1, 0, 1), {.run = {.max_evaluations = 40}}).evaluations ==
          40);
  }
}

TEST_CASE("residuals get Levenberg-Marquardt, which keeps within the bounds") {
  const auto decay = [](Point x) {
    Evaluation fit;
    for (int time = 0; time < 10; ++time) {
      fit.residuals.push_back(x[0] * std::exp(-x[1] * time) + x[2] -
                              (3 * std::exp(-0.4 * time) + 1));
    }
    return fit;
  };
  const RunOptions run{.max_evaluations = 100, .stop_at = 1e-16};
  Colony colony(Bounds::cube(3, 0, 5), {.run = run});
  CHECK(colony.run(decay).value <= 1e-16);
  CHECK(std::holds_alternative<LevenbergMarquardt>(colony.options().local_search.value()));
  CHECK(minimize(decay, colony.space(), {.run = run, .asynchronous = true}).value <= 1e-16);
  CHECK(minimize(decay, Bounds({0, 0, 0}, {2, 5, 5}), {.run = run}).best[0] == 2);
  check_throws<OptionError>("only be minimised",
                            [&] { minimize(decay, colony.space(), {.maximize = true}); });
}

}  // namespace
}  // namespace lasius::test
