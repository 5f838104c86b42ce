#pragma once

#include <cstddef>
#include <optional>

#include "data/columns.hpp"
#include "lasius/metrics.hpp"

namespace lasius::detail {

/// Up to three targets that lie far outside all others, under the squared loss. More are a
/// population of their own.
struct StrayTargets {
  StrayTargets(const Dataset& data, Rows rows, std::optional<Loss> loss);

  [[nodiscard]] Notice notice() const;

  Dataset held;  ///< The table, with those targets at the edge of the others.
  std::size_t count = 0;
  double excess = 0;  ///< How much that clipping lowers the target's mean.
};

}  // namespace lasius::detail
