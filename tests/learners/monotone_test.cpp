#include <rapidcheck.h>

#include "support/shop_table.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

/// The answers as one column runs from far below its range to far above, in copies of one row.
std::vector<double> answers_along(const Model& model, const Dataset& data, std::size_t row,
                                  const std::string& name) {
  constexpr std::size_t steps = 200;
  std::vector<Column> columns = data.subset(std::vector(steps, row)).columns();
  std::vector<double>& cells = std::ranges::find(columns, name, &Column::name)->values;
  for (std::size_t step = 0; step < steps; ++step)
    cells[step] = std::sinh(0.15 * static_cast<double>(step) - 12);
  cells.front() = -HUGE_VAL;
  cells.back() = HUGE_VAL;
  const Predictions answers = model.predict(Dataset(columns));
  if (model.task() == Task::regression) return answers.values;
  std::vector<double> of_high(steps);
  for (std::size_t step = 0; step < steps; ++step) of_high[step] = answers.probabilities[2 * step];
  return of_high;
}

TEST_CASE("a monotone column moves every row one way, whatever the data say" *
          doctest::test_suite("long")) {
  CHECK(rc::check([] {
    const std::uint64_t seed = *rc::gen::inRange(1U, 1'000U);
    const bool of_classes = *rc::gen::arbitrary<bool>();
    const Dataset data =
        (of_classes ? shop_classes : shop_sales)(*rc::gen::element(60U, 400U, 1'500U), seed);
    const TrainOptions options{.solver = {.run = {.seed = seed, .max_generations = 30}},
                               .positive = of_classes ? "high" : "",
                               .learners = *rc::gen::element(
                                   std::vector<LearnerKind>{}, std::vector{LearnerKind::networks},
                                   std::vector{LearnerKind::networks, LearnerKind::trees}),
                               .increasing = {"price", "stock"},
                               .decreasing = {"noise"}};
    const Model model = train(data, options).model;
    const double round_off = model.networks() > 0 ? 1e-5 : 0;
    const auto falls = [&](double one, double next) { return next < one - round_off; };
    for (std::size_t row = 0; row < 12; ++row) {
      for (const std::string name : {"price", "stock", "noise"}) {
        std::vector<double> answers = answers_along(model, data, row, name);
        if (name == "noise") std::ranges::reverse(answers);
        RC_ASSERT(std::ranges::adjacent_find(answers, falls) == answers.end());
      }
    }
  }));
}

TEST_CASE("a monotone model still learns, and stays monotone when it goes on") {
  const auto wave = [](int first) {
    std::string text = "x,y\n";
    for (int row = first; row < 600; row += 2)
      text += fmt::format("{},{}\n", row / 100.0, row / 100.0 + std::sin(row / 25.0));
    return table(text);
  };
  const Model first = train(wave(0), {.increasing = {"x"}}).model;
  const Folder folder;
  first.save(folder / "m.json");
  const Model second = train(wave(1), {.from = Model::load(folder / "m.json")}).model;
  for (const Model& model : {first, second}) {
    const std::vector<double> answers = answers_along(model, wave(0), 0, "x");
    CHECK(std::ranges::is_sorted(answers));
    CHECK(answers.back() - answers.front() > 4);
  }
  CHECK_FALSE(std::ranges::is_sorted(answers_along(train(wave(0)).model, wave(0), 0, "x")));
}

TEST_CASE("what cannot be monotone is refused by name") {
  const Dataset data = shop_sales(60);
  check_throws<OptionError>("'region'", [&] { train(data, {.increasing = {"region"}}); });
  check_throws<OptionError>("both increasing and decreasing", [&] {
    train(data, {.increasing = {"price"}, .decreasing = {"price"}});
  });
  check_throws<OptionError>("two classes", [] {
    train(read_dataset(sample("iris.arff")), {.increasing = {"petalwidth"}});
  });
}

}  // namespace
}  // namespace lasius::test
