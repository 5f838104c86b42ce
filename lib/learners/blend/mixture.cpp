#include "learners/blend/mixture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/parallel.hpp"

namespace lasius::detail {

Mixture::Mixture(const HeldOut& first, const HeldOut& second, const Outputs& outputs)
    : outputs_(outputs) {
  if (first.rows.empty() || second.rows.empty()) return;
  const std::size_t absent = second.rows.size();
  std::vector<std::size_t> place_in_second(std::ranges::max(second.rows) + 1, absent);
  for (std::size_t i = 0; i < second.rows.size(); ++i) place_in_second[second.rows[i]] = i;
  const auto copy = [&](const HeldOut& from, std::size_t place, HeldOut& to) {
    to.add({&from.rows[place], 1},
           std::span(from.outputs).subspan(place * outputs.count, outputs.count));
  };
  for (std::size_t i = 0; i < first.rows.size(); ++i) {
    const std::size_t row = first.rows[i];
    if (row >= place_in_second.size() || place_in_second[row] == absent) continue;
    copy(first, i, first_);
    copy(second, place_in_second[row], second_);
  }
}

/// Members are averaged before the link, so a logarithmic one gives a geometric mean.
HeldOut Mixture::at(double share) const {
  HeldOut mixed = first_;
  const bool is_geometric = outputs_.is_logarithmic();
  for (std::size_t i = 0; i < mixed.outputs.size(); ++i) {
    const double one = first_.outputs[i] + outputs_.shift;
    const double other = second_.outputs[i] + outputs_.shift;
    const double mean = is_geometric ? std::pow(one, 1 - share) * std::pow(other, share)
                                     : std::lerp(one, other, share);
    mixed.outputs[i] = mean - outputs_.shift;
  }
  return mixed;
}

double Mixture::best_share(const Dataset& data, const Criterion& criterion) const {
  constexpr std::size_t steps = 20;
  constexpr double step = 1.0 / steps;
  const auto losses_at = [&](std::size_t place) {
    return at(static_cast<double>(place) * step).losses(data, criterion, outputs_);
  };
  std::array<double, steps + 1> totals{};
  parallel_for(totals.size(), [&](std::size_t place) {
    const std::vector<double> losses = losses_at(place);
    totals.at(place) = std::reduce(losses.begin(), losses.end());
  });
  const auto best = static_cast<std::size_t>(std::ranges::min_element(totals) - totals.begin());

  // Chance moves the best share by the standard error of the loss's slope, over its curvature.
  const std::size_t inner = std::clamp<std::size_t>(best, 1, steps - 1);
  const double slope_error =
      Lead(losses_at(inner - 1), losses_at(inner + 1)).standard_error / (2 * step);
  const double curvature =
      (totals.at(inner - 1) - 2 * totals.at(inner) + totals.at(inner + 1)) / (step * step);
  constexpr double prior_spread = 0.25;  // of the shares on many tables, around a half
  const double trust = 1 / (1 + std::pow(slope_error / curvature / prior_spread, 2));
  const double share =
      std::lerp(0.5, static_cast<double>(best) * step, std::isnan(trust) ? 1 : trust);
  return std::round(share * steps) / steps;
}

void add_members(const ModelParts& second, double share, ModelParts& first) {
  for (SharedMember& member : first.members) member.share *= 1 - share;
  for (const auto& [member, own_share] : second.members)
    first.members.push_back({member, share * own_share});
  std::erase_if(first.members, [](const SharedMember& member) { return member.share == 0; });
}

}  // namespace lasius::detail
