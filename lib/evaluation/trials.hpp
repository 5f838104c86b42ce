#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "data/splits.hpp"
#include "lasius/evaluation.hpp"

namespace lasius::detail {

/// What every kind of resampling comes to: models to train and test.
struct Trials {
  std::size_t count = 0;
  std::function<Split(std::size_t trial)> split{};  ///< Called on any thread.
};

/// Runs the trials as tasks, each with a seed of its own, and sums them up.
Report run_trials(const Dataset& data, const TrainOptions& training, const Trials& trials);

}  // namespace lasius::detail
