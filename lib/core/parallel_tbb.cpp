#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <utility>

#include "core/parallel.hpp"
#include "lasius/system.hpp"

namespace lasius {
namespace {

/// TBB warns on standard error about an arena larger than this.
std::size_t process_limit() {
  return tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
}

thread_local bool inside_task = false;

}  // namespace

std::size_t default_threads() {
  return std::min(static_cast<std::size_t>(tbb::info::default_concurrency()), process_limit());
}

namespace detail {

struct Workers::Pool {
  explicit Pool(std::size_t threads) : arena(static_cast<int>(threads)) {}
  tbb::task_arena arena;
};

Workers::Workers(std::optional<std::size_t> threads) {
  const std::size_t wanted = threads.value_or(0);
  pool_ =
      std::make_unique<Pool>(wanted == 0 ? default_threads() : std::min(wanted, process_limit()));
}

Workers::~Workers() = default;

void Workers::run(FunctionRef<void()> work) { pool_->arena.execute(work); }

std::size_t worker_count() {
  return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
}

std::size_t worker_index() {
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
