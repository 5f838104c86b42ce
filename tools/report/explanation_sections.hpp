#pragma once

#include <string_view>

#include "lasius/explanation.hpp"
#include "report/page.hpp"

namespace lasius {

/// The importances and the effects. `rows` says what they were found on, as in "training rows".
void add_explanation_sections(const Model& model, const Explanation& explanation,
                              std::string_view rows, Page& page);

}  // namespace lasius
