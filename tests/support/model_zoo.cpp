#include "support/model_zoo.hpp"

#include <array>
#include <iterator>

#include "support/shop_table.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

enum class ZooTarget { number, amount, three_classes };

Dataset zoo_table(std::vector<Column> columns, ZooTarget kind) {
  Column& sales = columns.back();
  for (double& value : sales.values) {
    if (kind == ZooTarget::amount) value = std::floor(std::exp(value));
    if (kind == ZooTarget::three_classes) value = std::clamp(std::floor(value), -1.0, 1.0) + 1;
  }
  if (kind == ZooTarget::three_classes) {
    sales.type = ColumnType::categorical;
    sales.labels = {"low", std::string(awkward_name), "high"};
  }
  return Dataset(std::move(columns), {.target = "sales"});
}

Dataset awkward_rows() {
  constexpr std::size_t rows = 120;
  constexpr double day = 86'400;
  // Around leap days and the turns of centuries, before 1970, and beyond all calendars.
  constexpr std::array days{11'016.0, 11'017.0,   10'956.0, 10'957.0,  47'540.0,
                            47'541.0, 19'782.0,   20'088.0, -25'509.0, -25'508.0,
                            -1.0,     -800'000.0, 1e13};
  std::vector<Column> columns = rich_columns(rows, 2);
  columns.pop_back();
  detail::Random random(3);
  for (Column& column : columns) {
    if (!column.labels.empty()) column.labels.emplace_back("unseen");
    for (double& cell : column.values) {
      const double chance = random.uniform();
      if (chance < 0.1) cell = NAN;
      if (chance < 0.9) continue;
      cell = column.labels.empty() ? 1e300 * (chance - 0.95)
                                   : static_cast<double>(column.labels.size() - 1);
    }
    for (std::size_t row = 0; column.is_time() && row < days.size(); ++row)
      column.values[row] = (days.at(row) + 0.6) * day;
    if (column.name == "stock")
      std::ranges::copy(std::array{-HUGE_VAL, HUGE_VAL}, column.values.begin());
  }
  return Dataset(columns);
}

Specimen sparse_specimen() {
  detail::Random random(1);
  std::string text;
  for (int row = 0; row < 600; ++row) {
    text += fmt::format("{} {}:1 {}:{:.2f} {}:3\n", row % 2, 1 + row % 50, 51 + random.below(50),
                        random.uniform(), 101 + random.below(200));
  }
  const Dataset data = table(text);
  return {"sparse",
          train(data, {.hidden = {5}, .solver = {.local_search = Adam{.epochs = 3}}, .networks = 2})
              .model,
          data};
}

/// A straight line with a code for gaps, and rows on both sides of it and past its reach.
Specimen trend_specimen(const char* name, Loss loss, double size) {
  std::string text = "x,y\n";
  for (int row = 0; row < 200; ++row)
    text += fmt::format("{},{}\n", row % 50 == 7 ? -999 : row, size * (50.5 + row));
  const Dataset data = table(text, {.numeric = {"x"}, .dialect = {.missing = {{"-999"}}}});
  const Model model =
      train(data,
            {.hidden = {3}, .loss = loss, .decay = {0.01}, .validation_folds = 0, .networks = 1})
          .model;
  const Dataset rows({{.name = "x", .values = {100, 300, -30, -999, NAN, 1e6}}});
  const std::vector<double> answers = model.predict(rows).values;
  REQUIRE(answers[1] > 300 * size);
  return {name, model, rows};
}

/// Two lines, of which only one rises.
Specimen fan_specimen() {
  std::string text = "x,kind,y\n";
  for (int row = 0; row < 200; ++row)
    text += fmt::format("{}.5,k{},{}.5\n", row, row % 2, 100 + row % 2 * row);
  const Model model =
      train(table(text), {.decay = {0.01}, .validation_folds = 0, .networks = 1}).model;
  const Dataset rows = table("x,kind,y\n400,k0,0\n400,k1,1\n100,k1,2\n");
  const std::vector<double> answers = model.predict(rows).values;
  REQUIRE(answers[1] - answers[0] > 300);
  return {"fan", model, rows};
}

Specimen shrunk_specimen() {
  std::string text = "x,y\n";
  for (int row = 0; row < 60; ++row) text += fmt::format("{}.5,c{}\n", row / 3, row % 3);
  const Trained trained = train(table(text), {.hidden = {3}, .networks = 1});
  REQUIRE(trained.notices.at(0).code == "shrunk-model");
  return {"shrunk", trained.model, table(text)};
}

/// A trend whose noise depends on a label, with rows past its ends.
Specimen quantile_specimen(const char* name, Loss loss) {
  detail::Random random(1);
  std::string text = "x,kind,y\n";
  for (int row = 0; row < 900; ++row) {
    const double noise = (row % 2 == 0 ? 2 : 40) * (random.uniform() - 0.5);
    text += fmt::format("{}.5,k{},{}\n", row / 3, row % 2, 50 + row / 3.0 + noise);
  }
  const TrainOptions options{.loss = loss, .effort = Effort::quick, .quantiles = {0.9, 0.1, 0.5}};
  return {name, train(table(text), options).model,
          table("x,kind,y\n10,k0,0\n290,k1,1\n450,k1,2\n-20,k0,3\n,k1,4\n9000,k0,5\n")};
}

Specimen exposure_specimen() {
  std::string text = "years,kind,claims\n";
  for (int row = 0; row < 90; ++row)
    text += fmt::format("{}.5,k{},{}\n", row % 5, row % 2, row % 5 * (row % 2));
  const Dataset data = table(text, {.task = Task::regression});
  return {"exposure",
          train(data, {.loss = Loss::tweedie, .effort = Effort::quick, .exposure = "years"}).model,
          data};
}

Specimen joined_specimen() {
  const Dataset data = read_dataset(sample("iris.arff"), {.target = "class,petalwidth"});
  return {"two targets", train(data, {.effort = Effort::quick}).model, data};
}

std::vector<Specimen> make_zoo() {
  const Model released = Model::load(sample("version1/model.json"));
  std::vector<Specimen> zoo{{"format 1", released, released.read(sample("labor.arff"))},
                            sparse_specimen()};
  const auto add = [&, rows = awkward_rows()](const char* name, std::size_t count, ZooTarget kind,
                                              TrainOptions options) {
    options.solver.run.max_generations = 6;
    zoo.push_back({name, train(zoo_table(rich_columns(count, 1), kind), options).model, rows});
  };
  const SolverOptions dense{.local_search = Lbfgs{}};
  const SolverOptions adam{.local_search = Adam{}};
  add("dense", 150, ZooTarget::number,
      {.hidden = {5, 3}, .solver = dense, .validation_folds = 0, .networks = 3});
  add("paper", 100, ZooTarget::three_classes,
      {.hidden = {3}, .solver = dense, .recipe = Recipe::paper});
  add("linear", 100, ZooTarget::three_classes,
      {.hidden = {0}, .validation_folds = 0, .networks = 1});
  add("poisson", 100, ZooTarget::amount,
      {.hidden = {2},
       .solver = dense,
       .loss = Loss::poisson,
       .validation_folds = 0,
       .networks = 1});
  add("look-ups", 1'500, ZooTarget::three_classes,
      {.hidden = {17, 4}, .solver = adam, .networks = 2});
  add("logarithms", 300, ZooTarget::amount,
      {.hidden = {3},
       .solver = adam,
       .activation = Activation::tanh,
       .loss = Loss::log_squared,
       .networks = 1});
  add("blend", 1'100, ZooTarget::number, {.hidden = {3}, .validation_folds = 0});
  add("designs", 600, ZooTarget::number,
      {.hidden = {4}, .solver = adam, .validation_folds = 2, .networks = 3, .designs = 7});
  const std::vector trees{LearnerKind::trees};
  add("trees", 1'500, ZooTarget::three_classes, {.learners = trees});
  add("trees of counts", 300, ZooTarget::amount, {.loss = Loss::poisson, .learners = trees});
  zoo.push_back({"networks and trees",
                 train(shop_classes(300), {.solver = {.run = {.max_generations = 20}}}).model,
                 shop_classes(50, 2)});
  const Dataset constant = table("x,y\n1,0.5\n1,0.7\n1,0.2\n", {.numeric = {"x"}});
  zoo.push_back({"constant", train(constant, {.solver = adam, .networks = 1}).model, constant});
  zoo.push_back({"no tree", train(constant, {.learners = trees}).model, constant});
  zoo.push_back(trend_specimen("trends", Loss::squared, 1));
  zoo.push_back(trend_specimen("trends of counts", Loss::poisson, 1));
  zoo.push_back(trend_specimen("past floats", Loss::squared, 1e40));
  zoo.push_back(fan_specimen());
  zoo.push_back(shrunk_specimen());
  zoo.push_back(quantile_specimen("quantiles", Loss::squared));
  zoo.push_back(quantile_specimen("quantiles of counts", Loss::poisson));
  zoo.push_back(quantile_specimen("quantiles of amounts", Loss::gamma));
  zoo.push_back(exposure_specimen());
  zoo.push_back(joined_specimen());
  return zoo;
}

}  // namespace

std::vector<Column> rich_columns(std::size_t rows, std::uint64_t seed) {
  constexpr std::size_t clerks = 40;
  std::vector<Column> columns = shop_columns(rows, seed);
  Column clerk{.name = std::string(awkward_name), .type = ColumnType::categorical};
  Column code{.name = "lasius/0"};
  for (std::size_t c = 0; c < clerks; ++c)
    clerk.labels.push_back(fmt::format("{}{}", c % 2 == 0 ? awkward_name : "c", c));
  detail::Random random(~seed);
  for (std::size_t row = 0; row < rows; ++row) {
    const auto shop = static_cast<std::size_t>(columns[5].values[row]);
    clerk.values.push_back(static_cast<double>((shop + random.below(3)) % clerks));
    code.values.push_back(static_cast<double>(random.below(70)));
    columns[3].values[row] += static_cast<double>(3'600 * random.below(24));
    columns.back().values[row] +=
        (std::sin(7 * code.values.back() * code.values.back()) > 0 ? 2 : -1);
  }
  columns.insert(columns.end() - 1, {clerk, code});
  return columns;
}

SlottedRow Specimen::row(std::size_t index) const {
  SlottedRow cells;
  for (const Column& input : model.inputs()) {
    const Column& column = rows.column(input.name);
    const double cell = column.values[index];
    if (input.holds_numbers()) {
      cells.numbers.push_back(cell);
    } else {
      cells.labels.push_back(std::isnan(cell) ? "" : column.labels[static_cast<std::size_t>(cell)]);
    }
  }
  return cells;
}

std::size_t Specimen::misses(const std::vector<double>& outputs) const {
  const Predictions all = model.predict(rows);
  std::vector<double> wanted;
  const auto add_row = [&](std::span<const double> list, std::size_t row) {
    const std::size_t width = list.size() / rows.rows();
    std::ranges::copy(list.subspan(row * width, width), std::back_inserter(wanted));
  };
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    for (const Predictions& own :
         all.by_target.empty() ? std::span(&all, 1) : std::span(all.by_target)) {
      add_row(own.probabilities.empty() ? own.values : own.probabilities, row);
      add_row(own.quantiles, row);
    }
  }
  REQUIRE(outputs.size() == wanted.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (!(std::abs(outputs[i] - wanted[i]) <= 1e-5 * std::max(1.0, std::abs(wanted[i])))) ++count;
  }
  return count;
}

void Specimen::check(const std::vector<double>& outputs) const {
  CAPTURE(name);
  CHECK(misses(outputs) == 0);
}

const std::vector<Specimen>& model_zoo() {
  static const std::vector<Specimen> zoo = make_zoo();
  return zoo;
}

}  // namespace lasius::test
