#pragma once

#include "lasius/mlp.hpp"
#include "report/page.hpp"

namespace lasius {

/// Draws the trails of the ants that built trees. It adds nothing for a training without them.
void add_trail_section(const Trained& trained, Page& page);

}  // namespace lasius
