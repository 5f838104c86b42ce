#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <cstdint>
#include <list>
#include <mutex>
#include <utility>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "core/container.hpp"
#include "core/parallel.hpp"
#include "lasius/system.hpp"

namespace lasius {
namespace {

/// TBB warns on standard error about an arena larger than this.
std::size_t process_limit() {
  return tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
}

thread_local bool inside_task = false;
std::atomic<bool> has_threads = true;

/// The calling thread's way of rounding, and of treating denormal numbers.
std::uint64_t floating_point_mode() {
#if defined(__SSE__)
  return _mm_getcsr() & ~static_cast<unsigned>(_MM_EXCEPT_MASK);
#elif defined(__aarch64__)
  std::uint64_t control = 0;
  asm volatile("mrs %0, fpcr" : "=r"(control));
  return control;
#else
  return static_cast<std::uint64_t>(std::fegetround());
#endif
}

/// An arena that no other call uses while this lives. Arenas are reused, because TBB keeps some
/// memory for each that was ever made, and slows down with their number.
class ArenaLease {
 public:
  explicit ArenaLease(std::size_t threads) {
    const std::uint64_t mode = floating_point_mode();
    const std::scoped_lock lock(idle().mutex);
    std::list<Arena>& arenas = idle().arenas;
    const auto fitting = std::ranges::find_if(
        arenas, [&](const Arena& arena) { return arena.threads == threads && arena.mode == mode; });
    if (fitting == arenas.end()) {
      held_.emplace_back(threads, mode);
    } else {
      held_.splice(held_.begin(), arenas, fitting);
    }
  }
  ArenaLease(const ArenaLease&) = delete;
  ArenaLease& operator=(const ArenaLease&) = delete;
  ~ArenaLease() {
    const std::scoped_lock lock(idle().mutex);
    idle().arenas.splice(idle().arenas.begin(), held_);
  }

  tbb::task_arena& arena() { return held_.front().tasks; }

 private:
  struct Arena {
    Arena(std::size_t thread_count, std::uint64_t first_mode)
        : threads(thread_count), mode(first_mode), tasks(static_cast<int>(thread_count)) {}

    std::size_t threads;
    std::uint64_t mode;  ///< An arena keeps the floating-point mode of its first use.
    tbb::task_arena tasks;
  };

  struct Idle {
    std::mutex mutex;
    std::list<Arena> arenas;
  };

  /// Never destroyed, so that a program may call the library while it exits.
  static Idle& idle() {
    static Idle& all = *new Idle;
    return all;
  }

  std::list<Arena> held_;  ///< One arena, in a list so that giving it back cannot fail.
};

}  // namespace

std::size_t default_threads() {
  if (!has_threads) return 1;
  const auto cores = static_cast<std::size_t>(tbb::info::default_concurrency());
  return detail::container_limits().threads(std::min(cores, process_limit()));
}

namespace detail {

struct Workers::Pool {
  std::size_t threads;
};

Workers::Workers(std::optional<std::size_t> threads) {
  const std::size_t wanted = has_threads ? threads.value_or(0) : 0;
  const std::size_t allowed = wanted == 0 ? default_threads() : std::min(wanted, process_limit());
  pool_ = std::make_unique<Pool>(Pool{allowed});
}

Workers::~Workers() = default;

void Workers::run(FunctionRef<void()> work) {
  if (!has_threads) return work();
  ArenaLease(pool_->threads).arena().execute(work);
}

void abandon_threads() { has_threads = false; }

std::size_t worker_count() {
  if (!has_threads) return 1;
  return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
}

std::size_t worker_index() {
  if (!has_threads) return 0;
  return static_cast<std::size_t>(std::max(tbb::this_task_arena::current_thread_index(), 0));
}

void run_tasks(std::size_t count, LoopBody body) {
  const auto loop = [&] {
    // Isolated, so that cancelling a loop of the caller's cannot cut this one short.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(
        tbb::blocked_range<std::size_t>(0, count),
        [&](const tbb::blocked_range<std::size_t>& range) {
          const bool was_inside = std::exchange(inside_task, true);
          for (std::size_t i = range.begin(); i < range.end(); ++i) body(i);
          inside_task = was_inside;
        },
        tbb::simple_partitioner(), context);
  };
  // A thread that waits in an inner loop must not start a whole outer task, such as another fold.
  // One that waits in the outermost loop may help anywhere.
  if (inside_task) {
    tbb::this_task_arena::isolate(loop);
  } else {
    loop();
  }
}

}  // namespace detail
}  // namespace lasius
