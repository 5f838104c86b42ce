#pragma once

#include "learners/common/fitted.hpp"

namespace lasius::detail {

/// Learns from the held-out rows of a regression how far targets lie from their predictions: in
/// each range of predictions, and by a few trees on all inputs. A model that went on keeps its own
/// if the rows are too few. Call it inside Workers::run.
void fit_scatter(const Dataset& data, const TrainOptions& options, Fit& fitted);

}  // namespace lasius::detail
