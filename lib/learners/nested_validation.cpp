#include "learners/nested_validation.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "learners/design/design_options.hpp"
#include "learners/kinds.hpp"
#include "learners/lookup/epoch_descent.hpp"
#include "learners/lookup/fit_features.hpp"

namespace lasius::detail {
namespace {

/// By how much a held-out row is likelier under the model than under the baseline, in nats.
double lead_in_nats(const Validation& score) {
  const bool of_classes = !std::isnan(score.metrics.log_loss);
  return of_classes ? score.baseline.log_loss - score.metrics.log_loss
                    : std::log(score.baseline.rmse / score.metrics.rmse);
}

/// The lead that noise can show: about a nat for each column, and a tenth for each of many labels,
/// whose statistics see the held-out rows too. Sparse columns have too few cells to count.
double lead_by_chance(const Dataset& data) {
  constexpr double fewest_nats = 3;
  constexpr double most_nats = 60;
  constexpr double nats_a_label = 0.1;
  double nats = fewest_nats;
  for (const Column* column : input_columns(data)) {
    if (!column->values.empty()) ++nats;
    if (column->type == ColumnType::categorical && column->labels.size() > most_plain_labels)
      nats += nats_a_label * static_cast<double>(column->labels.size());
  }
  return std::min(nats, most_nats);
}

bool may_be_flattered(const Dataset& data, std::size_t rows, const Validation& score) {
  constexpr std::size_t most_rows = 5'000;
  constexpr double harmless_share = 1.0 / 6;
  const double lead = lead_in_nats(score) * static_cast<double>(rows);
  return rows <= most_rows && lead > 0 && lead_by_chance(data) > harmless_share * lead;
}

}  // namespace

void validate_nested(const Dataset& data, Rows rows, const TrainOptions& options,
                     const SearchGroup& group, Fit& fitted) {
  constexpr std::size_t outer_folds = 4;
  const bool follows_trails =
      fitted.parts.members.back().member->facts().trees > 0 || !fitted.useless_inputs.empty();
  if (!follows_trails || !fitted.validation) return;
  if (!may_be_flattered(data, rows.size(), *fitted.validation)) return;
  if (options.validate_on || group.interruption() != StopReason::running) return;
  TrainOptions plain = without_search(options);
  plain.effort = std::min(options.effort, Effort::usual);
  plain.solver.run.time_limit = group.time_left();
  const std::vector<Split> splits =
      validation_splits(data, rows, options.solver.run.seed, outer_folds, outer_folds);
  std::vector<Fit> fits(splits.size());
  const SearchGroup clock(plain.solver.run);
  parallel_for(splits.size(), [&](std::size_t fold) {
    TrainOptions own = plain;
    own.solver.run.time_limit = clock.time_left();
    SearchGroup own_group(own.solver.run);
    fits[fold] = fit_kinds(data, splits[fold].train, own, own_group);
  });

  HeldOut held;
  for (std::size_t fold = 0; fold < splits.size(); ++fold) {
    if (is_unfinished(fits[fold].search.reason)) {
      fitted.search.reason = fits[fold].search.reason;
    } else {
      held.add(splits[fold].test, fits[fold].parts.answers(data, splits[fold].test));
    }
  }
  fitted.is_nested = !held.rows.empty();
  fitted.keeps_scored_members = false;
  fitted.validate_on(std::move(held), data, rows, Criterion(data, rows, options).goal);
}

}  // namespace lasius::detail
