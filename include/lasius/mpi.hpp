#pragma once

#include <mpi.h>

#include <functional>
#include <string>
#include <vector>

#include "lasius/continuous.hpp"
#include "lasius/dispatch.hpp"
#include "lasius/graph.hpp"

// Spreading work over MPI ranks; link lasius-mpi. Every rank calls the same function, after
// MPI_Init. Rank 0 hands out work as the others become free, and does it itself only if it is
// alone. What one rank throws reaches its caller, and the others throw Error with its message.
namespace lasius::mpi {

/// Gives every rank the result of `lasius::minimize`. Only rank 0 uses the options, and it checks
/// the time limit between generations. A gradient is computed at every point.
LASIUS_API Result<std::vector<double>> minimize(MPI_Comm ranks, const Objective& objective,
                                                const Space& space,
                                                const SolverOptions& options = {});

/// Spreads `Colony::run` over the ranks, so that a search can be saved. Only rank 0's colony is
/// used; the others may pass null.
LASIUS_API Result<std::vector<double>> run(MPI_Comm ranks, Colony* colony,
                                           const Objective& objective);

/// Spreads the guides of a walk, by default one for each rank after the first. Every rank needs the
/// same graph and method, and gets the result. Only rank 0's path remembers how its walk went.
LASIUS_API Result<Path> minimize_walk(MPI_Comm ranks, const Walk& walk, const Graph& graph,
                                      const GraphOptions& options = {});

/// For any other work: rank 0 runs `lead`, and the others answer the jobs that it dispatches.
LASIUS_API void share_work(MPI_Comm ranks, const std::function<void(const Dispatch&)>& lead,
                           const std::function<std::string(const std::string& job)>& answer);

}  // namespace lasius::mpi
