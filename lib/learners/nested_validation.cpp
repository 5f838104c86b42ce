#include "learners/nested_validation.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "learners/design/design_options.hpp"
#include "learners/kinds.hpp"
#include "learners/lookup/epoch_descent.hpp"

namespace lasius::detail {
namespace {

/// Elsewhere, chance moves the held-out loss by less than about 2%. Sparse columns have too few
/// cells to count.
bool is_short_and_wide(const Dataset& data, std::size_t rows) {
  constexpr std::size_t fewest_columns = 20;
  constexpr std::size_t rows_a_column = 10;
  constexpr std::size_t most_rows = 3'000;
  const auto columns = static_cast<std::size_t>(std::ranges::count_if(
      input_columns(data), [](const Column* column) { return !column->values.empty(); }));
  return columns >= fewest_columns && rows < std::min(rows_a_column * columns, most_rows);
}

}  // namespace

void validate_nested_if_wide(const Dataset& data, Rows rows, const TrainOptions& options,
                             const SearchGroup& group, Fit& fitted) {
  constexpr std::size_t outer_folds = 4;
  if (fitted.trails.columns.empty() || !is_short_and_wide(data, rows.size())) return;
  if (group.interruption() != StopReason::running) return;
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
