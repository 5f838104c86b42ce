#pragma once

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <cmath>
#include <cstddef>

#include "continuous/search/record.hpp"

namespace lasius::detail {

/// The usual number of ants in a generation of CMA-ES.
inline std::size_t usual_cma_ants(std::size_t dimensions) {
  return 4 + static_cast<std::size_t>(3 * std::log(dimensions));
}

/// The correlated Gaussian of Hansen's CMA-ES. Matrices have a column for each point.
class CmaDistribution {
 public:
  /// With more dimensions, C is slow to learn and costly to factorise.
  static constexpr std::size_t most_dimensions = 64;
  /// Four ants give two parents, the fewest that can be recombined.
  static constexpr std::size_t least_ants = 4;
  /// Two deviations to either side then span the start range.
  static constexpr double widest_step_size = 0.25;

  explicit CmaDistribution(Eigen::VectorXd widths);

  /// `step_size` is the deviation, in widths.
  void begin(Eigen::VectorXd mean, double step_size);
  [[nodiscard]] const Eigen::VectorXd& mean() const { return mean_; }
  [[nodiscard]] std::size_t generations() const { return generations_; }
  /// False once the distribution has collapsed or diverged.
  [[nodiscard]] bool is_sound() const;

  /// Maps standard normal draws to points of the distribution.
  [[nodiscard]] Eigen::MatrixXd points_at(const Eigen::MatrixXd& draws) const;
  /// The lower triangular matrix that turns standard normal draws into steps from the mean.
  [[nodiscard]] Eigen::MatrixXd basis() const;
  /// Moves a point toward the mean until it could have been drawn (Hansen, 2011).
  [[nodiscard]] Eigen::VectorXd within_reach(const Eigen::VectorXd& point) const;

  /// Takes the better half of a generation, best first, and perhaps the rest.
  void adapt(const Eigen::MatrixXd& parents, const Eigen::MatrixXd& losers = {});
  /// Sets the covariance from a basis, which need not be triangular.
  void set_basis(const Eigen::MatrixXd& basis);
  /// Raises the deviation in each dimension to at least these.
  void widen_to(const Eigen::VectorXd& deviations);
  void scale(double factor) { step_size_ *= factor; }

  void transfer(Record& record);

 private:
  [[nodiscard]] Eigen::MatrixXd steps_to(Eigen::MatrixXd points) const;

  Eigen::VectorXd widths_;              ///< W
  std::size_t generations_ = 0;         ///< g
  Eigen::VectorXd mean_;                ///< m
  double step_size_ = 0;                ///< sigma, in widths.
  Eigen::MatrixXd covariance_;          ///< C
  Eigen::LLT<Eigen::MatrixXd> factor_;  ///< L
  Eigen::VectorXd covariance_path_;     ///< p_c
  Eigen::VectorXd step_size_path_;      ///< p_sigma
};

}  // namespace lasius::detail
