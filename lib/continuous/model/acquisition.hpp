#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

#include "continuous/model/gaussian_process.hpp"
#include "continuous/model/sample.hpp"

namespace lasius::detail {

/// The acquisition function of Bayesian optimisation: constrained expected improvement, from a
/// Gaussian process of the values and the constraints.
class Acquisition {
 public:
  /// There is at least one sample. The frame must outlive it. With noise, the model also says which
  /// samples are feasible, and keeps a margin.
  Acquisition(const UnitFrame& frame, KernelSettings settings, std::span<const Sample> samples,
              bool noisy);

  [[nodiscard]] GaussianProcess& process() { return process_; }

  /// The samples' indices, best first. Values are taken from the model, which smooths their noise.
  [[nodiscard]] std::vector<std::size_t> ranked() const;

  /// For each row, the logarithm of the expected improvement times the chance to be feasible.
  [[nodiscard]] Eigen::VectorXd at(const Eigen::MatrixXd& points) const;

  /// Assumes no improvement at these rows (a kriging believer), so the next choice lies elsewhere.
  void discount(const Eigen::MatrixXd& points);

 private:
  [[nodiscard]] double best_value() const;

  std::vector<double> violations_;
  Eigen::RowVectorXd limits_;  ///< The target that each constraint has at 0.
  GaussianProcess process_;
};

}  // namespace lasius::detail
