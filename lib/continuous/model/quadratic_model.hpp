#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <span>

#include "continuous/model/sample.hpp"
#include "continuous/search/record.hpp"

namespace lasius::detail {

/// value = constant + g'z + z'Hz / 2, at x = centre + basis z. It has cross terms if the samples
/// suffice for them, else squares alone, else no H.
class QuadraticModel {
 public:
  /// Beyond this, cross terms need too many samples, and the time to fit them grows as n^6.
  static constexpr Eigen::Index most_crossed_dimensions = 20;

  /// A model of 0 everywhere.
  explicit QuadraticModel(Eigen::Index dimensions);
  /// By weighted least squares. `basis` is lower triangular, and should make the samples' z
  /// about 1.
  QuadraticModel(Eigen::VectorXd centre, Eigen::MatrixXd basis, std::span<const Sample> samples,
                 const Eigen::VectorXd& weights);

  /// The coefficients of the largest model that is ever fitted in so many dimensions.
  static std::size_t most_terms(Eigen::Index dimensions);

  /// Whether the model has all `most_terms` coefficients.
  [[nodiscard]] bool is_complete() const { return is_complete_; }
  /// The model's value at `x`, less its constant term.
  [[nodiscard]] double at(const Eigen::VectorXd& x) const;
  /// The trust-region step: the model's lowest point with |z| at most `radius`.
  [[nodiscard]] Eigen::VectorXd lowest_within(double radius) const;
  /// Stretches a basis, at equal volume, so that the model's curvature in it is more alike in all
  /// directions. A power of 1 would make it the same.
  [[nodiscard]] Eigen::MatrixXd rounder_basis(const Eigen::MatrixXd& basis, double power) const;

  void transfer(Record& record);

 private:
  Eigen::VectorXd centre_;
  Eigen::MatrixXd basis_;
  Eigen::VectorXd gradient_;  ///< g
  Eigen::MatrixXd hessian_;   ///< H
  bool is_complete_ = false;
};

}  // namespace lasius::detail
