#pragma once

#include "continuous/search/solution.hpp"
#include "lasius/continuous.hpp"

// From what an objective returns to what a search ranks.
namespace lasius::detail {

/// Throws OptionError for options that contradict each other on what the objective gives.
void check_objective_options(const SolverOptions& options);

/// Throws OptionError if an evaluation that did not fail lacks what the options need.
void check_evaluation(const Evaluation& evaluation, const SolverOptions& options);

/// Scores the solution by an evaluation that has passed `check_evaluation`.
void write_evaluation(const Evaluation& evaluation, const SolverOptions& options,
                      Solution<double>& solution);

}  // namespace lasius::detail
