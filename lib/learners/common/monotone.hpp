#pragma once

#include <span>
#include <vector>

#include "model/model_parts.hpp"

namespace lasius::detail {

/// For each input: 1 if the model's last output may only rise along it, -1 if that may only fall,
/// and else 0. Throws OptionError for a column or a target that cannot be monotone.
std::vector<int> directions_of(const Monotone& monotone, const Schema& schema,
                               std::optional<std::size_t> positive);

/// Flattens the trends that could break an order. They keep their doubt.
void keep_monotone(std::span<const int> directions, std::vector<Trend>& trends);

}  // namespace lasius::detail
