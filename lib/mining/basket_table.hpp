#pragma once

#include <optional>

#include "data/text/line_reader.hpp"
#include "lasius/mining.hpp"

namespace lasius::detail {

/// Reads a row as a basket. `format` is `table`, `one_hot` or unset, and is then set by the cells.
/// Throws Error if they leave it open.
Baskets read_basket_table(LineReader lines, const Dialect& dialect,
                          std::optional<BasketFormat>& format);

}  // namespace lasius::detail
