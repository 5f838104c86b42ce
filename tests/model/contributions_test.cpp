#include <bit>
#include <numeric>

#include "support/model_zoo.hpp"
#include "support/shop_table.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

/// The Shapley values of one row of a regression, from all coalitions of its columns.
std::vector<double> exact_shapley(const Model& model, const Dataset& data, std::size_t row,
                                  const Dataset& background) {
  const std::size_t count = model.inputs().size();
  std::vector<double> values(count);
  for (unsigned coalition = 0; coalition < 1U << count; ++coalition) {
    const auto is_in = [&](std::size_t input) { return (coalition >> input & 1U) != 0; };
    std::vector<Column> mixed = background.columns();
    for (std::size_t input = 0; input < count; ++input) {
      if (is_in(input)) std::ranges::fill(mixed[input].values, data.columns()[input].values[row]);
    }
    const std::vector<double> answers = model.predict(Dataset(mixed)).values;
    const double worth =
        std::reduce(answers.begin(), answers.end()) / static_cast<double>(answers.size());
    const double size = std::popcount(coalition);
    const auto all = static_cast<double>(count);
    for (std::size_t input = 0; input < count; ++input)
      values[input] += is_in(input) ? worth * std::beta(size, all - size + 1)
                                    : -worth * std::beta(size + 1, all - size);
  }
  return values;
}

TEST_CASE("contributions are the Shapley values that enumeration gives") {
  const Dataset rows = shop_sales(5, 2);
  const Dataset background = shop_sales(16, 3);
  const std::vector<TrainOptions> kinds{
      {.hidden = {6},
       .solver = {.local_search = Lbfgs{}, .run = {.max_generations = 30}},
       .validation_folds = 0,
       .networks = 2},
      {.solver = {.local_search = Adam{.epochs = 10}}, .networks = 2},
      {.effort = Effort::quick, .learners = {LearnerKind::trees}}};
  for (const TrainOptions& options : kinds) {
    const Model model = train(shop_sales(1'200), options).model;
    const std::vector<double> found =
        model.predict(rows, {.contributions = true, .background = background}).contributions;
    double error = 0;
    double size = 0;
    for (std::size_t row = 0; row < rows.rows(); ++row) {
      const std::vector<double> exact = exact_shapley(model, rows, row, background);
      for (std::size_t input = 0; input < exact.size(); ++input) {
        error += std::abs(found.at(row * exact.size() + input) - exact[input]);
        size += std::abs(exact[input]);
      }
    }
    CHECK(error < 1e-4 * size);
  }
}

TEST_CASE("past ten columns, walks come near those values") {
  const auto ridges = [](std::size_t rows) {
    constexpr std::size_t width = 11;
    detail::Random random(rows);
    std::vector<double> cells(rows * width);
    for (double& cell : cells) cell = random.normal();
    std::vector<double> targets;
    for (auto row = cells.begin(); row != cells.end(); row += width)
      targets.push_back(std::max(std::reduce(row, row + width), 0.0));
    return Dataset::regression(cells, targets);
  };
  const Model model =
      train(ridges(1'500), {.solver = {.run = {.max_generations = 20}}, .networks = 1}).model;
  const std::vector<double> found =
      model.predict(ridges(1), {.contributions = true, .background = ridges(24)}).contributions;
  const std::vector<double> exact = exact_shapley(model, ridges(1), 0, ridges(24));
  double error = 0;
  double size = 0;
  for (std::size_t input = 0; input < exact.size(); ++input) {
    error += std::abs(found.at(input) - exact[input]);
    size += std::abs(exact[input]);
  }
  CHECK(error < 0.05 * size);
}

TEST_CASE("contributions sum to each kind of model's answer, at any thread count") {
  for (const Specimen& specimen : model_zoo()) {
    CAPTURE(specimen.name);
    const Model model = specimen.model.by_target().front();
    const Dataset rows = specimen.rows.subset(std::vector<std::size_t>{0, 1, 2});
    if (specimen.name == "format 1") {
      check_throws<OptionError>("give a background", [&] {
        static_cast<void>(model.predict(rows, {.contributions = true}));
      });
      continue;
    }
    const Predictions answers = model.predict(rows, {.threads = 2, .contributions = true});
    CHECK(answers.contributions ==
          model.predict(rows, {.threads = 1, .contributions = true}).contributions);
    const auto first = std::span(answers.contributions).first(model.inputs().size());
    const double sum = std::reduce(first.begin(), first.end(), answers.bases.front());
    const auto is_sum = [&](double answer) { return answer == Approx(sum); };
    const std::size_t classes = model.target().labels.size();
    CHECK((classes == 0
               ? is_sum(answers.values.front())
               : std::ranges::any_of(std::span(answers.probabilities).first(classes), is_sum)));
  }
}

TEST_CASE("importances are shares, and a column of noise has next to none") {
  const std::vector<double> shares =
      importances(train(shop_sales(2'000), {.effort = Effort::quick}).model);
  CHECK(std::reduce(shares.begin(), shares.end()) == Approx(1));
  CHECK(shares.at(2) < 0.03);
  CHECK(shares.at(5) > 0.2);
}

}  // namespace
}  // namespace lasius::test
