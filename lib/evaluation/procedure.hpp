#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "data/columns.hpp"
#include "lasius/evaluation.hpp"

namespace lasius::detail {

/// A procedure after it has seen some rows of a table.
struct Learnt {
  /// For other rows of that table, row after row: a score for each class, or one value.
  std::function<std::vector<double>(Rows rows)> outputs{};
  /// If the procedure has levels: for rows with these outputs, rows x levels.
  std::function<std::vector<double>(Rows rows, std::span<const double> outputs)> quantiles{};
  StopReason reason = StopReason::converged;
  std::size_t generations = 0;
  std::size_t evaluations = 0;
};

/// Anything that resampling can measure.
struct Procedure {
  /// Looks at `rows` alone, and keeps to the seed and the limits of `run`. It is called on any
  /// thread, inside Workers::run.
  std::function<Learnt(const Dataset& data, Rows rows, const RunOptions& run)> fit{};
  /// Warnings about using the procedure on this table. The function may be unset.
  std::function<std::vector<Notice>(const Dataset& data)> notices{};
  RunOptions run{};  ///< For the whole evaluation. Its seed also fixes the splits.
  Costs costs{};
  std::string positive{};
  std::optional<double> threshold{};
  Dispatch dispatch{};  ///< If set, workers do the trials by calling `answer_trial`.
  std::optional<double> variance_power{};  ///< As in a Goal, like the next.
  std::string exposure{};
  std::vector<double> quantile_levels{};
  /// As in ScoreOptions. Only a lone trial may pass it.
  std::size_t most_probabilities = ScoreOptions{}.most_probabilities;
};

// The public functions of the same names, for any procedure.
Report cross_validate(const Dataset& data, const Procedure& procedure, const CrossValidation& plan);
Report holdout(const Dataset& data, const Procedure& procedure, const Holdout& plan);
Report train_and_test(const Dataset& data, const Dataset& test, const Procedure& procedure);
BootstrapReport bootstrap(const Dataset& data, const Procedure& procedure, const Bootstrap& plan);

}  // namespace lasius::detail
