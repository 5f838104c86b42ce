#pragma once

#include <cstddef>

// A back end for the library's loops, in place of oneTBB. It runs the tasks in turn, deals them to
// cores that exist only in a table, and follows each cache line among those. Their caches have no
// limit, so a line moves only when a core wants what another one holds.
namespace lasius::bench {

inline constexpr std::size_t simulated_cores = 32;

struct Traffic {
  double moved_lines = 0;
  /// How often a task wrote to a line of which a concurrent task had written other bytes.
  double shared_lines = 0;
};

/// Since the last call.
Traffic take_traffic();

void note_access(const volatile void* address, std::size_t size, bool writes);

/// A thread's allocator hands freed memory back to that thread, so it has no earlier holder.
void note_free(const void* address, std::size_t size);

}  // namespace lasius::bench
