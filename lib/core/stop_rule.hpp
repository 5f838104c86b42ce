#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <optional>

#include "lasius/run.hpp"

namespace lasius::detail {

class Stopwatch {
 public:
  [[nodiscard]] Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Throws OptionError for a limit that cannot be met.
void validate(const RunOptions& run);

/// Whether the options limit evaluations, generations or time.
bool has_budget(const RunOptions& run);

/// Whether the caller, and no limit, ended a search.
inline bool was_interrupted(StopReason reason) {
  return reason == StopReason::cancelled || reason == StopReason::callback;
}

/// What remains of a time limit, if there is one.
inline std::optional<Seconds> time_after(std::optional<Seconds> limit, Seconds spent) {
  return limit ? std::max(*limit - spent, Seconds(0)) : limit;
}

/// What one generation did.
struct GenerationOutcome {
  bool whole = true;  ///< If not, the rest of the generation may follow.
  bool improved = false;
  bool reached_goal = false;  ///< The best is feasible and as good as `stop_at`.
  double best_value = 0;
};

/// Counts a search's work and says when it ends. The clock starts at construction.
class StopRule {
 public:
  struct Counts {
    std::size_t batches = 0;  ///< Generations recorded, the random start among them.
    std::size_t evaluations = 0;
    std::size_t failures = 0;
    std::size_t stalled = 0;  ///< Generations since the best improved.
  };

  explicit StopRule(RunOptions run);

  [[nodiscard]] const RunOptions& options() const { return run_; }
  [[nodiscard]] const Counts& counts() const { return counts_; }
  [[nodiscard]] Counts& counts() { return counts_; }
  [[nodiscard]] StopReason reason() const { return reason_; }
  [[nodiscard]] bool done() const { return reason_ != StopReason::running; }

  /// How many evaluations the budget has left.
  [[nodiscard]] std::size_t allowance() const;

  /// Whether the evaluation at this place in the batch may start. Any thread may ask.
  [[nodiscard]] bool may_evaluate(std::size_t place) const {
    return (place == 0 && counts_.evaluations == 0) || !interrupted();
  }

  /// Whether time or a cancellation has ended the search. Any thread may ask.
  [[nodiscard]] bool interrupted() const { return interruption() != StopReason::running; }

  /// Ends the search if it is `interrupted`.
  void heed_interruption() { finish(interruption()); }

  void count(std::size_t evaluations, std::size_t failures) {
    counts_.evaluations += evaluations;
    counts_.failures += failures;
  }

  /// Counts a generation, calls `on_generation` and applies the limits.
  void record(const GenerationOutcome& outcome);

  /// Goes on from the same counts, with other options and a new clock.
  void resume(RunOptions run);

  /// Ends the search, unless a limit already has.
  void finish(StopReason reason);

  /// Fills in the reason, the counts and the time.
  template <class Solution>
  void describe(Result<Solution>& result) const {
    result.reason = reason_;
    result.generations = generation();
    result.evaluations = counts_.evaluations;
    result.failed_evaluations = counts_.failures;
    result.elapsed = done() ? ended_ : watch_.elapsed();
  }

 private:
  [[nodiscard]] std::size_t generation() const {
    return counts_.batches > 0 ? counts_.batches - 1 : 0;
  }
  [[nodiscard]] StopReason interruption() const;
  [[nodiscard]] StopReason count_limit() const;

  RunOptions run_;
  Stopwatch watch_;
  Counts counts_;
  StopReason reason_ = StopReason::running;
  Seconds ended_{};
};

}  // namespace lasius::detail
