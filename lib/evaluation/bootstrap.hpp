#pragma once

#include <span>

#include "lasius/evaluation.hpp"

namespace lasius::detail {

/// Scores each row by the models that were tested on it.
BiasVariance decompose(const Dataset& data, std::span<const Fold> folds);

}  // namespace lasius::detail
