#pragma once

#include <span>

#include "lasius/dataset.hpp"

namespace lasius::detail {

/// Whether a target of few whole values holds the codes of classes, rather than counts or amounts.
bool holds_classes(const Column& target, std::span<const Column* const> inputs);

/// Up to this many whole values, as in digits or grades, are classes unless they look like counts.
inline constexpr std::size_t most_usual_classes = 10;

}  // namespace lasius::detail
