#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <optional>

#include "core/random.hpp"
#include "core/stop_rule.hpp"

namespace lasius::detail {

/// What the searches of one training share: a seed, a clock and a callback. Any thread may use it.
class SearchGroup {
 public:
  explicit SearchGroup(const RunOptions& run) : run_(&run) {}

  /// The options of the search with this number. It must end before the group does.
  RunOptions options(std::size_t search, std::optional<Seconds> time_limit) {
    RunOptions run = *run_;
    if (search > 0) run.seed = stream_key(run.seed, search);
    run.time_limit = time_limit;
    if (stopped_) run.max_evaluations = 1;
    if (!run.on_generation) return run;
    run.on_generation = [this, search](Progress progress) {
      const std::scoped_lock lock(mutex_);
      progress.search = search;
      progress.elapsed = elapsed();
      if (!stopped_ && run_->on_generation(progress) == Next::stop) stopped_ = true;
      return stopped_ ? Next::stop : Next::proceed;
    };
    return run;
  }

  /// What is left of this share of the time limit.
  [[nodiscard]] std::optional<Seconds> time_left(double share = 1) const {
    if (!run_->time_limit) return std::nullopt;
    return time_after(*run_->time_limit * share, elapsed());
  }

  [[nodiscard]] Seconds elapsed() const { return watch_.elapsed(); }

  /// Why the whole training must end; `running` if it need not.
  [[nodiscard]] StopReason interruption() const {
    if (run_->cancel.stop_requested()) return StopReason::cancelled;
    return stopped_ ? StopReason::callback : StopReason::running;
  }

 private:
  const RunOptions* run_;
  Stopwatch watch_;
  std::mutex mutex_;
  std::atomic<bool> stopped_ = false;
};

}  // namespace lasius::detail
