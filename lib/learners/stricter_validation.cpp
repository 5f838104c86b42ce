#include "learners/stricter_validation.hpp"

#include <optional>

#include "core/stop_rule.hpp"
#include "data/stricter_splits.hpp"
#include "learners/design/design_options.hpp"
#include "learners/fit.hpp"
#include "learners/lookup/epoch_descent.hpp"
#include "metrics/measure.hpp"

namespace lasius::detail {
namespace {

TrainOptions options_of_quick_model(const TrainOptions& given, const Trained& trained) {
  TrainOptions options = without_search(given);
  options.effort = Effort::quick;
  if (trained.model.trees() > 0) return options;
  options.learners.clear();
  options.networks = 1;
  if (trained.model.lookup_networks() < trained.model.networks()) {
    options.decay = {trained.decay};
    options.validation_folds = 0;
  }
  return options;
}

/// Empty if there is no split, or the training was cut short.
std::optional<StricterScore> score_on(const Dataset& data, const ColumnSplits& splits,
                                      const TrainOptions& options) {
  if (splits.splits.empty()) return std::nullopt;
  const Split& split = splits.splits.front();
  const Fit fitted = fit(data, split.train, options);
  if (is_unfinished(fitted.search.reason)) return std::nullopt;
  const Goal goal = goal_of_training(data.target(), options);
  const std::vector<double> outputs = fitted.parts.answers(data, split.test);
  return StricterScore{.column = splits.column,
                       .metrics = measure(data, split.test, outputs, goal).metrics,
                       .baseline = measure_baseline(data, split.train, split.test, goal),
                       .rows = split.test.size()};
}

}  // namespace

void add_stricter_scores(const Dataset& data, const TrainOptions& options, Trained& trained) {
  if (!trained.validation.held_out || is_unfinished(trained.reason) || options.from ||
      options.validate_on)
    return;
  const Stopwatch watch;
  TrainOptions own = options_of_quick_model(options, trained);
  const auto within_time = [&]() -> const TrainOptions& {
    own.solver.run.time_limit =
        time_after(options.solver.run.time_limit, trained.elapsed + watch.elapsed());
    return own;
  };
  trained.unseen_groups =
      score_on(data, splits_by_ids(data, 1, own.solver.run.seed), within_time());
  trained.latest_rows = score_on(data, splits_by_time(data), within_time());
  trained.elapsed += watch.elapsed();
}

}  // namespace lasius::detail
