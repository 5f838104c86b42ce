#include "core/parallel.hpp"

#include <atomic>
#include <exception>
#include <mutex>

namespace lasius::detail {

void parallel_for(std::size_t count, LoopBody body) {
  if (count <= 1 || worker_count() == 1) {
    for (std::size_t i = 0; i < count; ++i) body(i);
    return;
  }
  // Exceptions are kept from TBB, which picks a winner by timing and cuts nested loops short.
  std::atomic<std::size_t> first_failed = count;
  std::exception_ptr failure;
  std::mutex mutex;
  run_tasks(count, [&](std::size_t i) {
    if (i > first_failed.load(std::memory_order_relaxed)) return;
    try {
      body(i);
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (i < first_failed) {
        first_failed = i;
        failure = std::current_exception();
      }
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace lasius::detail
