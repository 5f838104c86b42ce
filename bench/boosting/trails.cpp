// What the trails of tree ants add: against a draw without them, and among useless columns.
#include "boosting/boosters.hpp"
#include "boosting/noisy_tables.hpp"
#include "boosting/real_tables.hpp"
#include "boosting/targets.hpp"
#include "designs/jobs.hpp"
#include "lasius/evaluation.hpp"

namespace lasius::bench {
namespace {

void compare_with_random(Sheet& sheet, const std::vector<RealTable>& tables,
                         std::vector<Row>& targets) {
  std::vector<Row> rows;
  std::vector<Fit> ratios;
  std::vector<std::vector<double>> errors(2);
  for (const RealTable& table : tables) {
    const Split split(table.task, ".csv");
    write_split(table, split);
    const Fit ants = fit_in_memory(split, {.learners = {LearnerKind::trees}});
    const Fit blind =
        fit_in_memory(split, {.designer = Designer::random, .learners = {LearnerKind::trees}});
    ratios.push_back({ants.loss / blind.loss, ants.cpu_seconds / blind.cpu_seconds});
    rows.push_back({table.name, figure(ratios.back().loss, 4), figure(ratios.back().cpu_seconds)});
    errors[0].push_back(std::log(ants.loss));
    errors[1].push_back(std::log(blind.loss));
  }
  sheet.table("Trees with trails against those without", {"table", "loss", "CPU time"}, rows);
  targets.push_back(at_most("loss against no trails", geometric_mean(ratios, &Fit::loss), 0.975));
  targets.push_back(
      at_most("CPU time against no trails", geometric_mean(ratios, &Fit::cpu_seconds), 1));
  targets.push_back(
      below("Wilcoxon's p for the loss", compare(errors).front().p_values.back(), 0.01));
}

void compare_with_noise(Sheet& sheet, const std::vector<RealTable>& tables,
                        std::vector<Row>& targets) {
  constexpr std::size_t most_rows = 6'000;
  std::vector<Row> rows;
  std::vector<double> ratios;
  for (const RealTable& table : tables) {
    if (table.rows > most_rows) continue;
    const Split clean(table.task, ".csv");
    const Split noisy(table.task, ".csv");
    write_split(table, clean);
    add_noise(clean, table.rows, noisy);
    ratios.push_back(fit_in_memory(noisy, {}, /*seeds=*/1).loss /
                     fit_in_memory(clean, {}, /*seeds=*/1).loss);
    rows.push_back({table.name, figure(ratios.back(), 4)});
  }
  sheet.table("The default's loss with 100 columns of noise, against that without",
              {"table", "loss"}, rows);
  targets.push_back(at_most("loss with noise against that without",
                            geometric_mean(ratios, std::identity{}), 1.03));
}

}  // namespace

void measure(Sheet& sheet) {
  const Split wide(Task::classification, ".csv");
  write_wide_table(wide);
  const double wide_ratio = fit_in_memory(wide).loss / Booster(sheet, "lightgbm").fit(wide).loss;
  std::vector<Row> targets{
      at_most("loss against LightGBM's, 500 rows by 2,000 columns", wide_ratio, 1)};
  if (const std::vector<RealTable> tables = real_tables(sheet); !tables.empty()) {
    compare_with_random(sheet, tables, targets);
    compare_with_noise(sheet, tables, targets);
  }
  show_targets(sheet, targets);
}

}  // namespace lasius::bench
