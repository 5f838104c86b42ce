#include "continuous/local/tangent_equalities.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "continuous/search/projection.hpp"

namespace lasius::detail {
namespace {

using Eigen::Index;
using Eigen::VectorXd;

/// How readily each axis gives way. The shortest step would disturb all the variables that an ant
/// has inherited, so those that it has changed make up for the rest, with one more by chance.
VectorXd mobilities(const VectorXd& way, Random& random) {
  constexpr double least_mobility = 1e-3;
  constexpr double of_the_drawn_axis = 10;
  VectorXd found = way.cwiseAbs2();
  if (!found.isZero(0)) found /= found.maxCoeff();
  found[static_cast<Index>(random.below(found.size()))] = of_the_drawn_axis;
  return found.cwiseMax(least_mobility);
}

/// Along the real axes. It leaves the point as it is if they cannot take it there.
void move_into(Slabs slabs, const StepFrame& frame, const VectorXd& mobilities, double* point) {
  VectorXd lower(frame.reals());
  VectorXd upper(frame.reals());
  for (Index axis = 0; axis < frame.reals(); ++axis) {
    const std::size_t j = frame.dimension(axis);
    const double unit = frame.scale(axis) * mobilities[axis];
    lower[axis] = (frame.box().lower()[j] - point[j]) / unit;
    upper[axis] = (frame.box().upper()[j] - point[j]) / unit;
  }
  slabs.rows = (slabs.rows.leftCols(frame.reals()) * mobilities.asDiagonal()).eval();
  const std::optional<VectorXd> step = shortest_step_into(slabs, lower, upper);
  for (Index axis = 0; step && axis < frame.reals(); ++axis)
    frame.move(point, axis, mobilities[axis] * (*step)[axis]);
}

}  // namespace

void TangentEqualities::learn(const Eigen::MatrixXd& jacobian) {
  constexpr double rounding = 1e-5;
  std::vector<Index> firsts;
  for (Index i = 0; i + 1 < jacobian.rows(); ++i) {
    const double mismatch = (jacobian.row(i) + jacobian.row(i + 1)).norm();
    if (mismatch < rounding * jacobian.row(i).norm()) firsts.push_back(i++);
  }
  firsts_.assign(firsts.begin(), firsts.end());
  slopes_ = jacobian(firsts, Eigen::indexing::all);
}

/// An ant aims at the middle of an equality's tolerance.
Slabs TangentEqualities::slabs_at(const StepFrame& frame, const double* point,
                                  const Solution<double>& base, const VectorXd& way) const {
  VectorXd goals(slopes_.rows());
  std::ranges::transform(firsts_, goals.begin(), [&](double first) {
    const auto i = static_cast<std::size_t>(first);
    return (base.constraints[i + 1] - base.constraints[i]) / 2;
  });
  goals -= slopes_ * way;
  const Slabs declared = frame.tangents_at(point);
  const Index count = goals.size() + declared.rows.rows();
  Slabs slabs{Eigen::MatrixXd(count, frame.size()), VectorXd(count), VectorXd(count)};
  slabs.rows << slopes_, declared.rows;
  slabs.lower << goals, declared.lower;
  slabs.upper << goals, declared.upper;
  return slabs;
}

void TangentEqualities::project(const StepFrame& frame, const SearchState<double>& state,
                                Batch<double> ants) const {
  if ((firsts_.empty() && frame.box().region() == nullptr) || frame.reals() == 0) return;
  std::vector<const Solution<double>*> bases;
  for (const Solution<double>* member : state.archive.members()) {
    const auto count = static_cast<double>(member->constraints.size());
    if (!member->score.failed() && (firsts_.empty() || count > firsts_.back() + 1))
      bases.push_back(member);
  }
  if (bases.empty()) return;
  const double* origin = bases.front()->point.data();
  Eigen::MatrixXd places(frame.size(), bases.size());
  for (Index b = 0; b < places.cols(); ++b)
    places.col(b) = frame.way(origin, bases[b]->point.data());

  Random random = state.stream(~std::size_t{0});
  for (Solution<double>* ant : ants) {
    double* point = ant->point.data();
    const VectorXd place = frame.way(origin, point);
    Index nearest = 0;
    (places.colwise() - place).colwise().squaredNorm().minCoeff(&nearest);
    const VectorXd way = place - places.col(nearest);
    move_into(slabs_at(frame, point, *bases[nearest], way), frame,
              mobilities(way.head(frame.reals()), random), point);
  }
}

VectorXd TangentEqualities::without(VectorXd values) const {
  for (const double first : firsts_) {
    if (first + 1 < static_cast<double>(values.size()))
      values.segment<2>(static_cast<Index>(first)).setZero();
  }
  return values;
}

void TangentEqualities::transfer(Record& record, const StepFrame& frame) {
  record.list("firsts", firsts_);
  const bool is_ordered = std::ranges::all_of(
      firsts_, [&](double first) { return first >= 0 && first <= firsts_.back(); });
  record.expect(is_ordered, "its equalities are misshapen");
  slopes_.resize(std::ssize(firsts_), frame.size());
  record.array("slopes", slopes_);
}

}  // namespace lasius::detail
