#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

namespace lasius::detail {

/// Some numbers are codes or standard amounts, each with an effect of its own that no smooth curve
/// follows. A column of very many values has none of them.
struct RepeatedValues {
  std::vector<double> values{};  ///< Ascending.
  double roughness = 0;  ///< Of the values' mean targets. Noise about a smooth curve gives 1.
  std::size_t distinct = std::numeric_limits<std::size_t>::max();  ///< Repeated or not.

  /// Whether the targets clearly show that each value has an effect of its own.
  [[nodiscard]] bool act_as_labels() const;
};

/// `cells` has one for each target, and may have gaps.
RepeatedValues repeated_values(std::span<const double> cells, std::span<const float> targets);

}  // namespace lasius::detail
