#include <array>
#include <cmath>

#include "lasius/internal/method_info.hpp"
#include "support/functions.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

Bounds cube(std::size_t dimensions = 4) { return Bounds::cube(dimensions, -5, 5); }

TEST_CASE("ACO_R solves a bowl, and the gradient speeds the way down") {
  CHECK(minimize(plain_bowl, cube(), {.method = AcoR{}}).value < 1e-12);
  const RunOptions short_run{.max_evaluations = 1'000};
  CHECK(minimize(bowl, cube(30), {.method = AcoRg{}, .run = short_run}).value <
        minimize(bowl, cube(30), {.method = AcoR{}, .run = short_run}).value / 10);
}

TEST_CASE("rho = 1 gives the run of ACO_R") {
  const RunOptions run{.seed = 3, .max_generations = 60};
  CHECK(minimize(bowl, cube(), {.method = AcoRg{.plain_share = 1}, .run = run}).best ==
        minimize(bowl, cube(), {.method = AcoR{}, .run = run}).best);
}

TEST_CASE("the seed alone fixes the result, on 1, 2 and 8 threads") {
  for (const Method& method : all_methods()) {
    const auto best = [&](std::uint64_t seed, std::size_t threads, bool concurrent) {
      const RunOptions run{
          .seed = seed, .threads = threads, .concurrent_calls = concurrent, .max_generations = 15};
      const auto saucer = [](Point x, std::span<double> gradient) {
        return std::sqrt(bowl(x, gradient)) + std::abs(x[0]);
      };
      return minimize(saucer, cube(1'500), {.method = method, .run = run}).best;
    };
    const auto wanted = best(1, 1, false);
    CHECK(best(1, 2, true) == wanted);
    CHECK(best(1, 8, true) == wanted);
    CHECK(best(1, 8, false) == wanted);
    CHECK(best(2, 1, false) != wanted);
  }
}

TEST_CASE("two colonies that take turns do not disturb each other") {
  // Without a local search the runs are far from the minimum, where any two would agree.
  const SolverOptions options{.local_search = NoLocalSearch{}, .run = {.max_evaluations = 300}};
  std::array colonies{Colony(cube(3), options), Colony(cube(5), options)};
  for (std::size_t turn = 0; !colonies[0].done() || !colonies[1].done(); ++turn) {
    Colony& colony = colonies.at(turn % 2);
    std::vector<double> values;
    for (const Point x : colony.ask()) values.push_back(plain_bowl(x));
    if (!values.empty()) colony.tell(values);
  }
  CHECK(colonies[0].result().best == minimize(plain_bowl, cube(3), options).best);
  CHECK(colonies[1].result().best == minimize(plain_bowl, cube(5), options).best);
}

TEST_CASE("a result that a batch objective leaves out has failed") {
  const SolverOptions options{.run = {.max_evaluations = 20}};
  CHECK_FALSE(minimize([](std::span<const Point>, std::span<double>) {}, cube(), options).feasible);
  CHECK_FALSE(
      minimize([](std::span<const Point>, std::span<Evaluation>) {}, cube(), options).feasible);
}

TEST_CASE("ask and tell give the run of minimize") {
  for (const Method& method : all_methods()) {
    const SolverOptions options{.method = method, .run = {.seed = 5, .max_evaluations = 403}};
    Colony colony(cube(), options);
    std::vector<double> told;
    while (!colony.done()) {
      const auto points = colony.ask();
      std::vector<double> values;
      std::vector<double> gradients(points.size() * 4);
      for (const Point x : points) {
        values.push_back(bowl(x, std::span(gradients).subspan(values.size() * 4, 4)));
      }
      colony.tell(values, gradients);
      told.insert(told.end(), values.begin(), values.end());
      CHECK(colony.result().value == plain_bowl(colony.result().best));
    }
    std::vector<double> evaluated;
    const auto logged = [&](Point x, std::span<double> gradient) {
      return evaluated.emplace_back(bowl(x, gradient));
    };
    const auto direct = minimize(logged, cube(), options);
    CHECK(told == evaluated);
    CHECK(colony.result().best == direct.best);
    CHECK(colony.result().generations == direct.generations);
    CHECK(colony.ask().empty());
  }
}

TEST_CASE("a wrong tell is refused and changes nothing") {
  Colony colony(cube(), {.method = AcoRg{.archive_size = 2}});
  const std::vector<double> two{1, 2};
  check_throws<OptionError>("must follow an ask", [&] { colony.tell(two); });
  const double first = colony.ask()[0][0];
  check_throws<OptionError>("1 values", [&] { colony.tell(std::span(two).first(1)); });
  check_throws<OptionError>("gradient", [&] { colony.tell(two); });
  CHECK(colony.ask()[0][0] == first);
}

TEST_CASE("bad options are refused by name, before any evaluation") {
  const auto refuse = [](std::string_view part, const SolverOptions& options, const Space& space) {
    check_throws<OptionError>(
        part, [&] { minimize([](Point) -> double { throw std::bad_cast(); }, space, options); });
  };
  refuse("archive_size is 1", {.method = AcoR{.archive_size = 1}}, cube());
  refuse("ants is 0", {.method = AcoR{.ants = 0}}, cube());
  refuse("locality is 0", {.method = AcoR{.locality = 0}}, cube());
  refuse("spread is nan", {.method = AcoR{.spread = NAN}}, cube());
  refuse("max_evaluations is 0", {.run = {.max_evaluations = 0}}, cube());
  refuse("gradient", {.method = AcoRg{}}, cube());
  refuse("variables", {}, {});
  check_throws<OptionError>("'depth'", [] { Variable::real("depth", 2, 1); });
  check_throws<OptionError>("'depth'", [] { Variable::real("depth", 0, INFINITY); });
}

TEST_CASE("an unbounded variable leaves its start range") {
  const Space space{Variable::real("x", -HUGE_VAL, HUGE_VAL, {-0.5, 0.5})};
  CHECK(minimize(plain_bowl, space).best[0] == Approx(1));
}

}  // namespace
}  // namespace lasius::test
