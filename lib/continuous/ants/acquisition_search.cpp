#include "continuous/ants/acquisition_search.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace lasius::detail {
namespace {

constexpr std::size_t acquisition_rounds = 4;
constexpr std::size_t candidates_per_round = 64;
/// The share of the first round's candidates that are drawn from the whole start range.
constexpr double roaming_share = 0.15;
/// In ranks: the deviation of the Gaussian by which a guide is drawn.
constexpr double guide_deviation = 3;

// A step's deviation is log-uniform between these. The longest shrinks from round to round.
constexpr double shortest_step = 0.005;
constexpr double longest_step = 0.3;
constexpr double round_shrinkage = 0.5;
/// A discrete variable that moves has at least this deviation, in its own steps.
constexpr double least_discrete_step = 0.6;

struct ScoredPoint {
  Eigen::VectorXd x;
  double value;
};

}  // namespace

AcquisitionSearch::AcquisitionSearch(const UnitFrame& frame, Eigen::VectorXd stretches)
    : frame_(&frame), stretches_(std::move(stretches)) {}

bool AcquisitionSearch::avoids(const Eigen::VectorXd& x) const {
  return std::ranges::any_of(avoided_,
                             [&](const Eigen::VectorXd& other) { return coincide(x, other); });
}

Eigen::VectorXd AcquisitionSearch::anywhere(Random& random) const {
  Eigen::VectorXd x(frame_->size());
  for (double& coordinate : x) coordinate = random.uniform();
  return frame_->legal(x);
}

/// Some candidates move in one dimension, and some in all.
Eigen::VectorXd AcquisitionSearch::step_from(Eigen::VectorXd x, double size, Random& random) const {
  const double moving_share = random.uniform();
  const auto always = static_cast<Eigen::Index>(random.below(static_cast<std::size_t>(x.size())));
  for (Eigen::Index j = 0; j < x.size(); ++j) {
    if (j != always && random.uniform() >= moving_share) continue;
    const bool jumps = j == always || random.uniform() < size / longest_step;
    if (frame_->is_label(j)) {
      if (jumps) x[j] = random.uniform();
      continue;
    }
    const double least = jumps ? least_discrete_step * frame_->spacing(j, x[j]) : 0;
    x[j] += std::max(size * stretches_[j], least) * random.normal();
  }
  return frame_->legal(x);
}

Eigen::VectorXd AcquisitionSearch::maximise(const Acquisition& acquisition, Random random) const {
  std::vector<ScoredPoint> ranked;
  Eigen::MatrixXd points(candidates_per_round, frame_->size());
  double longest = longest_step;
  for (std::size_t round = 0; round < acquisition_rounds; ++round, longest *= round_shrinkage) {
    for (Eigen::Index s = 0; s < points.rows(); ++s) {
      const auto rank = static_cast<std::size_t>(std::abs(random.normal()) * guide_deviation);
      const Eigen::VectorXd& guide =
          ranked.empty() ? guides_[rank % guides_.size()] : ranked[rank % ranked.size()].x;
      const double size = shortest_step * std::pow(longest / shortest_step, random.uniform());
      const bool roams = ranked.empty() && random.uniform() < roaming_share;
      points.row(s) = roams ? anywhere(random) : step_from(guide, size, random);
    }
    const Eigen::VectorXd values = acquisition.at(points);
    for (Eigen::Index s = 0; s < points.rows(); ++s) {
      ScoredPoint candidate{points.row(s), values[s]};
      if (!std::isnan(candidate.value) && !avoids(candidate.x))
        ranked.push_back(std::move(candidate));
    }
    std::ranges::stable_sort(ranked, std::greater{}, &ScoredPoint::value);
  }
  return ranked.empty() ? anywhere(random) : ranked.front().x;
}

}  // namespace lasius::detail
