#include "continuous/local/step_frame.hpp"

#include <algorithm>
#include <utility>

namespace lasius::detail {

StepFrame::StepFrame(Box<double> box, bool takes_discrete)
    : box_(std::move(box)), dimensions_(box_.steppable_dimensions()) {
  std::vector<double> scales;
  scales.reserve(box_.dimensions());
  for (const std::size_t j : dimensions_) scales.push_back(box_.step_scales()[j]);
  for (const DiscreteDimension& own : box_.discrete()) {
    if (!takes_discrete || !own.ordered) continue;
    discrete_.push_back(own);
    dimensions_.push_back(own.index);
    const auto [first, last] = own.wholes;
    constexpr double scales_a_value = 2;  // at most, so that a first step reaches the next value
    scales.push_back((own.position_of(last) - own.position_of(first)) /
                     std::min(steps_a_width, scales_a_value * (last - first)));
  }
  scales_ = Eigen::VectorXd::Map(scales.data(), std::ssize(scales));
}

double StepFrame::position(const double* point, Eigen::Index axis) const {
  const double coordinate = point[dimension(axis)];
  if (axis < reals()) return coordinate;
  return discrete(axis).position_of(discrete(axis).whole_at(coordinate));
}

Eigen::VectorXd StepFrame::way(const double* from, const double* to) const {
  Eigen::VectorXd step(size());
  for (Eigen::Index axis = 0; axis < size(); ++axis)
    step[axis] = (position(to, axis) - position(from, axis)) / scales_[axis];
  return step;
}

void StepFrame::move(double* point, Eigen::Index axis, double step) const {
  const std::size_t j = dimension(axis);
  const double goal = position(point, axis) + step * scales_[axis];
  if (axis < reals()) {
    point[j] = box_.clip(j, goal);
    return;
  }
  const DiscreteDimension& own = discrete(axis);
  const double below = own.whole_below(own.value_at(goal));
  const double above = std::min(below + 1, own.wholes.upper);
  const bool goes_up = own.position_of(above) - goal < goal - own.position_of(below);
  point[j] = own.coordinate_of(goes_up ? above : below);
}

void StepFrame::move(double* point, const Eigen::VectorXd& step) const {
  for (Eigen::Index axis = 0; axis < size(); ++axis) move(point, axis, step[axis]);
}

double StepFrame::step_to(double whole, const double* point, Eigen::Index axis) const {
  const DiscreteDimension& own = discrete(axis);
  const double legal = std::clamp(whole, own.wholes.lower, own.wholes.upper);
  return (own.position_of(legal) - position(point, axis)) / scales_[axis];
}

Range StepFrame::steps_around(const double* point, Eigen::Index axis, double step) const {
  const DiscreteDimension& own = discrete(axis);
  const double below = own.whole_below(own.value_at(position(point, axis) + step * scales_[axis]));
  return {step_to(below, point, axis), step_to(below + 1, point, axis)};
}

Range StepFrame::least_steps(const double* point, Eigen::Index axis) const {
  const double whole = discrete(axis).whole_at(point[dimension(axis)]);
  return {step_to(whole - 1, point, axis), step_to(whole + 1, point, axis)};
}

Slabs StepFrame::tangents_at(const double* point) const {
  if (box_.region() == nullptr) return {Eigen::MatrixXd(0, size()), {}, {}};
  Slabs tangents = box_.region()->tangents_at(point);
  tangents.rows = (tangents.rows(Eigen::indexing::all, dimensions_) * scales_.asDiagonal()).eval();
  return tangents;
}

}  // namespace lasius::detail
