#pragma once

#include <memory>
#include <optional>

#include "continuous/search/declaration.hpp"
#include "lasius/continuous.hpp"

// From options to what their declarations say and make. No other code looks at which alternative a
// Method or a LocalSearch holds.
namespace lasius::detail {

/// The declaration's `info` has no parameters; `method_info` has them.
MethodDeclaration declaration_of(Method method);

/// The local search that the options name, or else the method's usual one.
LocalSearch local_search_of(const SolverOptions& options);
bool has_local_search(const SolverOptions& options);
bool has_ants(const SolverOptions& options);

/// Unset unless the local search works on batches of rows. Throws OptionError for a bad parameter.
std::optional<Adam> mini_batch_options(const SolverOptions& options);

/// `make_ants` throws OptionError for a bad parameter, and Error if memory would not suffice.
std::unique_ptr<Ants<double>> make_ants(const MinimizeProblem& problem);
std::unique_ptr<Ants<float>> make_ants(const Method& method, const TrainingProblem& problem);

/// Null for NoLocalSearch. Throws as `make_ants` does.
std::unique_ptr<LocalOptimizer<double>> make_local_search(const SolverOptions& options,
                                                          const Box<double>& box);
std::unique_ptr<LocalOptimizer<float>> make_local_search(const SolverOptions& options,
                                                         const TrainingProblem& problem);

}  // namespace lasius::detail
