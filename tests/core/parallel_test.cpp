#include "core/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <fstream>
#include <latch>
#include <thread>

#include "support/support.hpp"

namespace lasius::test {
namespace {

using detail::parallel_for;
using detail::Workers;

TEST_CASE("nested loops visit every index once") {
  std::vector<std::atomic<int>> visits(600);
  Workers(8).run([&] {
    parallel_for(
        20, [&](std::size_t i) { parallel_for(30, [&](std::size_t j) { ++visits[i * 30 + j]; }); });
  });
  CHECK(std::ranges::all_of(visits, [](const auto& count) { return count == 1; }));
}

TEST_CASE("tasks run at once, each thread with an index of its own") {
  std::vector<std::size_t> indices(4);
  std::latch all_running(4);
  Workers(4).run([&] {
    parallel_for(4, [&](std::size_t i) {
      indices[i] = detail::worker_index();
      all_running.arrive_and_wait();
    });
  });
  std::ranges::sort(indices);
  CHECK(indices == std::vector<std::size_t>{0, 1, 2, 3});
}

TEST_CASE("of several exceptions, the lowest index wins") {
  check_throws<std::range_error>("<7>", [] {
    Workers(8).run([] {
      parallel_for(100, [](std::size_t i) {
        if (i >= 7) throw std::range_error('<' + std::to_string(i) + '>');
      });
    });
  });
}

TEST_CASE("calls that overlap or nest each have all of their threads") {
  std::latch all_running(4);
  std::atomic<std::size_t> threads_seen = 0;
  const auto call = [&] {
    Workers(2).run([&] {
      parallel_for(2, [&](std::size_t /*i*/) { all_running.arrive_and_wait(); });
      Workers(3).run([&] { threads_seen += detail::worker_count(); });
      threads_seen += detail::worker_count();
    });
  };
  std::thread other(call);
  call();
  other.join();
  CHECK(threads_seen == 2 * (3 + 2));
}

TEST_CASE("a call rounds as its own caller does, on every thread") {
  for (const int rounding : {FE_UPWARD, FE_DOWNWARD, FE_TONEAREST}) {
    std::vector<int> seen(2);
    std::latch both_running(2);
    std::fesetround(rounding);
    Workers(2).run([&] {
      parallel_for(2, [&](std::size_t i) {
        seen[i] = std::fegetround();
        both_running.arrive_and_wait();
      });
    });
    CHECK(seen == std::vector{rounding, rounding});
  }
}

// These are left out of sanitized runs: TSan does without TBB, and ASan holds on to freed memory.
TEST_SUITE_BEGIN("plain");

TEST_CASE("a call follows the process's limit on threads as it changes") {
  const auto threads_given = [] {
    std::size_t count = 0;
    Workers(4).run([&] { count = detail::worker_count(); });
    return count;
  };
  CHECK(threads_given() == 4);
  {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, 2);
    CHECK(threads_given() == 2);
  }
  CHECK(threads_given() == 4);
}

TEST_CASE("100,000 multithreaded calls leave memory flat") {
  const auto resident_bytes_after = [](int calls) {
    for (int call = 0; call < calls; ++call) {
      Workers(2).run([] { parallel_for(2, [](std::size_t /*i*/) {}); });
    }
    long mapped_pages = 0;
    long resident_pages = 0;
    std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
    return resident_pages * ::sysconf(_SC_PAGESIZE);
  };
  const long before = resident_bytes_after(1'000);
  REQUIRE(before > 0);
  CHECK(resident_bytes_after(100'000) - before < 5'000'000);
}

TEST_SUITE_END();

}  // namespace
}  // namespace lasius::test
