#pragma once

#include <span>

#include "data/formats/sample.hpp"
#include "data/formats/table_source.hpp"

namespace lasius::detail {

/// Gives each column its decimal sign: the dialect's, else the one that most of its own cells need,
/// else the one that most cells of the numeric columns need. The columns must have their types.
void guess_decimal_signs(TextRows rows, const Dialect& dialect, std::span<SourceColumn> columns);

}  // namespace lasius::detail
