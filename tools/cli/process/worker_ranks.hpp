#pragma once

#include <cstddef>

#include "lasius/dispatch.hpp"

namespace lasius::cli {

/// Under --mpi, the ranks after the first. They answer the jobs that the first sends them.
struct WorkerRanks {
  std::size_t count = 0;  ///< 0 without --mpi.
  Dispatch dispatch{};
};

}  // namespace lasius::cli
