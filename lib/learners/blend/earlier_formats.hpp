#pragma once

#include "core/json.hpp"

namespace lasius::detail {

/// A model of version 1 or 2 in today's layout. Its readers then check it.
Json from_earlier_format(const Json& old);

}  // namespace lasius::detail
