#pragma once

#include <cstddef>

#include "data/columns.hpp"
#include "lasius/mlp.hpp"
#include "mlp/model_parts.hpp"

namespace lasius::detail {

struct Fit {
  ModelParts parts;
  Result<std::vector<float>> search;
};

/// Trains on `rows`, and looks at no others. Call it inside Workers::run.
Fit fit(const Dataset& data, Rows rows, const TrainOptions& options);

}  // namespace lasius::detail
