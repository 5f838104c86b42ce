#pragma once

#include "lasius/mlp.hpp"

namespace lasius::detail {

using TrainOne = Trained (*)(const Dataset& data, const TrainOptions& options);

/// Trains a model for each of the table's targets, side by side, and joins them. They share the
/// time limit. Call it inside Workers::run.
Trained train_several(const Dataset& data, const TrainOptions& options, TrainOne train_one);

}  // namespace lasius::detail
