#include "learners/blend/blend.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "learners/blend/mixture.hpp"

namespace lasius::detail {
namespace {

/// Returns the next learner's share. The earlier members give way to it, and the mixture is
/// validated.
double share_anew(const Mixture& mixture, const Dataset& data, Rows rows, const ChosenLearner& next,
                  Fit& fitted) {
  constexpr double least_share = 0.05;  // so that later rows can still be learnt by both
  const Criterion criterion(data, rows, next.options);
  double share = next.share;
  if (rows.size() >= rows_beyond_doubt)
    share = std::clamp(mixture.best_share(data, criterion), least_share, 1 - least_share);
  for (SharedMember& earlier : fitted.parts.members)
    earlier.share *= (1 - share) / (1 - next.share);
  fitted.validate_on(mixture.at(share), data, rows, criterion.goal);
  return share;
}

}  // namespace

Fit fit_blend(const Dataset& data, Rows rows, std::span<const ChosenLearner> chosen,
              SearchGroup& group, const Prior& prior) {
  const ModelParts* start = prior.start;
  const auto fit_part = [&](std::size_t index) {
    std::optional<ModelParts> own;
    if (start != nullptr) own = {start->schema, start->outputs, {{start->members[index].member}}};
    Prior own_prior = prior;
    own_prior.start = own ? &*own : nullptr;
    return chosen[index].learner->fit(data, rows, chosen[index].options, group, own_prior);
  };
  if (chosen.size() == 1) return fit_part(0);

  constexpr double first_learner_ends = 0.8;  // as a share of the time limit
  group.set_deadline(first_learner_ends);
  Fit fitted = fit_part(0);
  group.set_deadline(1);
  std::vector<SharedMember>& members = fitted.parts.members;
  members.front().share = chosen.front().share;
  for (std::size_t index = 1; index < chosen.size(); ++index) {
    MemberPointer member = start != nullptr ? start->members[index].member : nullptr;
    double share = chosen[index].share;
    if (group.interruption() == StopReason::running) {
      const Fit next = fit_part(index);
      if (next.search.reason == StopReason::time_limit) fitted.search.reason = next.search.reason;
      const bool has_learnt =
          next.search.generations > 0 && group.interruption() == StopReason::running;
      if (has_learnt) member = next.parts.members.front().member;
      // Trees err otherwise than networks, so the networks' score would not be the model's.
      const Mixture mixture(fitted.scored, next.scored, fitted.parts.outputs);
      if (has_learnt && member->facts().networks == 0 && !mixture.empty())
        share = share_anew(mixture, data, rows, chosen[index], fitted);
    }
    if (member) {
      members.push_back({std::move(member), share});
    } else {
      members.front().share += share;
    }
  }
  return fitted;
}

}  // namespace lasius::detail
