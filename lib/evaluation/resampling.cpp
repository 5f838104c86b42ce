#include <algorithm>

#include "core/checks.hpp"
#include "core/random.hpp"
#include "data/splits.hpp"
#include "data/text.hpp"
#include "evaluation/trials.hpp"
#include "lasius/evaluation.hpp"

namespace lasius {
namespace {

using detail::require;
using detail::RowGroups;

constexpr std::size_t most_repeats = 100'000;

RowGroups shuffled_groups(const Dataset& data, const TrainOptions& training, std::size_t repeat) {
  constexpr std::uint64_t split_streams = ~std::uint64_t{0};  // no trial has this number
  return {data, detail::all_rows(data),
          detail::stream_key(training.solver.run.seed, split_streams, repeat)};
}

void note_small_classes(const Dataset& data, std::size_t folds, Report& report) {
  const Column& target = data.target();
  for (std::size_t c = 0; c < target.labels.size(); ++c) {
    const auto rows =
        static_cast<std::size_t>(std::ranges::count(target.values, static_cast<double>(c)));
    if (rows == 0 || rows >= folds) continue;
    report.notices.push_back(fmt::format("class {} has {} row{}, so some of the {} folds lack it",
                                         detail::in_quotes(target.labels[c]), rows,
                                         rows == 1 ? "" : "s", folds));
  }
}

}  // namespace

Report cross_validate(const Dataset& data, const TrainOptions& training,
                      const CrossValidation& plan) {
  const std::size_t groups = shuffled_groups(data, training, 0).size();
  require(plan.folds >= 2 && plan.folds <= groups, "folds", plan.folds,
          fmt::format("at least 2, and at most the number of {}, {}",
                      data.roles().group.empty() ? "rows" : "groups", groups));
  require(plan.repeats >= 1 && plan.repeats <= most_repeats, "repeats", plan.repeats,
          "from 1 to 100,000");
  const auto split = [&](std::size_t trial) {
    const RowGroups rows = shuffled_groups(data, training, trial / plan.folds);
    return rows.split(rows.deal(plan.folds), trial % plan.folds);
  };
  Report report = detail::run_trials(data, training, {plan.folds * plan.repeats, split});
  note_small_classes(data, plan.folds, report);
  return report;
}

}  // namespace lasius
