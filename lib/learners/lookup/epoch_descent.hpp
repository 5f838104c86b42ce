#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <vector>

#include "core/function_ref.hpp"
#include "core/stop_rule.hpp"
#include "learners/lookup/adam.hpp"
#include "learners/lookup/mini_batch_plan.hpp"

namespace lasius::detail {

/// Indices of the examples that one network learns from, and of those that it is validated on.
struct ExampleSplit {
  std::vector<std::uint32_t> train;
  std::vector<std::uint32_t> held_out;
};

/// Whether threads are idle, so that it would pay to cut the next steps into tasks.
using SpareThreads = FunctionRef<bool()>;

/// How one network's descent differs from the usual.
struct DescentExtras {
  const LookupWeights* start = nullptr;  ///< Null for random weights.
  /// If set, it ranks the epochs in place of the loss.
  std::function<double(const LookupWeights&)> error_of{};
};

struct Descent : Result<LookupWeights> {
  std::vector<double> errors{};  ///< What ranked each epoch, from 0.
};

/// Trains a network epoch after epoch. The solution is the moving average of the weights at the
/// epoch where it had the least mean loss on the held-out examples, or on the others if there are
/// none. Call it inside Workers::run.
Descent descend(const LookupProblem& problem, const ExampleSplit& split, const DescentPlan& plan,
                const RunOptions& run, const SpareThreads& has_spare_threads,
                const DescentExtras& extras = {});

/// Whether a descent that ended for this reason was cut short.
inline bool is_unfinished(StopReason reason) {
  return was_interrupted(reason) || reason == StopReason::time_limit;
}

/// An unfinished network is left out if its loss lags far behind the best of its ensemble.
inline bool is_worth_keeping(StopReason reason, double loss, double least_loss) {
  constexpr double tolerated_lag = 0.2;
  return !is_unfinished(reason) || loss <= least_loss + tolerated_lag * std::abs(least_loss);
}

}  // namespace lasius::detail
