#pragma once

#include "data/text/line_reader.hpp"
#include "lasius/qap.hpp"

namespace lasius::detail {

/// Whether the first line is a size and an optimum, with two matrices below it. Rewinds `lines`.
bool is_qaplib_with_optimum(LineReader& lines);

/// Allocates by what the file holds, and never by the size that it claims.
Qap parse_qaplib(LineReader& lines);

}  // namespace lasius::detail
