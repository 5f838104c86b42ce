#include <numeric>

#include "core/random.hpp"
#include "metrics/deviance.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

/// Claims come at the rate 0.5 or 2 a year, and each costs 100 on average.
Dataset policies(std::size_t rows, std::uint64_t seed, const std::string& target) {
  detail::Random random(seed);
  const auto exponential = [&] { return -std::log(1 - random.uniform()); };
  Column years{.name = "years"};
  Column young{.name = "young"};
  Column answer{.name = target};
  for (std::size_t row = 0; row < rows; ++row) {
    years.values.push_back(random.uniform(0.1, 2));
    young.values.push_back(static_cast<double>(row % 2));
    double& total = answer.values.emplace_back();
    const double expected = years.values.back() * (row % 2 == 0 ? 0.5 : 2);
    double time = exponential();
    while (time < expected) {
      total += target == "claims" ? 1 : 100 * exponential();
      time += exponential();
    }
  }
  return Dataset({years, young, answer}, {.target = target});
}

TEST_CASE("the deviances have their textbook values") {
  CHECK(detail::deviance_of(2, 3, 1) == Approx(0.432791));
  CHECK(detail::deviance_of(2, 0, 1.5) == Approx(5.656854));
  CHECK(detail::deviance_of(2, 3, 2) == Approx(0.189070));
}

TEST_CASE("a prediction is proportional to its exposure, and finds the rate") {
  for (const LearnerKind kind : {LearnerKind::networks, LearnerKind::trees}) {
    for (const auto& [target, loss, unit] :
         {std::tuple("claims", Loss::poisson, 1.0), std::tuple("cost", Loss::tweedie, 100.0)}) {
      CAPTURE(target);
      const Dataset data = policies(3'000, 1, target);
      const Model model =
          train(data,
                {.loss = loss, .effort = Effort::quick, .learners = {kind}, .exposure = "years"})
              .model;
      const std::vector<double> answers =
          model.predict(std::vector<double>{1, 1, 30, 1, 0, 1, 1, 0}).values;
      CHECK(answers[0] / unit == Approx(2).scale(0).epsilon(0.1));
      CHECK(answers[1] == Approx(30 * answers[0]));
      CHECK(answers[2] == 0);
      CHECK(model.predict(std::vector<double>{0, 1}, {.interval = 0.9}).upper[0] == 0);
      CHECK(answers[3] / unit == Approx(0.5).scale(0).epsilon(0.2));

      const std::vector<double> all = model.predict(data).values;
      const std::vector<double>& actual = data.target().values;
      CHECK(std::reduce(all.begin(), all.end()) ==
            Approx(std::reduce(actual.begin(), actual.end())).epsilon(0.02));
      const Report report = score(model, policies(1'000, 2, target));
      CHECK(report.deviance.mean < 0.9 * report.baseline.deviance.mean);
    }
  }
}

TEST_CASE("bad exposures and amounts are refused") {
  const Dataset data = policies(80, 1, "claims");
  const Model model = train(data, {.effort = Effort::quick, .exposure = "years"}).model;
  CHECK(model.loss() == Loss::poisson);
  check_throws("row 2 has a gap", [&] {
    static_cast<void>(model.predict(std::vector<double>{1, 1, NAN, 1}));
  });
  check_throws("row 1 has -1", [&] {
    static_cast<void>(model.predict(std::vector<double>{-1, 1}));
  });
  check_throws<OptionError>("the exposure",
                            [&] { train(data, {.decreasing = {"years"}, .exposure = "years"}); });
  check_throws("tweedie takes zeros", [&] { train(data, {.loss = Loss::gamma}); });
  check_throws<OptionError>("needs the loss tweedie", [&] { train(data, {.tweedie_power = 1.2}); });
  check_throws<OptionError>("exposure", [&] { train(data, {.exposure = "claims"}); });
}

}  // namespace
}  // namespace lasius::test
