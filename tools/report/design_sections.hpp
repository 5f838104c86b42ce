#pragma once

#include "lasius/mlp.hpp"
#include "report/page.hpp"

namespace lasius {

/// What a search for designs has chosen and tried. It adds nothing for a training without designs.
void add_design_sections(const Trained& trained, Page& page);

}  // namespace lasius
