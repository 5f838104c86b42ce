#pragma once

#include "lasius/graph.hpp"

namespace lasius::detail {

/// Whether a walk's ants follow guides. Throws OptionError if the method asks for those and for a
/// rule that needs independent ants.
bool has_guides(const GraphMethod& method);

}  // namespace lasius::detail
