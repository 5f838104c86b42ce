#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "core/checks.hpp"

namespace lasius::detail {

/// Throws OptionError unless `numbers` has each number below `size` once.
inline void require_permutation(std::string_view what, std::span<const int> numbers,
                                std::size_t size) {
  std::vector<bool> seen(size);
  bool valid = numbers.size() == size;
  for (const int number : numbers) {
    const auto index = static_cast<std::size_t>(number);
    valid = valid && index < size && !seen[index];
    if (valid) seen[index] = true;
  }
  if (!valid) fail<OptionError>("{} must have each of {} entries exactly once", what, size);
}

}  // namespace lasius::detail
