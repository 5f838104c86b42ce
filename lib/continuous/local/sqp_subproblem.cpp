#include "continuous/local/sqp_subproblem.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

namespace lasius::detail {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Steps aim this far inside a constraint, since only a point that meets it exactly is feasible.
constexpr double inner_margin = 1e-9;
/// A row may be exceeded by this share of the radius.
constexpr double row_slack = 1e-7;
/// Where the rows conflict, the broken constraints ask for this share of their way, so many times.
constexpr double retreat = 0.25;
constexpr int most_retreats = 3;

struct QuadraticCandidate {
  VectorXd limits;  ///< Of the rows.
  QuadraticStep found{};
  double excess = 0;  ///< Over the limits.
  double value = 0;

  [[nodiscard]] bool beats(const QuadraticCandidate& other) const {
    return std::tie(excess, value) < std::tie(other.excess, other.value);
  }
};

class Subproblem {
 public:
  Subproblem(const StepFrame& frame, const double* point, const LocalModel& model,
             TrustRegion trust, const VectorXd& values);
  [[nodiscard]] QuadraticStep solve() const;

 private:
  using Candidate = QuadraticCandidate;

  [[nodiscard]] Index row_of_bounds(Index axis) const;
  [[nodiscard]] Candidate within(VectorXd limits) const;
  [[nodiscard]] Candidate dive() const;

  const StepFrame& frame_;
  const double* point_;
  const LocalModel& model_;
  double slack_;
  /// Of length 1: those of c, then the declared ones, and then two for the bounds of each axis.
  MatrixXd rows_;
  VectorXd limits_;
  VectorXd lengths_;  ///< That the rows of c had.
};

Subproblem::Subproblem(const StepFrame& frame, const double* point, const LocalModel& model,
                       TrustRegion trust, const VectorXd& values)
    : frame_(frame),
      point_(point),
      model_(model),
      slack_(row_slack * std::min(trust.radius, 1.0) + 2 * inner_margin) {
  const Slabs declared = frame.tangents_at(point);
  const Index count = values.size() + 2 * declared.rows.rows();
  rows_.setZero(count + 2 * frame.size(), frame.size());
  limits_.resize(rows_.rows());
  rows_.topRows(count) << model.jacobian, declared.rows, -declared.rows;
  limits_.head(count) << -values, declared.upper.cwiseMax(0), (-declared.lower).cwiseMax(0);
  lengths_ = rows_.topRows(count).rowwise().norm();
  for (Index i = 0; i < count; ++i) {
    const bool is_void = lengths_[i] == 0 || limits_[i] == HUGE_VAL;
    if (is_void) lengths_[i] = HUGE_VAL;
    rows_.row(i) /= lengths_[i];
    limits_[i] = is_void ? 0 : limits_[i] / lengths_[i] - (i < values.size() ? inner_margin : 0);
  }
  lengths_.conservativeResize(values.size());

  for (Index axis = 0; axis < frame.size(); ++axis) {
    const std::size_t j = frame.dimension(axis);
    double up = trust.reach * (frame.box().upper()[j] - point[j]) / frame.scale(axis);
    double down = trust.reach * (point[j] - frame.box().lower()[j]) / frame.scale(axis);
    if (axis >= frame.reals()) {
      const Range behind = frame.steps_around(point, axis, -trust.radius);
      up = frame.steps_around(point, axis, trust.radius).lower;
      down = -(behind.lower >= -trust.radius ? behind.lower : behind.upper);
    }
    rows_.col(axis).segment<2>(row_of_bounds(axis)) << 1, -1;
    limits_.segment<2>(row_of_bounds(axis)) << std::min(up, trust.radius),
        std::min(down, trust.radius);
  }
}

Index Subproblem::row_of_bounds(Index axis) const {
  return rows_.rows() - 2 * (frame_.size() - axis);
}

Subproblem::Candidate Subproblem::within(VectorXd limits) const {
  const Index count = lengths_.size();
  Candidate candidate{limits};
  VectorXd& step = candidate.found.step;
  bool has_conflict = true;
  for (int retreats = 0; has_conflict && retreats <= most_retreats; ++retreats) {
    candidate.found = solve_quadratic_program(model_.curvature, model_.gradient, rows_, limits);
    has_conflict = !((rows_ * step - limits).maxCoeff() <= slack_);
    // The other side of an equality still allows all.
    limits.head(count) = limits.head(count).cwiseMax(retreat * limits.head(count));
  }
  candidate.found.multipliers =
      candidate.found.multipliers.head(count).cwiseQuotient(lengths_).eval();
  candidate.excess = ((rows_ * step - candidate.limits).array() - slack_).max(0).sum();
  candidate.value = step.dot(model_.gradient + model_.curvature * step / 2);
  return candidate;
}

/// Relaxes the discrete axes, and then holds each at the better of its two neighbours. The one that
/// is furthest from both goes first, so that finer ones can make up for it.
Subproblem::Candidate Subproblem::dive() const {
  Candidate best = within(limits_);
  const VectorXd relaxed_multipliers = best.found.multipliers;
  std::vector<Index> relaxed(frame_.size() - frame_.reals());
  std::iota(relaxed.begin(), relaxed.end(), frame_.reals());
  const auto around = [&](Index axis) {
    return frame_.steps_around(point_, axis, best.found.step[axis]);
  };
  const auto gap = [&](Index axis) {
    const auto [below, above] = around(axis);
    return std::min(std::abs(best.found.step[axis] - below),
                    std::abs(above - best.found.step[axis]));
  };
  while (!relaxed.empty() && best.found.step.allFinite()) {
    const Index axis = std::ranges::max(relaxed, {}, gap);
    if (gap(axis) <= row_slack) break;
    std::erase(relaxed, axis);
    const auto branch = [&](double step) {
      VectorXd limits = best.limits;
      limits.segment<2>(row_of_bounds(axis)) << step, -step;
      return within(std::move(limits));
    };
    Candidate lower = branch(around(axis).lower);
    Candidate upper = branch(around(axis).upper);
    best = std::move(upper.beats(lower) ? upper : lower);
  }
  // Held axes leave the constraints slack, and so without the price that meeting them has.
  best.found.multipliers = relaxed_multipliers;
  return best;
}

QuadraticStep Subproblem::solve() const {
  VectorXd limits = limits_;
  limits.tail(2 * (frame_.size() - frame_.reals())).setZero();
  const Candidate held = within(limits);
  if (limits == limits_) return held.found;
  const Candidate moved = dive();
  return moved.beats(held) ? moved.found : held.found;
}

}  // namespace

QuadraticStep solve_subproblem(const StepFrame& frame, const double* point, const LocalModel& model,
                               TrustRegion trust, const VectorXd& values) {
  return Subproblem(frame, point, model, trust, values).solve();
}

}  // namespace lasius::detail
