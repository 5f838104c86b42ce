#include "threads/simulated_cores.hpp"

#include <array>
#include <cstdint>
#include <utility>

#include "core/parallel.hpp"
#include "lasius/system.hpp"

namespace lasius {
namespace bench {
namespace {

using detail::cache_line;

struct Line {
  std::uint32_t holders;  ///< A bit for each core.
  std::uint32_t writer;   ///< The latest stretch that wrote here.
  std::uint64_t written;  ///< A bit for each byte that it wrote.
};

/// A stretch is a task's run up to its next loop or its end. They are numbered as they begin.
struct Task {
  const Task* parent;
  std::size_t core;
  std::uint32_t first_of_loop;  ///< The first stretch of the loop's first task.
  std::uint32_t first_stretch;
};

constexpr Task whole_job{};
const Task* running = &whole_job;
std::uint32_t stretch = 1;
std::size_t next_core = 0;
Traffic traffic;

/// Lines that lie a gigabyte apart share an entry.
std::array<Line, (1U << 30U) / cache_line> lines;

Line& line_at(std::uintptr_t address) { return lines[address / cache_line % lines.size()]; }

bool is_concurrent(std::uint32_t other) {
  for (const Task* task = running; task != nullptr; task = task->parent) {
    if (task->first_of_loop <= other && other < task->first_stretch) return true;
  }
  return false;
}

void note_write(Line& line, std::uint64_t bytes) {
  if (line.writer != stretch) {
    // Tasks that write the same bytes take turns at some scratch, under a lock or by their core.
    if ((line.written & bytes) == 0 && is_concurrent(line.writer)) traffic.shared_lines += 1;
    line.writer = stretch;
    line.written = 0;
  }
  line.written |= bytes;
}

}  // namespace

Traffic take_traffic() { return std::exchange(traffic, {}); }

void note_access(const volatile void* address, std::size_t size, bool writes) {
  const bool is_on_stack = address > __builtin_frame_address(0);  // each thread has its own
  if (is_on_stack) return;
  const std::uint32_t core = 1U << running->core;
  const std::uintptr_t end = reinterpret_cast<std::uintptr_t>(address) + size;
  for (std::uintptr_t at = end - size; at < end;) {
    const std::size_t offset = at % cache_line;
    const std::size_t count = std::min(cache_line - offset, end - at);
    Line& line = line_at(at);
    if (line.holders != 0 && (line.holders & core) == 0) traffic.moved_lines += 1;
    line.holders = writes ? core : line.holders | core;
    if (writes) note_write(line, ~std::uint64_t{0} >> (cache_line - count) << offset);
    at += count;
  }
}

void note_free(const void* address, std::size_t size) {
  const auto begin = reinterpret_cast<std::uintptr_t>(address);
  for (std::uintptr_t at = begin - begin % cache_line; at < begin + size; at += cache_line)
    line_at(at) = {};
}

}  // namespace bench

std::size_t default_threads() { return 1; }

namespace detail {

struct Workers::Pool {};
Workers::Workers(std::optional<std::size_t> /*threads*/) {}
Workers::~Workers() = default;
// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the library declares it
void Workers::run(FunctionRef<void()> work) { work(); }
std::size_t worker_count() { return bench::simulated_cores; }
std::size_t worker_index() { return bench::running->core; }

/// The first task stays on the caller's core, and the others go round the cores.
void run_tasks(std::size_t count, LoopBody body) {
  bench::Task task{bench::running, bench::running->core, bench::stretch + 1, 0};
  bench::running = &task;
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) task.core = ++bench::next_core % bench::simulated_cores;
    task.first_stretch = ++bench::stretch;
    body(i);
  }
  bench::running = task.parent;
  ++bench::stretch;
}

}  // namespace detail
}  // namespace lasius
