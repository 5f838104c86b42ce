#include "core/random.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

/// One input, from 0 to 1, and a target that `draw` makes of it.
Dataset drawn_table(std::size_t rows, std::uint64_t seed,
                    const std::function<double(double, detail::Random&)>& draw) {
  detail::Random random(seed);
  std::vector<double> inputs;
  std::vector<double> targets;
  for (std::size_t row = 0; row < rows; ++row) {
    inputs.push_back(random.uniform());
    targets.push_back(draw(inputs.back(), random));
  }
  return Dataset::regression(inputs, targets);
}

/// Checks dense and look-up networks, after saving and loading, at two inputs.
void check_learns(Loss loss, const Dataset& data, const std::function<double(double)>& wanted) {
  const Folder folder;
  for (const LocalSearch& search : {LocalSearch(Lbfgs{}), LocalSearch(Adam{.epochs = 15})}) {
    CAPTURE(search.index());
    const Model model = train(data, {.hidden = {4},
                                     .solver = {.local_search = search},
                                     .loss = loss,
                                     .validation_folds = 1,
                                     .networks = 2})
                            .model;
    model.save(folder / "m.json");
    const Model loaded = Model::load(folder / "m.json");
    CHECK(bytes_of(loaded) == bytes_of(model));

    for (const double x : {0.3, 0.8}) {
      CHECK(loaded.predict(std::vector{x}).values[0] / wanted(x) ==
            Approx(1).scale(0).epsilon(0.2));
    }
  }
}

TEST_CASE("the loss log-squared predicts the typical amount over orders of magnitude") {
  const auto typical = [](double x) { return std::exp(12 * x - 8); };
  check_learns(Loss::log_squared,
               drawn_table(1'000, 1,
                           [&](double x, detail::Random& random) {
                             return typical(x) * std::exp(0.3 * random.normal());
                           }),
               typical);
}

TEST_CASE("the loss poisson predicts the mean of counts that are often 0") {
  const auto mean = [](double x) { return std::exp(5 * x - 1.5); };
  const auto count = [&](double x, detail::Random& random) {
    double events = -1;
    double time = 0;
    while (time < mean(x)) {
      ++events;
      time -= std::log(1 - random.uniform());
    }
    return events;
  };
  check_learns(Loss::poisson, drawn_table(2'000, 1, count), mean);
}

TEST_CASE("the loss absolute predicts the median, whatever the outliers") {
  const auto median = [](double x) { return 1 + 4 * x; };
  const auto spoilt = [&](double x, detail::Random& random) {
    return median(x) + (random.uniform() < 0.05 ? 1e4 * random.uniform() : 0.1 * random.normal());
  };
  check_learns(Loss::absolute, drawn_table(1'000, 1, spoilt), median);
}

TEST_CASE("a loss for numbers is refused where it has no meaning") {
  check_throws("goes from -1 to 2.5",
               [] { train(table("x,y\n1,-1\n2,2.5\n"), {.loss = Loss::poisson}); });
  check_throws("not all 0", [] {
    train(Dataset::regression(std::vector{1.0, 2.0}, std::vector{0.0, 0.0}),
          {.loss = Loss::log_squared});
  });
  check_throws<OptionError>("not for classes",
                            [] { train(table("x,y\n1,a\n2,b\n"), {.loss = Loss::absolute}); });
}

TEST_CASE("intervals hold their share of new rows, and widen with the noise") {
  const auto widening = [](double x, detail::Random& random) {
    return 10 * x + (0.1 + x) * random.normal();
  };
  const Folder folder;
  train(drawn_table(6'000, 1, widening), {.solver = {.local_search = Adam{.epochs = 6}}})
      .model.save(folder / "m.json");
  const Model model = Model::load(folder / "m.json");
  const Dataset fresh = drawn_table(6'000, 2, widening);
  for (const double level : {0.5, 0.9, 0.99}) {
    const Predictions found = model.predict(fresh, {.interval = level});
    double held = 0;
    for (std::size_t row = 0; row < fresh.rows(); ++row) {
      const double target = fresh.target().values[row];
      held += found.lower[row] <= target && target <= found.upper[row] ? 1 : 0;
    }
    CHECK(std::abs(held / 6'000 - level) < 0.025);
  }
  const Predictions two = model.predict(std::vector{0.05, 0.95}, {.interval = 0.9});
  CHECK(two.upper[1] - two.lower[1] > 3 * (two.upper[0] - two.lower[0]));
}

TEST_CASE("the intervals of amounts grow with them, even in a small table") {
  const Dataset data = drawn_table(200, 1, [](double x, detail::Random& random) {
    return std::exp(5 + 6 * x + 0.3 * random.normal());
  });
  const Model model = train(data, {.hidden = {2}, .loss = Loss::log_squared, .networks = 1}).model;
  const Predictions two = model.predict(std::vector{0.1, 0.9}, {.interval = 0.9});
  for (std::size_t row = 0; row < 2; ++row)
    CHECK(std::log(two.upper[row] / two.lower[row]) == Approx(0.99).epsilon(0.1));
}

TEST_CASE("an interval that the model cannot give is refused") {
  const Dataset data =
      drawn_table(19, 1, [](double x, detail::Random& random) { return x + random.normal(); });
  const auto ask = [&](const Model& model, double level) {
    return model.predict(data, {.interval = level}).lower.size();
  };
  const Model model = train(data).model;
  CHECK(ask(model, 0.9) == 19);
  check_throws<OptionError>("at most 0.9,", [&] { ask(model, 0.95); });
  check_throws<OptionError>("between 0 and 1", [&] { ask(model, 90); });
  check_throws<OptionError>("has none",
                            [&] { ask(train(data, {.validation_folds = 0}).model, 0.5); });
  check_throws<OptionError>("predicts a class",
                            [&] { ask(train(table("x1,y\n1,a\n2,b\n")).model, 0.5); });
}

}  // namespace
}  // namespace lasius::test
