#include "learners/dense/selection.hpp"

#include <atomic>

#include "core/parallel.hpp"
#include "support/support.hpp"

namespace lasius::test {
namespace {

TEST_CASE("selection keeps the best candidate, and stops after two clear setbacks") {
  std::atomic<int> fits = 0;
  std::vector<detail::DecayCandidate> candidates;
  // A member's weights are the errors of all candidates so far.
  for (const float error : {5.F, 3.F, 4.F, 2.F, 2.01F, 6.F, 7.F, 1.F}) {
    candidates.emplace_back(
        [&, error](std::size_t, const RunOptions&, detail::TrainedNetwork previous) {
          ++fits;
          previous.weights.push_back(error);
          return previous;
        });
  }
  const auto last_error = [](std::span<const detail::TrainedNetwork> members) {
    return members.front().weights.back();
  };
  const RunOptions run;
  detail::SearchGroup group(run);
  detail::Selection chosen;
  detail::Workers(2).run([&] { chosen = select_candidate(candidates, 3, last_error, group, 1); });
  CHECK(chosen.candidate == 3);
  CHECK(chosen.members.at(2).weights == std::vector{5.F, 3.F, 4.F, 2.F});
  CHECK(fits == 7 * 3);
}

}  // namespace
}  // namespace lasius::test
