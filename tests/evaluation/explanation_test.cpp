#include <fmt/core.h>

#include "core/parallel.hpp"
#include "model/ready_model.hpp"
#include "program/column_swap.hpp"
#include "support/shop_table.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

TEST_CASE("importances and effects are those of a known linear model") {
  // y = 3 a + b, and 2 more where the kind is "up"; c is of no use.
  detail::Random random(1);
  std::vector<Column> columns{
      {.name = "c"},
      {.name = "b"},
      {.name = "a"},
      {.name = "kind", .type = ColumnType::categorical, .labels = {"up", "flat"}},
      {.name = "y"}};
  for (int row = 0; row < 600; ++row) {
    for (std::size_t c = 0; c < 3; ++c) columns[c].values.push_back(random.normal());
    columns[3].values.push_back(row % 3 == 0 ? 0 : 1);
    columns[4].values.push_back(3 * columns[2].values.back() + columns[1].values.back() +
                                (row % 3 == 0 ? 2 : 0));
  }
  const Dataset data(columns, {.target = "y"});
  const Model model = train(data, {.hidden = {0}, .decay = {0}, .networks = 1}).model;
  const Explanation found = explain(model, data);

  const ColumnEffect& a = found.columns.front();
  CHECK(a.input == 2);
  CHECK(a.importance == Approx(3 * std::sqrt(2.0)).epsilon(0.1));  // of two independent draws
  CHECK(a.spread > 0);
  CHECK(a.spread < a.importance / 10);
  REQUIRE(a.values.size() == 20);
  CHECK((a.effects.back()[0] - a.effects.front()[0]) / (a.values.back() - a.values.front()) ==
        Approx(3).epsilon(0.01));
  CHECK(found.columns.back().input == 0);
  CHECK(found.columns.back().importance < 0.01);
  const auto kind = std::ranges::find(found.columns, 3U, &ColumnEffect::input);
  REQUIRE(kind->values == std::vector<double>{1, 0});
  CHECK(kind->effects[1][0] - kind->effects[0][0] == Approx(2).epsilon(0.01));
  check_throws<OptionError>("repeats", [&] { explain(model, data, {.repeats = 1}); });
}

TEST_CASE("an explanation depends on the seed, and not on the threads") {
  const Model model =
      train(shop_classes(600), {.solver = {.local_search = Adam{.epochs = 4}}, .networks = 2})
          .model;
  const auto importances = [&](std::uint64_t seed, std::size_t threads) {
    const Explanation found = explain(
        model, shop_classes(300, 2), {.seed = seed, .threads = threads, .repeats = 2, .rows = 100});
    CHECK(found.rows == 100);
    std::vector<double> all;
    all.reserve(found.columns.size());
    for (const ColumnEffect& column : found.columns) all.push_back(column.importance);
    CHECK(found.columns[0].effects[0][0] + found.columns[0].effects[0][1] == Approx(1));
    return all;
  };
  CHECK(importances(1, 1) == importances(1, 2));
  CHECK(importances(1, 1) != importances(2, 1));
}

TEST_CASE("a swapped column gives the outputs of a table that has those cells") {
  std::string text = "note,kind,size,y\n";
  const std::array words{"red", "green", "blue", "large", "small", "round", "flat"};
  detail::Random random(1);
  for (int row = 0; row < 1'601; ++row) {
    const std::size_t word = random.below(words.size());
    const std::size_t kind = random.below(30);
    const double size = random.normal();
    text += fmt::format("a {} and {} thing,k{},{},{}\n", words.at(word), words.at(random.below(7)),
                        kind, size, (word < 3 ? size : 0) + static_cast<double>(kind % 3));
  }
  const Dataset data = table(text, {.text = {"note"}});
  const std::vector<std::size_t> rows = detail::all_rows(data);
  const std::vector<std::size_t> donors(rows.rbegin(), rows.rend());
  for (const LearnerKind kind : {LearnerKind::trees, LearnerKind::networks}) {
    const Model model = train(data, {.effort = Effort::quick, .learners = {kind}}).model;
    const detail::ReadyModel& parts = detail::ReadyModel::of(model);
    const detail::StepwiseProgram program(parts.lowered(), parts.schema.inputs);
    const detail::InputCells cells(parts.schema.inputs, data);
    for (std::size_t column = 0; column < 3; ++column) {
      std::vector<Column> changed = data.columns();
      std::ranges::reverse(changed[column].values);
      const std::vector<double> expected = model.predict(Dataset(changed, data.roles())).values;
      detail::Workers(2).run([&] {
        const detail::SwapBase base(program, cells, rows);
        const std::vector<double> found =
            detail::ColumnSwap(base, column).outputs({.donors = donors}, rows.size(), {});
        CHECK(std::ranges::equal(found, expected,
                                 [](double a, double b) { return std::abs(a - b) < 1e-4; }));
      });
    }
  }
}

TEST_CASE("a cancelled explanation has no columns, and says so") {
  const Dataset data = read_dataset(sample("iris.arff"));
  const Model model = train(data, {.decay = {1}, .networks = 1}).model;
  std::stop_source source;
  CHECK(explain(model, data, {.cancel = source.get_token()}).columns.size() == 4);
  source.request_stop();
  const Explanation cancelled = explain(model, data, {.cancel = source.get_token()});
  CHECK(cancelled.columns.empty());
  CHECK(cancelled.notices.at(0).code == "interrupted");
}

}  // namespace
}  // namespace lasius::test
