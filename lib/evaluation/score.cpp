// A saved model is measured as a procedure that has nothing left to learn.
#include <utility>

#include "data/known_target.hpp"
#include "evaluation/trials.hpp"
#include "model/prediction.hpp"

namespace lasius {

Report score(const Model& model, const Dataset& data, const ScoreOptions& options) {
  using detail::Rows;
  const detail::ReadyModel& parts = detail::ReadyModel::of(model);
  const Dataset table = detail::with_known_classes(data, model.target());
  const detail::InputCells cells(parts.schema.inputs, table);
  const std::vector<std::size_t> rows = detail::rows_with_weight(table, detail::all_rows(table));
  const bool knows_costs = parts.priorities.costs.size() == table.target().labels.size();
  const Costs& costs =
      options.costs.empty() && knows_costs ? parts.priorities.costs : options.costs;
  const detail::Goal goal =
      detail::goal_of_model(parts, table.target(), costs, options.positive, options.threshold);

  parts.check_exposures(cells, rows);
  const auto outputs = [&](Rows test) {
    return detail::padded_outputs(parts.runner.outputs(cells, test), table, model.target());
  };
  const auto quantiles = [&](Rows test, std::span<const double> predictions) {
    return parts.quantiles_around(predictions, cells, test, parts.quantiles);
  };
  const auto notices = [&](const Dataset& /*table*/) {
    detail::CellTally tally;
    parts.count_replaced(cells, rows, tally);
    std::vector<Notice> all = tally.notices(model.inputs());
    for (Notice& notice : detail::unknown_class_notices(table, model.target()))
      all.push_back(std::move(notice));
    return all;
  };
  const detail::Procedure trained{
      .fit =
          [&](const Dataset& /*table*/, Rows /*rows*/, const RunOptions& /*run*/) {
            return detail::Learnt{.outputs = outputs, .quantiles = quantiles};
          },
      .notices = notices,
      .run = {.threads = options.threads},
      .costs = costs,
      .positive = goal.positive ? table.target().labels[*goal.positive] : "",
      .threshold = options.threshold,
      .variance_power = parts.outputs.variance_power,
      .exposure = parts.exposure ? cells.column_of(*parts.exposure)->name : "",
      .quantile_levels = parts.quantiles,
      .most_probabilities = options.most_probabilities};
  const auto split = [&](std::size_t /*trial*/) { return detail::Split{rows, rows}; };
  Report report = detail::run_trials(table, trained, {1, split});
  report.folds.front().train_rows = 0;
  return report;
}

}  // namespace lasius
