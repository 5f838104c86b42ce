#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "model/outputs.hpp"
#include "program/runner.hpp"

namespace lasius::detail {

/// A trend goes on for this many times the range of its training rows.
inline constexpr double ranges_of_reach = 10;
inline constexpr std::size_t fewest_outer_rows = 5;

struct OuterTrend {
  Trend trend;  ///< Its slope is 0 unless the rows support one.
  /// Whether there were enough rows to judge. If not, dense networks extrapolate a little unaided.
  bool is_settled = false;
};

/// The trend beyond one end of an input. `rows` go from that end inward, and differ in the input. A
/// line with the outward slope `given` has been subtracted from the targets, and the trend adds to
/// it. Empty if too few rows are near the end.
std::optional<OuterTrend> trend_at_end(const Runner& model, const Outputs& outputs,
                                       const Dataset& data, const InputCells& cells,
                                       std::size_t input, Rows rows, double given);

}  // namespace lasius::detail
