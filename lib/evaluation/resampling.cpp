#include <algorithm>

#include "core/checks.hpp"
#include "data/text/strings.hpp"
#include "data/timeline.hpp"
#include "evaluation/trials.hpp"

namespace lasius::detail {
namespace {

void note_small_classes(const Dataset& data, std::size_t folds, Report& report) {
  const Column& target = data.target();
  for (std::size_t c = 0; c < target.labels.size(); ++c) {
    const auto rows =
        static_cast<std::size_t>(std::ranges::count(target.values, static_cast<double>(c)));
    if (rows == 0 || rows >= folds) continue;
    report.notices.push_back(
        {.code = "small-class",
         .text = fmt::format("class {} has {} row{}, so some of the {} folds lack it",
                             in_quotes(target.labels[c]), rows, rows == 1 ? "" : "s", folds),
         .column = target.name,
         .count = rows});
  }
}

/// Tests on the latest `share` of the rows, period by period.
Report run_in_order(const Dataset& data, const Procedure& procedure, double share,
                    const CrossValidation& plan) {
  require(plan.repeats == 1, "repeats", plan.repeats, "1, since an order allows only one split");
  const Timeline timeline(data, rows_with_weight(data, all_rows(data)));
  if (timeline.size() < 2) fail("the table has fewer than two times, so it cannot be split");
  require(plan.folds < timeline.size(), "folds", plan.folds,
          fmt::format("below the number of different times, {}", timeline.size()));
  const auto split = [&](std::size_t fold) { return timeline.split(share, plan.folds, fold); };
  return run_trials(data, procedure, {plan.folds, split});
}

}  // namespace

Report cross_validate(const Dataset& data, const Procedure& procedure,
                      const CrossValidation& plan) {
  if (has_order(data)) {
    require(plan.folds >= 2, "folds", plan.folds, "at least 2");
    return run_in_order(data, procedure, share_of_later_periods(plan.folds), plan);
  }
  const std::size_t groups = shuffled_groups(data, procedure.run.seed, 0).size();
  require(plan.folds <= groups && plan.folds >= 2, "folds", plan.folds,
          fmt::format("at least 2, and at most the number of {}, {}",
                      data.roles().group.empty() ? "rows" : "groups", groups));
  require_repeats("repeats", plan.repeats);
  const auto split = [&](std::size_t trial) {
    const RowGroups rows = shuffled_groups(data, procedure.run.seed, trial / plan.folds);
    return rows.split(rows.assign(plan.folds), trial % plan.folds);
  };
  Report report = run_trials(
      data, procedure, {.count = plan.folds * plan.repeats, .split = split, .are_shuffled = true});
  note_small_classes(data, plan.folds, report);
  return report;
}

Report holdout(const Dataset& data, const Procedure& procedure, const Holdout& plan) {
  require(plan.share > 0 && plan.share < 1, "the holdout share", plan.share, "between 0 and 1");
  if (has_order(data)) return run_in_order(data, procedure, plan.share, {1, plan.repeats});
  require_repeats("repeats", plan.repeats);
  const auto split = [&](std::size_t trial) {
    return shuffled_groups(data, procedure.run.seed, trial).hold_out(plan.share);
  };
  return run_trials(data, procedure, {.count = plan.repeats, .split = split, .are_shuffled = true});
}

}  // namespace lasius::detail
