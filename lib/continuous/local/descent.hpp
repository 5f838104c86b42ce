#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "continuous/local/step_rule.hpp"
#include "continuous/search/box.hpp"
#include "continuous/search/local_optimizer.hpp"

// A step rule becomes a local search within a box. `steps` limits each descent; 0 throws
// OptionError.
namespace lasius::detail {

std::unique_ptr<LocalOptimizer<double>> descent_for_minimize(const Box<double>& box,
                                                             std::unique_ptr<StepRule<double>> rule,
                                                             std::optional<std::size_t> steps);

/// A descent for training, which also ends when a window of steps gains little.
std::unique_ptr<LocalOptimizer<float>> descent_for_training(const Box<float>& box,
                                                            std::unique_ptr<StepRule<float>> rule,
                                                            std::optional<std::size_t> steps);

}  // namespace lasius::detail
