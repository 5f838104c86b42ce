#include "core/stop_rule.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/checks.hpp"

namespace lasius {

std::string_view to_string(StopReason reason) {
  switch (reason) {
    case StopReason::running: return "running";
    case StopReason::max_evaluations: return "max_evaluations";
    case StopReason::max_generations: return "max_generations";
    case StopReason::stall: return "stall";
    case StopReason::time_limit: return "time_limit";
    case StopReason::stop_at: return "stop_at";
    case StopReason::cancelled: return "cancelled";
    case StopReason::callback: return "callback";
    case StopReason::converged: return "converged";
  }
  return "unknown";
}

namespace detail {

void validate(const RunOptions& run) {
  require(run.max_evaluations != 0U, "max_evaluations", 0, "at least 1");
  if (run.time_limit) {
    require(run.time_limit->count() >= 0, "time_limit", run.time_limit->count(), "0 or more");
  }
  if (run.stop_at) require(!std::isnan(*run.stop_at), "stop_at", *run.stop_at, "a number");
}

bool has_budget(const RunOptions& run) {
  return run.max_evaluations || run.max_generations || run.time_limit;
}

StopRule::StopRule(RunOptions run) : run_(std::move(run)) { validate(run_); }

std::size_t StopRule::allowance() const {
  const std::size_t budget = run_.max_evaluations.value_or(std::numeric_limits<std::size_t>::max());
  return budget - std::min(budget, counts_.evaluations);
}

void StopRule::record(const GenerationOutcome& outcome) {
  if (outcome.whole) {
    ++counts_.batches;
    counts_.stalled = outcome.improved ? 0 : counts_.stalled + 1;
  }

  if (outcome.reached_goal) finish(StopReason::stop_at);
  finish(interruption());
  finish(count_limit());
  if (run_.on_generation) {
    const Progress progress{.generation = generation(),
                            .evaluations = counts_.evaluations,
                            .best_value = outcome.best_value,
                            .elapsed = watch_.elapsed()};
    if (run_.on_generation(progress) == Next::stop) finish(StopReason::callback);
  }
}

void StopRule::resume(RunOptions run) {
  validate(run);
  run_ = std::move(run);
  watch_ = {};
  reason_ = StopReason::running;
  finish(count_limit());
}

void StopRule::finish(StopReason reason) {
  if (done() || reason == StopReason::running) return;
  reason_ = reason;
  ended_ = watch_.elapsed();
}

StopReason StopRule::interruption() const {
  if (run_.cancel.stop_requested()) return StopReason::cancelled;
  if (run_.time_limit && watch_.elapsed() >= *run_.time_limit) return StopReason::time_limit;
  return StopReason::running;
}

StopReason StopRule::count_limit() const {
  if (allowance() == 0) return StopReason::max_evaluations;
  if (run_.max_generations && counts_.batches > *run_.max_generations) {
    return StopReason::max_generations;
  }
  if (run_.stall > 0U && counts_.stalled >= run_.stall) return StopReason::stall;
  return StopReason::running;
}

}  // namespace detail
}  // namespace lasius
