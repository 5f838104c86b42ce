#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <stop_token>
#include <string_view>
#include <vector>

#include "lasius/error.hpp"

// What every solver shares: limits, progress and the result.
namespace lasius {

using Seconds = std::chrono::duration<double>;

/// The state of a search after a generation.
struct Progress {
  std::size_t generation = 0;  ///< 0 is the random start.
  std::size_t evaluations = 0;
  double best_value = 0;
  Seconds elapsed{};
  std::span<const double> best{};  ///< Over a Space, the best point. Valid during the callback.
  /// A training runs many searches, and numbers them. 0 fits the first network of the model.
  std::size_t search = 0;
  std::size_t fold = 0;    ///< In cross-validation, holdout or bootstrap: the training's number.
  std::size_t design = 0;  ///< In a search for designs, the number of the network's design.
};

/// A callback's answer. `stop` ends the whole call, which returns its best so far.
enum class Next { proceed, stop };

/// A search ends at the first limit that it reaches. Count limits hold for each network that is
/// fitted; the time limit holds for the whole call.
struct RunOptions {
  /// Fixes the result at any thread count, on one instruction set, unless time or `cancel` ends it.
  std::uint64_t seed = 0;
  /// At most this many threads. Unset or 0: all cores, within a container's CPU quota.
  std::optional<std::size_t> threads{};
  /// Lets several threads call your objective or walk at once. The result is the same either way.
  bool concurrent_calls = false;
  /// Never exceeded. An evaluation is one solution scored, with or without its gradient.
  std::optional<std::size_t> max_evaluations{};
  std::optional<std::size_t> max_generations{};
  /// Stops after this many generations in a row without a better solution. 0 turns the rule off.
  /// Unset, it is off too, but a training follows its recipe.
  std::optional<std::size_t> stall{};
  /// The time and `cancel` are checked before each evaluation but the first; for an objective that
  /// takes a whole generation, before each call.
  std::optional<Seconds> time_limit{};
  /// Stops after the generation in which the best value is at least this good.
  std::optional<double> stop_at{};
  /// Any thread may request a stop; the call then returns its best so far.
  std::stop_token cancel{};
  /// Runs between generations, on one thread at a time. What it throws reaches the caller.
  std::function<Next(const Progress&)> on_generation{};
};

/// Why a search ended. Most are named after the field of RunOptions that ended it.
enum class StopReason {
  running,  ///< It has not ended.
  max_evaluations,
  max_generations,
  stall,
  time_limit,
  stop_at,
  cancelled,
  callback,
  converged,  ///< Nothing is left to try.
};

/// The enumerator's name.
LASIUS_API std::string_view to_string(StopReason reason);

/// The best solution that a search has seen, and what the search cost.
template <class Solution>
struct Result {
  Solution best{};
  double value = std::numeric_limits<double>::quiet_NaN();  ///< NaN if every evaluation failed.
  /// Whether `best` could be evaluated and meets every constraint.
  bool feasible = false;
  StopReason reason = StopReason::running;
  std::size_t generations = 0;
  std::size_t evaluations = 0;
  std::size_t failed_evaluations = 0;  ///< Those that gave NaN or the worst infinity.
  Seconds elapsed{};
  /// The standard error of `value`, where that is a mean of repeated evaluations; else NaN.
  double standard_error = std::numeric_limits<double>::quiet_NaN();
  /// Those of the variables, in a fit of residuals whose only constraints are linear ones; else
  /// empty. A discrete variable has NaN, and one that the residuals leave open has infinity.
  std::vector<double> standard_errors{};
};

}  // namespace lasius
