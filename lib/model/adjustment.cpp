#include "model/adjustment.hpp"

#include <algorithm>
#include <cmath>

namespace lasius::detail {

void Adjustment::lower(bool rises_are_shares, Program& program) const {
  if (!factors.empty()) program.operations.emplace_back(Rescale{factors, constants});
  if (factors.size() > 1) program.operations.emplace_back(Normalise{});
  FollowTrends follow{trends, rises_are_shares};
  std::erase_if(follow.trends, [](const Trend& trend) { return trend.is_flat(); });
  if (!follow.trends.empty()) program.operations.emplace_back(std::move(follow));
}

bool Adjustment::follows(std::size_t input, double number) const {
  return std::ranges::any_of(trends, [&](const Trend& trend) {
    constexpr double near_share = 0.05;  // of the reach
    const double distance = trend.input == input ? trend.distance_of(number) : 0;
    return distance > 0 && distance <= trend.reach * (trend.is_flat() ? near_share : 1);
  });
}

}  // namespace lasius::detail
