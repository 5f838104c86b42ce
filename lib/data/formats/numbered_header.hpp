#pragma once

#include "data/formats/sample.hpp"

namespace lasius::detail {

enum class Likelihood { unlikely, possible, likely };

/// Whether the numbers in the first row name the columns, as years or pandas' 0, 1, 2 do.
Likelihood numbers_are_names(TextRows rows);

}  // namespace lasius::detail
