#pragma once

#include <Eigen/Core>
#include <vector>

#include "continuous/local/step_frame.hpp"
#include "continuous/search/record.hpp"
#include "continuous/search/search_state.hpp"

namespace lasius::detail {

/// The slopes of the equalities, by which ants are projected onto them. An ant is predicted from
/// its nearest known solution, so the projection is exact for a linear equality, and for a curved
/// one grows exact as the ants close in.
class TangentEqualities {
 public:
  explicit TangentEqualities(const StepFrame& frame) : slopes_(0, frame.size()) {}

  /// An equality is two neighbouring rows of opposite signs.
  void learn(const Eigen::MatrixXd& jacobian);
  /// The declared constraints count too.
  void project(const StepFrame& frame, const SearchState<double>& state, Batch<double> ants) const;
  /// The constraints' values, with 0 for the equalities.
  [[nodiscard]] Eigen::VectorXd without(Eigen::VectorXd values) const;
  void transfer(Record& record, const StepFrame& frame);

 private:
  /// `way` leads from the base to the point.
  [[nodiscard]] Slabs slabs_at(const StepFrame& frame, const double* point,
                               const Solution<double>& base, const Eigen::VectorXd& way) const;

  std::vector<double> firsts_;  ///< The place of each one's first row among the constraints.
  Eigen::MatrixXd slopes_;
};

}  // namespace lasius::detail
