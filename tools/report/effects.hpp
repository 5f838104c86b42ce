#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "lasius/explanation.hpp"
#include "report/json.hpp"

// What `explain` prints.
namespace lasius {

/// As in "log loss".
std::string error_name(const Model& model);

/// The outputs whose effects are shown: the number, the positive class, or else at most `most`
/// classes, from the one that the column moves the most.
std::vector<std::size_t> shown_outputs(const Model& model, const ColumnEffect& column,
                                       std::size_t most);

std::string to_text(const Model& model, const Explanation& explanation);
Json to_json(const Model& model, const Explanation& explanation);

}  // namespace lasius
