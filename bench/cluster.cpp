// Evaluations that sleep, spread over MPI ranks on this machine.
#include <fmt/core.h>

#include "support/command.hpp"
#include "support/report.hpp"

namespace lasius::bench {

void measure(Sheet& sheet) {
  const auto seconds_on = [](int ranks) {
    return [=] {
      return std::stod(output_of(fmt::format(
          "mpirun --allow-run-as-root --oversubscribe -n {} '{}/../docs/examples/cluster' 20",
          ranks, LASIUS_BENCH_BUILD)));
    };
  };
  const auto times = interleave(3, {seconds_on(1), seconds_on(8)});
  sheet.table("560 evaluations of 20 ms, with 56 ants", {"seconds on 1 rank", "x on 8"},
              {{times[0], times[0] / times[1]}});
}

}  // namespace lasius::bench
