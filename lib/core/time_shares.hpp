#pragma once

#include <atomic>
#include <cstddef>
#include <optional>

#include "core/aligned.hpp"
#include "core/parallel.hpp"
#include "core/stop_rule.hpp"

namespace lasius::detail {

/// Divides one time limit among the tasks of a parallel loop. What a task leaves unused goes to
/// those after it. The clock starts at construction.
class TimeShares {
 public:
  TimeShares(std::optional<Seconds> limit, std::size_t tasks) : limit_(limit), waiting_(tasks) {}

  /// The limit of a task that starts now. Each task asks once, on any thread.
  std::optional<Seconds> take() {
    const std::size_t rounds = ceil_div(waiting_--, worker_count());
    if (!limit_) return std::nullopt;
    return *time_after(limit_, watch_.elapsed()) / static_cast<double>(rounds);
  }

 private:
  std::optional<Seconds> limit_;
  std::atomic<std::size_t> waiting_;
  Stopwatch watch_;
};

}  // namespace lasius::detail
