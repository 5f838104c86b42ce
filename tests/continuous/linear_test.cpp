#include <numeric>

#include "continuous/search/projection.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

double bowl_at_ones(std::span<const double> x) {
  double sum = 0;
  for (std::size_t j = 0; j < x.size(); ++j)
    sum += static_cast<double>(j + 1) * std::pow(x[j] - 1, 2);
  return sum;
}

/// Checks every point that the search evaluates.
auto minimize_within(const Space& space, const SolverOptions& options) {
  double worst = 0;
  const auto watched = [&](std::span<const double> x, std::span<double> gradient) {
    for (const auto& [weights, lower, upper] : options.linear_constraints) {
      const double sum = std::inner_product(x.begin(), x.end(), weights.begin(), 0.0);
      worst = std::max(worst, std::max(lower - sum, sum - upper) - (lower == upper ? 1e-11 : 0));
    }
    for (std::size_t j = 0; j < gradient.size(); ++j)
      gradient[j] = static_cast<double>(2 * j + 2) * (x[j] - 1);
    return bowl_at_ones(x);
  };
  const auto plain = [&](std::span<const double> x) { return watched(x, {}); };
  const bool needs_gradient = std::holds_alternative<AcoRg>(options.method) || options.costly;
  auto result =
      needs_gradient ? minimize(watched, space, options) : minimize(plain, space, options);
  CHECK(worst == 0);
  CHECK(result.feasible);
  return result;
}

TEST_CASE("the shortest step into slabs respects its bounds, and may not exist") {
  detail::Slabs slabs{Eigen::Matrix<double, 2, 3>{{1, 1, 1}, {2, 2, 2}}, Eigen::Vector2d(3, 6),
                      Eigen::Vector2d(3, HUGE_VAL)};
  const Eigen::Vector3d lower(-HUGE_VAL, -1, -1);
  CHECK(detail::shortest_step_into(slabs, lower, Eigen::Vector3d(HUGE_VAL, 0.2, 5))
            .value()
            .isApprox(Eigen::Vector3d(1.4, 0.2, 1.4), 1e-12));
  CHECK(!detail::shortest_step_into(slabs, lower, Eigen::Vector3d(1, 1, 0.999)));
}

TEST_CASE("linear constraints hold at every point of every method") {
  const std::vector<LinearConstraint> linear{
      {{1, 1, 1, 1}, 2, 2}, {.weights = {0, 0, 1, -1}, .lower = 0}, {{2, 2, 2, 2}, 4, 4}};
  // The last two variables end up equal, and the rest follows from the multiplier.
  const double least = 4 / (1 + 1 / 2.0 + 4 / 7.0);
  for (SolverOptions options : std::vector<SolverOptions>{
           {}, {.costly = true}, {.start = {{5, 5, 5, 5}}}, {.asynchronous = true}}) {
    options.run.max_evaluations = 120;
    options.linear_constraints = linear;
    CHECK(minimize_within(Bounds::cube(4, -1, 5), options).value == Approx(least));
  }
  for (SolverOptions options : std::vector<SolverOptions>{{.method = AcoR{}},
                                                          {.method = AcoRg{}},
                                                          {.local_search = Lbfgs{}},
                                                          {.local_search = NoLocalSearch{}}}) {
    options.run.max_evaluations = 1'500;
    options.linear_constraints = linear;
    CHECK(minimize_within(Bounds::cube(4, -1, 5), options).value < 1.1 * least);
  }
}

TEST_CASE("linear constraints take whole, ordered and logarithmic variables") {
  const Space wholes{Variable::integer("a", 0, 40), Variable::log_integer("b", 1, 40),
                     Variable::ordered("c", {1, 4, 9})};
  CHECK(minimize_within(
            wholes, {.run = {.max_evaluations = 60}, .linear_constraints = {{{3, 5, 7}, 100, 100}}})
            .best == std::vector<double>{9, 9, 4});
  const Space mixed{Variable::log("a", 1e-3, 10), Variable::integer("b", 0, 5),
                    Variable::categorical("c", {"x", "y"})};
  CHECK(minimize_within(mixed, {.run = {.max_evaluations = 60},
                                .linear_constraints = {{.weights = {1, 1, 0}, .upper = 1.5}}})
            .value == Approx(0.25));
  CHECK(minimize_within(Bounds::cube(2, 0, 1),
                        {.run = {.max_evaluations = 30}, .linear_constraints = {{{1, 1}, 2, 2}}})
            .value == Approx(0));
}

TEST_CASE("a sum is as exact as its terms allow, however wide the bounds are") {
  for (const double upper : {1e6, 1e12, 1e20}) {
    for (const double least_sum : {1.0, -HUGE_VAL}) {
      minimize_within(
          Bounds::cube(3, 0, upper),
          {.run = {.max_evaluations = 300}, .linear_constraints = {{{1, 1, 1}, least_sum, 1}}});
    }
  }
}

TEST_CASE("equalities that nearly repeat each other hold to a millionth") {
  const LinearConstraint nearly{{1, 1, 1.000001}, 1.0000003, 1.0000003};
  const auto watched = [](std::span<const double> x) {
    CHECK(std::abs(x[0] + x[1] + x[2] - 1) < 1.01e-6);
    return bowl_at_ones(x);
  };
  CHECK(
      minimize(watched, Bounds::cube(3, 0, 1),
               {.run = {.max_evaluations = 100}, .linear_constraints = {{{1, 1, 1}, 1, 1}, nearly}})
          .feasible);
}

TEST_CASE("bad linear constraints are refused") {
  const Space space{Variable::integer("n", 0, 9), Variable::categorical("kind", {"a", "b"})};
  for (const auto& [message, constraint] : std::vector<std::pair<std::string, LinearConstraint>>{
           {"length", {{1}, 0, 1}},
           {"finite", {{NAN, 0}, 0, 1}},
           {"holds no sum", {{1, 0}, 1, 0}},
           {"'kind', which has labels", {{1, 1}, 0, 1}},
           {"meet the linear", {{2, 0}, 3, 3}},
           {"meet the linear", {{0, 0}, 1, 2}}}) {
    const SolverOptions options{.linear_constraints = {constraint}};
    check_throws<OptionError>(message, [&] { Colony(space, options).ask(); });
  }
}

TEST_CASE("a told point that breaks a linear constraint is not the answer, also after saving") {
  const Folder folder;
  const SolverOptions options{.run = {.max_evaluations = 60},
                              .linear_constraints = {{.weights = {1, 1}, .upper = 1}}};
  Colony colony(Bounds::cube(2, 0, 2), options);
  colony.tell_one({1, 1}, {.value = 0, .remembered = true});
  CHECK(!colony.result().feasible);
  colony.save(folder / "colony.json");
  CHECK(Colony::load(folder / "colony.json").run(bowl_at_ones).value == Approx(2 / 3.0));
}

}  // namespace
}  // namespace lasius::test
