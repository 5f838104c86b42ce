#pragma once

#include <cmath>
#include <cstddef>
#include <string>

#include "core/checks.hpp"
#include "data/columns.hpp"
#include "data/text/strings.hpp"

namespace lasius::detail {

/// Throws Error unless the cell can be an exposure. Rows count from 0.
inline void check_exposure(double cell, const std::string& name, std::size_t row) {
  if (cell >= 0 && cell < greatest_number) return;
  fail("the exposure {} must be a finite number, 0 or more, and row {} has {}", in_quotes(name),
       row + 1, std::isnan(cell) ? "a gap" : fmt::format("{:g}", as_given(cell)));
}

}  // namespace lasius::detail
