#pragma once

#include <iterator>

#include "data/text/strings.hpp"

namespace lasius::detail {

/// Whether the cells count up from 0 or from 1.
template <class Cells>
bool is_numbering(const Cells& cells) {
  if (std::empty(cells)) return false;
  double expected = parse_number(*std::begin(cells)) == 1 ? 1 : 0;
  for (const auto& cell : cells) {
    if (parse_number(cell) != expected++) return false;
  }
  return true;
}

}  // namespace lasius::detail
