#pragma once

#include <span>
#include <string>

#include "report/scores.hpp"

namespace lasius::cli {

/// Compares the methods over the tables on which all of them finished, if there are several of
/// both. Adds the outcome to `json`, and returns it as text.
std::string add_comparisons(std::span<const MethodScores> results, std::size_t methods, Json& json);

}  // namespace lasius::cli
