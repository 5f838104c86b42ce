#pragma once

#include "lasius/mlp.hpp"

namespace lasius::detail {

/// Gives a training its scores on unseen ids and on the latest rows, each by one more network like
/// its own. They get what is left of the time limit. Call it inside Workers::run.
void add_stricter_scores(const Dataset& data, const TrainOptions& options, Trained& trained);

}  // namespace lasius::detail
