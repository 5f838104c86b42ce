#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "data/columns.hpp"
#include "data/weighted_values.hpp"
#include "lasius/dataset.hpp"

// Bringing a numeric column to the size that a network works with.
namespace lasius::detail {

/// encoded = (value - offset) * factor, where the value is first held within the limits. The factor
/// is 0 for what never varied.
struct Scale {
  double offset = 0;
  double factor = 0;
  double lowest = -HUGE_VAL;
  double highest = HUGE_VAL;

  [[nodiscard]] bool has_limits() const { return std::isfinite(lowest) || std::isfinite(highest); }
  [[nodiscard]] bool clips(double value) const { return value < lowest || value > highest; }
  [[nodiscard]] double apply(double value) const {
    return factor == 0 ? 0 : (std::clamp(value, lowest, highest) - offset) * factor;
  }
  bool operator==(const Scale&) const = default;
};

/// A value is an outlier if the gap between it and the bulk is this many times the bulk's range.
/// A heavy tail has no such gap, and so is kept whole.
inline constexpr double outlier_gap = 5;

/// Which values a scale holds within limits.
enum class Clipping {
  none,
  outliers,  ///< Those on a side where the training rows have outliers.
  far,       ///< All that lie far outside the bulk of the training rows.
};

/// The cells of `rows` that are no gaps and have a weight above 0.
std::vector<WeightedValue> known_values(const Column& column, Rows rows, const RowWeights& weights);

/// The least of these ascending values by which this share of their weight is reached.
double quantile_of(std::span<const WeightedValue> ascending, double share);

/// A scale without offset or factor, whose limits lie a little outside the bulk of the values.
Scale fit_limits(std::vector<WeightedValue> values, Clipping clipping);

struct NumericFit {
  double mean = 0;
  Scale scale;
};

NumericFit fit_numeric(std::vector<WeightedValue> values, Scaling scaling, Clipping clipping);

}  // namespace lasius::detail
