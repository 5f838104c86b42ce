#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "core/shared_callback.hpp"
#include "core/stop_rule.hpp"
#include "core/time_shares.hpp"

namespace lasius::detail {

inline std::uint64_t search_seed(std::uint64_t seed, std::size_t search) {
  return search > 0 ? stream_key(seed, search) : seed;
}

/// What the searches of one training share: a seed, a clock and a callback. Any thread may use it.
class SearchGroup {
 public:
  /// `run` must outlive it.
  explicit SearchGroup(const RunOptions& run) : run_(run), callback_(run) {}

  /// The searches from here on have the count limits of `run`. No search may be running.
  void set_limits(const RunOptions& run) {
    run_.max_evaluations = run.max_evaluations;
    run_.max_generations = run.max_generations;
    run_.stall = run.stall;
  }

  /// From here on, only this share of the time limit counts. No search may be running.
  void set_deadline(double share) { deadline_ = share; }

  /// Takes numbers for this many searches, and returns the first. One thread calls it at a time.
  std::size_t reserve_searches(std::size_t count) {
    return std::exchange(searches_, searches_ + count);
  }

  /// The options of the search with this number. It must end before the group does.
  RunOptions options(std::size_t search, std::optional<Seconds> time_limit) {
    RunOptions run = run_;
    run.seed = search_seed(run.seed, search);
    run.time_limit = time_limit;
    if (callback_.stopped()) run.max_evaluations = 1;
    run.on_generation = callback_.labelled([this, search](Progress& progress) {
      progress.search = search;
      progress.elapsed = elapsed();
    });
    return run;
  }

  /// Runs `count` new searches as tasks that share `time_limit`, by calling `body(index, options)`.
  template <class Body>
  void run_searches(std::size_t count, std::optional<Seconds> time_limit, const Body& body) {
    const std::size_t first = reserve_searches(count);
    TimeShares time(time_limit, count);
    parallel_for(count, [&](std::size_t n) { body(n, options(first + n, time.take())); });
  }

  /// What is left of this share of the time limit.
  [[nodiscard]] std::optional<Seconds> time_left(double share = 1) const {
    if (!run_.time_limit) return std::nullopt;
    return time_after(*run_.time_limit * deadline_ * share, elapsed());
  }

  [[nodiscard]] Seconds elapsed() const { return watch_.elapsed(); }

  /// Why the whole training must end; `running` if it need not.
  [[nodiscard]] StopReason interruption() const {
    if (run_.cancel.stop_requested()) return StopReason::cancelled;
    return callback_.stopped() ? StopReason::callback : StopReason::running;
  }

 private:
  RunOptions run_;
  double deadline_ = 1;
  Stopwatch watch_;
  SharedCallback callback_;
  std::size_t searches_ = 0;
};

}  // namespace lasius::detail
