#pragma once

#include <cmath>

namespace lasius::detail {

/// The regression line of y on x. What the points leave undefined is NaN.
struct StraightLine {
  double centre = 0;  ///< The mean of x.
  double level = 0;   ///< The mean of y.
  double slope = 0;
  double correlation = 0;
  double deviation = 0;  ///< The standard deviation of y.

  [[nodiscard]] double at(double x) const { return level + slope * (x - centre); }
};

/// Weighted least squares, by Welford's updates.
class LineFit {
 public:
  void add(double x, double y, double weight) {
    const double x_step = x - mean_x_;
    const double y_step = y - mean_y_;
    total_ += weight;
    mean_x_ += weight / total_ * x_step;
    mean_y_ += weight / total_ * y_step;
    x_squares_ += weight * x_step * (x - mean_x_);
    products_ += weight * x_step * (y - mean_y_);
    y_squares_ += weight * y_step * (y - mean_y_);
  }

  [[nodiscard]] StraightLine line() const {
    return {.centre = mean_x_,
            .level = mean_y_,
            .slope = products_ / x_squares_,
            .correlation = products_ / std::sqrt(x_squares_) / std::sqrt(y_squares_),
            .deviation = std::sqrt(y_squares_ / total_)};
  }

 private:
  double total_ = 0;
  double mean_x_ = 0;
  double mean_y_ = 0;
  double x_squares_ = 0;
  double y_squares_ = 0;
  double products_ = 0;
};

}  // namespace lasius::detail
