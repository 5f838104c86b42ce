#include "continuous/model/unit_frame.hpp"

#include <algorithm>
#include <utility>

namespace lasius::detail {

UnitFrame::UnitFrame(Box<double> box)
    : box_(std::move(box)), dimensions_(box_.varying_dimensions()) {
  const Eigen::Index count = std::ssize(dimensions_);
  for (Eigen::ArrayXd* array : {&origin_, &widths_, &lower_, &upper_}) array->resize(count);
  is_label_.setConstant(count, false);
  discrete_.resize(dimensions_.size());
  for (Eigen::Index k = 0; k < count; ++k) {
    const std::size_t j = dimensions_[k];
    origin_[k] = box_.start(j).lower;
    widths_[k] = box_.start(j).upper - origin_[k];
    lower_[k] = (box_.lower()[j] - origin_[k]) / widths_[k];
    upper_[k] = (box_.upper()[j] - origin_[k]) / widths_[k];
  }
  for (const DiscreteDimension& dimension : box_.discrete()) {
    const auto k = std::ranges::lower_bound(dimensions_, dimension.index) - dimensions_.begin();
    discrete_[k] = dimension;
    is_label_[k] = !dimension.ordered;
  }
}

double UnitFrame::spacing(Eigen::Index j, double x) const {
  const std::optional<DiscreteDimension>& dimension = discrete_[j];
  if (!dimension) return 0;
  const double whole = dimension->whole_at(origin_[j] + x * widths_[j]);
  return (dimension->coordinate_of(whole + 1) - dimension->coordinate_of(whole)) / widths_[j];
}

Eigen::VectorXd UnitFrame::to_unit(const double* point) const {
  std::vector<double> snapped(point, point + box_.dimensions());
  box_.snap(snapped.data());
  Eigen::VectorXd x(size());
  for (Eigen::Index k = 0; k < size(); ++k) {
    x[k] = (snapped[dimensions_[k]] - origin_[k]) / widths_[k];
  }
  return x;
}

void UnitFrame::to_point(const Eigen::VectorXd& x, double* point) const {
  std::copy_n(box_.lower(), box_.dimensions(), point);
  for (Eigen::Index k = 0; k < size(); ++k) {
    const std::size_t j = dimensions_[k];
    point[j] = x[k] >= upper_[k] ? box_.upper()[j] : box_.clip(j, origin_[k] + x[k] * widths_[k]);
  }
}

Eigen::VectorXd UnitFrame::legal(const Eigen::VectorXd& x) const {
  if (!is_mixed() && box_.region() == nullptr) return x.array().max(lower_).min(upper_);
  std::vector<double> point(box_.dimensions());
  to_point(x, point.data());
  box_.repair(point.data());
  return to_unit(point.data());
}

}  // namespace lasius::detail
