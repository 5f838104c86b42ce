#include "core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <latch>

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

}  // namespace
}  // namespace lasius::test
