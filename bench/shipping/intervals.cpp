// How many test rows the prediction intervals hold, on the real regression tables.
#include <algorithm>
#include <array>

#include "boosting/real_tables.hpp"
#include "boosting/targets.hpp"
#include "lasius/mlp.hpp"

namespace lasius::bench {
namespace {

double coverage_percent(const Model& model, const Dataset& test, double level) {
  const Predictions bounds = model.predict(test, {.interval = level});
  const std::vector<double>& targets = test.target().values;
  double held = 0;
  for (std::size_t row = 0; row < targets.size(); ++row) {
    if (bounds.lower[row] <= targets[row] && targets[row] <= bounds.upper[row]) ++held;
  }
  return 100 * held / static_cast<double>(targets.size());
}

}  // namespace

void measure(Sheet& sheet) {
  constexpr std::size_t fewest_rows = 5'000;
  constexpr std::size_t seeds = 3;
  constexpr std::array levels{0.5, 0.8, 0.9, 0.95};
  std::vector<Row> rows;
  std::array<double, levels.size()> worst_misses{};
  for (const RealTable& table : real_tables(sheet)) {
    if (table.task != Task::regression || table.rows <= fewest_rows) continue;
    const Split split(table.task, ".csv");
    write_split(table, split);
    const Dataset data = split.read_train();
    const Dataset test = read_dataset_like(split.test(), data);
    for (std::size_t seed = 0; seed < seeds; ++seed) {
      const Model model = train(data, {.solver = {.run = {.seed = seed}}}).model;
      Row& row = rows.emplace_back(Row{table.name, static_cast<double>(seed)});
      for (std::size_t l = 0; l < levels.size(); ++l) {
        const double percent = coverage_percent(model, test, levels.at(l));
        row.emplace_back(percent);
        worst_misses.at(l) = std::max(worst_misses.at(l), std::abs(percent - 100 * levels.at(l)));
      }
    }
  }
  if (rows.empty()) return;
  sheet.table("Test rows within the interval, in %",
              {"table", "seed", "at 0.5", "at 0.8", "at 0.9", "at 0.95"}, rows);
  std::vector<Row> targets;
  targets.reserve(levels.size());
  for (std::size_t l = 0; l < levels.size(); ++l) {
    targets.push_back(at_most(fmt::format("the worst miss at {}, in points", levels.at(l)),
                              worst_misses.at(l), 2));
  }
  show_targets(sheet, targets);
}

}  // namespace lasius::bench
