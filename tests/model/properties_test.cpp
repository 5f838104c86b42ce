// Properties of random models. RC_PARAMS, which tests/support/main.cpp sets, asks for longer runs.
#include <rapidcheck.h>

#include <iterator>

#include "support/back_ends.hpp"

namespace lasius::test {
namespace {

std::size_t draw_between(std::size_t least, std::size_t most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

/// Some of the rich table's inputs, and a target of a random kind.
Dataset draw_table(std::size_t classes) {
  std::vector<Column> all = rich_columns(draw_between(30, 400), draw_between(0, 1'000));
  std::vector<Column> columns{all.front()};
  std::copy_if(all.begin() + 1, all.end() - 1, std::back_inserter(columns),
               [](const Column& /*column*/) { return draw_between(0, 1) == 1; });
  Column& target = columns.emplace_back(all.back());
  for (double& value : target.values) {
    value = std::floor(std::exp(value));
    if (classes > 0) value = std::fmod(value, static_cast<double>(classes));
  }
  if (classes > 0) target.type = ColumnType::categorical;
  for (std::size_t k = 0; k < classes; ++k) target.labels.push_back("class " + std::to_string(k));
  return Dataset(columns, {.target = target.name});
}

Model draw_model() {
  const std::size_t classes = *rc::gen::element<std::size_t>(0, 0, 2, 5);
  TrainOptions options{.validation_folds = 0, .networks = draw_between(1, 3)};
  options.hidden.resize(draw_between(1, 3));
  for (std::size_t& units : options.hidden) units = draw_between(1, 19);
  options.activation = *rc::gen::element(Activation::logistic, Activation::tanh, Activation::relu);
  if (classes == 0)
    options.loss = *rc::gen::element(Loss::squared, Loss::log_squared, Loss::poisson);
  options.solver.local_search = draw_between(0, 1) == 0 ? LocalSearch(Adam{}) : Lbfgs{};
  options.solver.run = {.seed = draw_between(0, 1'000), .max_generations = 4};
  if (draw_between(0, 1) == 1) {
    options.validation_folds.reset();
    options.learners = {LearnerKind::networks, LearnerKind::trees};
  }
  return train(draw_table(classes), options).model;
}

/// With labels that the model has not seen, and gaps in every column.
std::vector<Column> draw_rows() {
  std::vector<Column> columns = rich_columns(draw_between(1, 70), draw_between(1'001, 2'000));
  columns.pop_back();
  for (Column& column : columns) column.values[draw_between(0, column.values.size() - 1)] = NAN;
  return columns;
}

TEST_CASE("a random model gives the same on every back end" * doctest::test_suite("native")) {
  std::vector<Specimen> specimens;
  REQUIRE(rc::check([&] {
    const Specimen specimen{std::to_string(specimens.size()), draw_model(), Dataset(draw_rows())};
    const Folder folder;
    const Model saved = Model::load(folder.write("model.json", bytes_of(specimen.model)));
    RC_ASSERT(specimen.misses(row_by_row(Predictor(specimen.model), specimen)) == 0U);
    RC_ASSERT(specimen.misses(row_by_row(Predictor(saved), specimen)) == 0U);
    specimens.push_back(specimen);
  }));

  // The exports take all models at once, since a compiler and Python are slow to start.
  const Folder folder;
  write_c_program(folder, specimens);
  compile_strictly(folder, {"gcc", "main.c"});
  std::vector<Answers> exports{printed_answers(Process(folder, {"./app"}).wait())};
  if (onnx_python() != nullptr) exports.push_back(onnx_answers(specimens));
  for (const Answers& answers : exports) {
    for (std::size_t m = 0; m < specimens.size(); ++m) specimens[m].check(answers.at(m));
  }
}

TEST_CASE("a prediction keeps the count and the order of the rows") {
  CHECK(rc::check([] {
    const Model model = draw_model();
    const std::vector<Column> columns = draw_rows();
    const std::size_t rows = columns.front().values.size();
    const auto picks = *rc::gen::nonEmpty(
        rc::gen::container<std::vector<std::size_t>>(rc::gen::inRange<std::size_t>(0, rows)));
    std::vector<Column> picked = columns;
    for (std::size_t c = 0; c < columns.size(); ++c) {
      picked[c].values.clear();
      for (const std::size_t row : picks) picked[c].values.push_back(columns[c].values[row]);
    }

    const Predictions all = model.predict(Dataset(columns));
    const std::vector<double>& outputs =
        model.task() == Task::regression ? all.values : all.probabilities;
    const std::size_t width = std::max<std::size_t>(model.target().labels.size(), 1);
    RC_ASSERT(outputs.size() == rows * width);
    std::vector<double> wanted;
    for (const std::size_t row : picks)
      std::copy_n(&outputs[row * width], width, std::back_inserter(wanted));
    const Specimen specimen{"picked", model, Dataset(picked)};
    RC_ASSERT(specimen.misses(wanted) == 0U);
  }));
}

}  // namespace
}  // namespace lasius::test
