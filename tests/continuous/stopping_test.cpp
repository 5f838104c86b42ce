#include "support/functions.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

Result<std::vector<double>> run_with(const RunOptions& run,
                                     const Objective& objective = plain_bowl) {
  return minimize(objective, Bounds::cube(3, -5, 5), {.method = AcoR{}, .run = run});
}

TEST_CASE("each limit ends the search and is named") {
  const auto counted = run_with({.max_generations = 7});
  CHECK(counted.reason == StopReason::max_generations);
  CHECK(counted.generations == 7);
  CHECK(counted.evaluations == 90 + 7 * 5);

  const auto stalled = run_with({.stall = 4}, [](Point) { return 1.0; });
  CHECK(stalled.reason == StopReason::stall);
  CHECK(stalled.generations == 4);
  CHECK(run_with({.max_generations = 9, .stall = 0}, [](Point) { return 1.0; }).generations == 9);

  const auto reached = run_with({.stop_at = 1e-3});
  CHECK(reached.reason == StopReason::stop_at);
  CHECK(reached.value <= 1e-3);
  CHECK(reached.value > 1e-9);

  const auto timed = run_with({.time_limit = Seconds(0)});
  CHECK(timed.reason == StopReason::time_limit);
  CHECK(timed.evaluations == 1);
  CHECK(timed.feasible);
}

TEST_CASE("a cancelled search returns the best so far, even before the archive is full") {
  const std::stop_source stop;
  std::vector<double> values;
  const auto result = run_with({.cancel = stop.get_token()}, [&](Point x) {
    if (values.size() == 29) stop.request_stop();
    return values.emplace_back(plain_bowl(x));
  });
  CHECK(result.reason == StopReason::cancelled);
  CHECK(result.evaluations == 30);
  CHECK(result.value == std::ranges::min(values));
}

TEST_CASE("the callback sees every generation, and can stop the search") {
  std::size_t calls = 0;
  const auto watch = [&](const Progress& progress) {
    CHECK(progress.generation == calls++);
    CHECK(progress.best_value == plain_bowl(progress.best));
    return progress.generation == 5 ? Next::stop : Next::proceed;
  };
  CHECK(run_with({.on_generation = watch}).reason == StopReason::callback);
  CHECK(calls == 6);
}

}  // namespace
}  // namespace lasius::test
