#include "learners/dense/selection.hpp"

#include <algorithm>

namespace lasius::detail {
namespace {

/// An error of more than this times the least is a setback.
constexpr double clear_rise = 1.02;
/// This many setbacks in a row end the selection. A table with one fold is large, so one is enough.
constexpr std::size_t most_setbacks = 2;
/// The selection seldom tries more, so the time is not spread over all candidates.
constexpr std::size_t likely_candidates = 5;

}  // namespace

std::vector<TrainedNetwork> fit_folds(const DecayCandidate& candidate,
                                      std::span<const TrainedNetwork> previous, SearchGroup& group,
                                      std::optional<Seconds> time_limit) {
  std::vector<TrainedNetwork> members(previous.size());
  group.run_searches(members.size(), time_limit, [&](std::size_t fold, const RunOptions& run) {
    members[fold] = candidate(fold, run, previous[fold]);
  });
  return members;
}

Selection select_candidate(std::span<const DecayCandidate> candidates, std::size_t folds,
                           const HeldOutError& error_of, SearchGroup& group, double time_share) {
  Selection chosen;
  std::vector<TrainedNetwork> members(folds);
  double least_error = 0;
  std::size_t setbacks = 0;
  for (std::size_t c = 0; c < candidates.size(); ++c) {
    std::optional<Seconds> limit = group.time_left(time_share);
    if (limit) *limit /= static_cast<double>(std::min(candidates.size() - c, likely_candidates));
    members = fit_folds(candidates[c], members, group, limit);

    const double error = error_of(members);
    const bool setback = c > 0 && error > clear_rise * least_error;
    setbacks = setback ? setbacks + 1 : 0;
    if (c == 0 || error < least_error) {
      least_error = error;
      chosen.candidate = c;
      chosen.members = members;
    }
    chosen.errors.push_back(error);

    chosen.out_of_time = group.time_left(time_share) == Seconds(0);
    const bool interrupted = group.interruption() != StopReason::running;
    if (chosen.out_of_time || interrupted || setbacks >= std::min(folds, most_setbacks)) break;
  }
  return chosen;
}

}  // namespace lasius::detail
