#pragma once

#include <Eigen/Core>
#include <vector>

#include "continuous/model/acquisition.hpp"
#include "core/random.hpp"

namespace lasius::detail {

/// Maximises an acquisition function by rounds of candidates. As in ACO_R, each takes a Gaussian
/// step from a guide that is drawn by rank. The best candidates so far guide the next round.
class AcquisitionSearch {
 public:
  /// `stretches` scale the steps in each dimension. The frame must outlive it.
  AcquisitionSearch(const UnitFrame& frame, Eigen::VectorXd stretches);

  /// Add the guides best first, and at least one.
  void add_guide(const Eigen::VectorXd& x) { guides_.push_back(x); }
  void avoid(const Eigen::VectorXd& x) { avoided_.push_back(x); }
  [[nodiscard]] bool avoids(const Eigen::VectorXd& x) const;

  /// The best legal point found. It is an avoided one only if no other was found.
  [[nodiscard]] Eigen::VectorXd maximise(const Acquisition& acquisition, Random random) const;

 private:
  [[nodiscard]] Eigen::VectorXd step_from(Eigen::VectorXd x, double size, Random& random) const;
  [[nodiscard]] Eigen::VectorXd anywhere(Random& random) const;

  const UnitFrame* frame_;
  Eigen::VectorXd stretches_;
  std::vector<Eigen::VectorXd> guides_;
  std::vector<Eigen::VectorXd> avoided_;
};

}  // namespace lasius::detail
