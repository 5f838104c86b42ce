#pragma once

#include <Eigen/Core>
#include <utility>
#include <vector>

#include "continuous/local/probes.hpp"
#include "continuous/search/record.hpp"

namespace lasius::detail {

/// Whether some probe changed the residuals so much that the change may be far from linear.
bool are_too_long(const Eigen::MatrixXd& changes, const Solution<double>& centre);

/// The standard errors of a least-squares fit, from its Jacobian at one point.
class LinearisedFit {
 public:
  LinearisedFit() = default;
  /// `changes` has a column of the residuals' changes for each probe. Discrete variables are held.
  LinearisedFit(const StepFrame& frame, const Solution<double>& centre, const Probes& probes,
                const Eigen::MatrixXd& changes);

  /// Whether the errors hold at this point too.
  [[nodiscard]] bool is_near(const Box<double>& box, const Solution<double>& other) const;
  /// For a near point with this sum of squares: one for each dimension, in its coordinates. It is
  /// NaN for one that was held, and infinite for one that the residuals do not determine.
  [[nodiscard]] std::vector<double> errors(double squares) const;
  [[nodiscard]] bool empty() const { return errors_.empty(); }

  void transfer(Record& record, std::size_t dimensions);

 private:
  std::vector<double> centre_;
  std::vector<double> errors_;
  double squares_ = 0;  ///< At the centre.
};

/// A search restarts, so the latest fit is seldom the best one.
class Fits {
 public:
  void add(LinearisedFit fit) { latest_ = std::move(fit); }
  void heed(const Box<double>& box, const Solution<double>& best) {
    if (latest_.is_near(box, best)) best_ = latest_;
  }
  /// Empty unless the point is near the best fit.
  [[nodiscard]] std::vector<double> errors_at(const Box<double>& box,
                                              const Solution<double>& point) const {
    return best_.is_near(box, point) ? best_.errors(point.score.value) : std::vector<double>();
  }

  /// As the part "fits", if there is any.
  void transfer(Record& record, std::size_t dimensions) {
    if (record.loading() ? !record.has("fits") : latest_.empty() && best_.empty()) return;
    const auto fits = record.part("fits");
    latest_.transfer(*fits->part("latest"), dimensions);
    best_.transfer(*fits->part("best"), dimensions);
  }

 private:
  LinearisedFit latest_;
  LinearisedFit best_;
};

}  // namespace lasius::detail
