#pragma once

#include <Eigen/Core>

#include "continuous/local/local_model.hpp"
#include "continuous/local/quadratic_program.hpp"
#include "continuous/local/step_frame.hpp"

namespace lasius::detail {

/// The step d that minimises g'd + d'Bd / 2, where c + Ad <= 0 and the declared constraints hold.
/// `values` is c, which the multipliers are for. Constraints that are out of reach are met in part.
QuadraticStep solve_subproblem(const StepFrame& frame, const double* point, const LocalModel& model,
                               TrustRegion trust, const Eigen::VectorXd& values);

}  // namespace lasius::detail
