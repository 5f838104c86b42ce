#pragma once

#include <cstddef>

#include "lasius/mlp.hpp"

namespace lasius::detail {

/// How many designs a search tries; 0 if there is no search.
std::size_t designs_to_try(const TrainOptions& options);

/// Whether the model is made of designs, found now or before.
bool wants_designs(const TrainOptions& options);

/// With designs, `decay` fixes Adam's weight decay, and this moves it there. Throws OptionError if
/// it cannot.
TrainOptions with_decay_moved(TrainOptions options);

/// Throws OptionError for options of a search that contradict each other or the rest.
void check_design_options(const TrainOptions& options, Task task);

/// The options for a side training in this process, without designs and without a callback.
TrainOptions without_search(TrainOptions options);

}  // namespace lasius::detail
