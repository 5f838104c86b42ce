#pragma once

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include "continuous/model/unit_frame.hpp"

namespace lasius::detail {

/// The logarithms of a kernel's length scales, one for each dimension, and then of the noise's
/// share of the variance.
using KernelSettings = Eigen::VectorXd;

/// Kriging with a prior mean of 0, for several targets that share one kernel.
class GaussianProcess {
 public:
  /// Both matrices have a row for each point and a column for each target.
  struct Prediction {
    Eigen::MatrixXd means;
    Eigen::MatrixXd deviations;
  };

  /// The mode of the prior on the settings.
  static KernelSettings usual_settings(const UnitFrame& frame, bool noisy);

  /// Both matrices have a row for each sample. The frame must outlive it.
  GaussianProcess(const UnitFrame& frame, KernelSettings settings, Eigen::MatrixXd points,
                  Eigen::MatrixXd targets);

  /// Takes steps toward the settings that are most probable, given the samples and `usual`.
  void adapt(const KernelSettings& usual, int steps);
  [[nodiscard]] const KernelSettings& settings() const { return settings_; }

  [[nodiscard]] Prediction predict(const Eigen::MatrixXd& points) const;
  /// The means at the samples.
  [[nodiscard]] Eigen::MatrixXd smoothed() const { return targets_ - noise() * weights_; }
  [[nodiscard]] Eigen::RowVectorXd noise_deviations() const {
    return (noise() * variances_).cwiseSqrt();
  }
  /// Adds a sample for each row, and keeps the settings and the targets' variances.
  void suppose(const Eigen::MatrixXd& points, const Eigen::MatrixXd& targets);

 private:
  [[nodiscard]] double noise() const;
  [[nodiscard]] Eigen::ArrayXXd label_steps(const Eigen::MatrixXd& others, Eigen::Index j) const;
  [[nodiscard]] Eigen::MatrixXd scaled_numbers(const Eigen::MatrixXd& points) const;
  [[nodiscard]] Eigen::ArrayXXd distances(const Eigen::MatrixXd& others) const;
  [[nodiscard]] Eigen::VectorXd likelihood_gradient() const;
  void factorise();
  void estimate_variances();

  const UnitFrame* frame_;
  KernelSettings settings_;
  Eigen::MatrixXd points_;
  Eigen::MatrixXd targets_;             ///< Y
  Eigen::ArrayXXd own_distances_;       ///< r
  Eigen::LLT<Eigen::MatrixXd> factor_;  ///< Of K.
  Eigen::MatrixXd weights_;             ///< A
  Eigen::RowVectorXd variances_;        ///< s^2
};

}  // namespace lasius::detail
