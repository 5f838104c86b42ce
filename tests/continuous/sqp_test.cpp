#include <numeric>

#include "continuous/local/quadratic_program.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

/// Shares 30 among 13 units, whose costs are (j + 1) x^2. The least cost is 900 / (the sum of 1 /
/// (j + 1)).
Evaluation share_load(std::span<const double> x) {
  Evaluation found{.value = 0, .equal_zero = {std::reduce(x.begin(), x.end()) - 30}};
  for (std::size_t j = 0; j < x.size(); ++j)
    found.value += static_cast<double>(j + 1) * x[j] * x[j];
  return found;
}

/// Hock and Schittkowski's problem 71.
Evaluation curved_71(std::span<const double> x) {
  return {.value = x[0] * x[3] * (x[0] + x[1] + x[2]) + x[2],
          .at_most_zero = {25 - x[0] * x[1] * x[2] * x[3]},
          .equal_zero = {std::inner_product(x.begin(), x.end(), x.begin(), -40.0)}};
}

TEST_CASE("a quadratic program takes repeated rows, and frees one that it no longer needs") {
  Eigen::MatrixXd rows(4, 2);
  rows << 1, 0, 1, 1, 1, 1, 0, 1;
  const Eigen::Vector4d limits(1, 0, 0, -3);
  const auto found = detail::solve_quadratic_program(Eigen::MatrixXd::Identity(2, 2),
                                                     Eigen::Vector2d(-4, -4), rows, limits);
  CHECK(found.step.isApprox(Eigen::Vector2d(1, -3), 1e-9));
  CHECK(found.multipliers.isApprox(Eigen::Vector4d(3, 0, 0, 7), 1e-9));
}

TEST_CASE("the default meets linear and curved equalities in few evaluations") {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const auto load = minimize(share_load, Bounds::cube(13, 0, 20),
                               {.run = {.seed = seed, .max_evaluations = 700}});
    CHECK(load.feasible);
    CHECK(load.value == Approx(283.007).epsilon(1e-4));
    const auto curved =
        minimize(curved_71, Bounds::cube(4, 1, 5),
                 {.run = {.seed = seed, .max_evaluations = 1'300, .stop_at = 17.0141}});
    CHECK(curved.reason == StopReason::stop_at);
  }
}

TEST_CASE("a search with constraints may be saved after every generation") {
  const Folder folder;
  const SolverOptions options{.run = {.max_evaluations = 150}};
  Colony colony(Bounds::cube(4, 1, 5), options);
  while (!colony.done()) {
    std::vector<Evaluation> found;
    for (const std::span<const double> point : colony.ask()) found.push_back(curved_71(point));
    colony.tell(found);
    colony.save(folder / "colony.json");
    colony = Colony::load(folder / "colony.json");
  }
  CHECK(std::holds_alternative<Sqp>(colony.options().local_search.value()));
  CHECK(colony.result().best == minimize(curved_71, Bounds::cube(4, 1, 5), options).best);
}

TEST_CASE("SQP steps in whole numbers too") {
  Space space;
  for (const char* name : {"a", "b", "c", "d", "e", "f"})
    space.push_back(Variable::integer(name, 1, 90));
  const auto sizing = [](std::span<const double> x) {
    Evaluation found{.value = std::reduce(x.begin(), x.end()), .at_most_zero = {-2.1001}};
    for (std::size_t j = 0; j < x.size(); ++j) found.at_most_zero[0] += std::pow(j + 1, 2) / x[j];
    return found;
  };
  const auto result = minimize(sizing, space, {.run = {.max_evaluations = 250}});
  CHECK(result.feasible);
  CHECK(result.value <= 213);  // The least is 210, at 10, 20 and so on.
}

TEST_CASE("steps among listed values alone pay for meeting a constraint") {
  Space space;
  for (const char* name : {"a", "b", "c", "d", "e", "f"})
    space.push_back(Variable::ordered(name, {1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 7, 10, 14, 20, 28}));
  const auto sizing = [](std::span<const double> x) {
    Evaluation found{.value = 0, .at_most_zero = {-1.1}};
    for (std::size_t j = 0; j < x.size(); ++j) {
      found.value += x[j];
      found.at_most_zero[0] += static_cast<double>(j + 1) / x[j];
    }
    return found;
  };
  int feasible = 0;
  for (std::uint64_t seed = 0; seed < 18; ++seed)
    if (minimize(sizing, space, {.run = {.seed = seed, .max_evaluations = 80}}).feasible)
      ++feasible;
  CHECK(feasible >= 7);  // Without the relaxed step's multipliers, about 2 are.
}

TEST_CASE("ants are projected onto an equality once it has been linearised") {
  Colony colony(
      Bounds::cube(13, 0, 20),
      {.method = Hybrid{.ants = 10}, .local_search = Sqp{}, .run = {.max_generations = 12}});
  double worst = 0;
  while (!colony.done()) {
    std::vector<Evaluation> found;
    for (const std::span<const double> point : colony.ask()) found.push_back(share_load(point));
    colony.tell(found);
    worst = 0;
    for (const Evaluation& ant : std::span(found).first(10))
      worst = std::max(worst, std::abs(ant.equal_zero[0]));
  }
  CHECK(worst < 1e-4);
}

TEST_CASE("a fit gives the standard errors of a straight line, and none for what it leaves open") {
  const auto misfit = [](std::span<const double> p) {
    Evaluation found{.value = 0};
    for (const auto& [x, y] : {std::pair(-1, 0), {0, 2}, {1, 1}, {-1, 1}, {0, 1}, {1, 3}})
      found.residuals.push_back(p[0] * x + p[1] + p[2] + std::abs(p[3] - 1) * x * x - y);
    return found;
  };
  Space space = Bounds::cube(3, -4, 4);
  space.push_back(Variable::integer("bend", 0, 3));
  const auto result = minimize(misfit, space, {.run = {.max_evaluations = 400}});
  REQUIRE(result.standard_errors.size() == 4);
  CHECK(result.standard_errors[0] == Approx(std::sqrt(result.value / (6 - 3) / 4)));
  CHECK(result.standard_errors[1] == HUGE_VAL);
  CHECK(std::isnan(result.standard_errors[3]));
}

TEST_CASE("a fit of frequencies restarts until it finds the narrow basin") {
  const auto misfit = [](std::span<const double> p) {
    Evaluation found{.value = 0};
    for (int step = 0; step < 40; ++step) {
      const double t = step / 4.0;
      found.residuals.push_back(p[0] * std::sin(p[1] * t) + p[2] * std::sin(p[3] * t) -
                                2 * std::sin(1.3 * t) - std::sin(4.4 * t));
    }
    return found;
  };
  for (std::uint64_t seed = 0; seed < 5; ++seed)
    CHECK(minimize(misfit, Bounds::cube(4, 0, 6),
                   {.run = {.seed = seed, .max_evaluations = 5'000, .stop_at = 1e-9}})
              .value <= 1e-9);
}

}  // namespace
}  // namespace lasius::test
