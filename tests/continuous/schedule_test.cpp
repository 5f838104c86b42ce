#include "continuous/search/schedule.hpp"

#include "support/support.hpp"

namespace lasius::test {
namespace {

using detail::Schedule;

/// The ants' share of 2,000 generations' evaluations, if each side gains so much on each of its
/// own.
double scheduled_ant_share(Schedule schedule, double ant_gain, double local_gain) {
  std::size_t ants = 0;
  std::size_t local = 0;
  for (int generation = 0; generation < 2'000; ++generation) {
    const Schedule::Turn turn = schedule.next_turn({.descending = true});
    const detail::TurnOutcome by_ants{turn.ants ? 1U : 0U, ant_gain};
    const detail::TurnOutcome by_local{turn.local_search ? 1U : 0U, local_gain};
    schedule.record_generation(by_ants, by_local);
    ants += by_ants.evaluations;
    local += by_local.evaluations;
  }
  return static_cast<double>(ants) / static_cast<double>(ants + local);
}

TEST_CASE("a schedule shares evaluations by gain, and starves neither side") {
  const Schedule fresh({.usual_ant_share = 0.6});
  CHECK(std::abs(scheduled_ant_share(fresh, 1, 3) - 0.25) < 0.005);
  CHECK(std::abs(scheduled_ant_share(fresh, 0, 1) - 0.03) < 0.005);
  CHECK(std::abs(scheduled_ant_share(fresh, 1, 0) - 0.97) < 0.005);
  CHECK(scheduled_ant_share(Schedule({.ants_always = true}), 0, 1) == 0.5);
}

TEST_CASE("without gains, the first descent goes first and then the usual share holds") {
  Schedule schedule({.usual_ant_share = 0.6});
  CHECK(std::abs(scheduled_ant_share(schedule, 0, 0) - 0.03) < 0.005);
  schedule.record_descent_end(/*cheap=*/false);
  CHECK(std::abs(scheduled_ant_share(schedule, 0, 0) - 0.6) < 0.005);
}

TEST_CASE("a descent starts once from the ants' new best, after the running one had its chance") {
  using Restart = Schedule::Restart;
  Schedule schedule(detail::ScheduleOptions{});
  schedule.record_new_best(Schedule::Side::local_search);
  CHECK(schedule.next_restart({}) == Restart::from_elsewhere);
  schedule.record_new_best(Schedule::Side::ants);
  CHECK(schedule.next_restart({.descending = true, .descent_steps = 29}) == Restart::none);
  CHECK(schedule.next_restart({.descending = true, .descent_steps = 30}) == Restart::from_best);
  CHECK(schedule.next_restart({.descending = true, .winding_down = true}) == Restart::from_best);
  schedule.record_descent_start();
  CHECK(schedule.next_restart({}) == Restart::from_elsewhere);
  CHECK_FALSE(schedule.next_turn({.descending = true, .winding_down = true}).ants);
  schedule.record_descent_pause();
  CHECK(schedule.next_restart({}) == Restart::from_best);
}

}  // namespace
}  // namespace lasius::test
