#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>

#include "core/aligned.hpp"
#include "core/function_ref.hpp"

// Every parallel loop of the library. The back end is oneTBB, or plain threads in ThreadSanitizer
// builds, because the sanitizer cannot see TBB's synchronisation.
namespace lasius::detail {

/// The threads of one top-level call. Loops inside `run` share them, however deeply they nest.
class Workers {
 public:
  /// Unset or 0: all cores. A larger request than the process allows is lowered.
  explicit Workers(std::optional<std::size_t> threads);
  ~Workers();

  void run(FunctionRef<void()> work);

 private:
  struct Pool;
  std::unique_ptr<Pool> pool_;
};

/// For the child of a fork. oneTBB's threads are gone there, and their locks may still be held, so
/// all later work stays on its calling thread.
void abandon_threads();

/// How many threads the enclosing Workers has.
std::size_t worker_count();

/// The calling thread's number, below `worker_count()`.
std::size_t worker_index();

using LoopBody = FunctionRef<void(std::size_t)>;

/// Calls `body` for 0 to count - 1, as a task each. If calls throw, the lowest index wins, and
/// higher ones that have not begun are skipped.
void parallel_for(std::size_t count, LoopBody body);

/// Waking a thread and sharing data with it costs microseconds: shorter loops stay on the caller.
inline constexpr double least_parallel_nanoseconds = 12'000;

/// `parallel_for`, given a rough time for the whole loop, on which the result must not depend.
template <class Body>
void parallel_for(std::size_t count, double nanoseconds, const Body& body) {
  if (nanoseconds >= least_parallel_nanoseconds) return parallel_for(count, LoopBody(body));
  for (std::size_t i = 0; i < count; ++i) body(i);
}

/// Cuts 0 to count - 1 into pieces of `step`, and calls `body(begin, end)` as a task for each.
template <class Body>
void parallel_ranges(std::size_t count, std::size_t step, double nanoseconds, const Body& body) {
  parallel_for(ceil_div(count, step), nanoseconds,
               [&](std::size_t task) { body(task * step, std::min(count, (task + 1) * step)); });
}

/// The back end's loop. `body` does not throw.
void run_tasks(std::size_t count, LoopBody body);

}  // namespace lasius::detail
