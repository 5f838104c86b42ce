#include "learners/blend/blend.hpp"

#include <optional>
#include <utility>

namespace lasius::detail {

Fit fit_blend(const Dataset& data, Rows rows, std::span<const ChosenLearner> chosen,
              SearchGroup& group, const ModelParts* start) {
  const auto fit_part = [&](std::size_t index) {
    std::optional<ModelParts> own;
    if (start != nullptr) own = {start->schema, start->outputs, {{start->members[index].member}}};
    return chosen[index].learner->fit(data, rows, chosen[index].options, group,
                                      own ? &*own : nullptr);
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
    if (group.interruption() == StopReason::running) {
      const Fit next = fit_part(index);
      if (next.search.reason == StopReason::time_limit) fitted.search.reason = next.search.reason;
      const bool has_learnt =
          next.search.generations > 0 && group.interruption() == StopReason::running;
      if (has_learnt) member = next.parts.members.front().member;
    }
    if (member) {
      members.push_back({std::move(member), chosen[index].share});
    } else {
      members.front().share += chosen[index].share;
    }
  }
  return fitted;
}

}  // namespace lasius::detail
