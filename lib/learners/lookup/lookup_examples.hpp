#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/aligned.hpp"
#include "program/features.hpp"
#include "simd/lookup_kernels.hpp"

namespace lasius::detail {

/// Rows of a table by their features, in the layout of LookupRows. Make it inside Workers::run.
struct LookupExamples {
  /// Targets and weights start at 0.
  LookupExamples(const Features& own, const InputCells& cells, Rows rows);

  [[nodiscard]] std::size_t size() const { return targets.size(); }
  /// Rounds the position to the feature's unit.
  // NOLINTNEXTLINE(readability-make-member-function-const): the positions are part of its state
  void place(std::size_t example, std::size_t feature, float position) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative
    const auto rounded = static_cast<std::uint16_t>(position / units[feature] + 0.5F);
    positions[example * features + feature] = rounded;
  }
  [[nodiscard]] float position(std::size_t example, std::size_t feature) const {
    return static_cast<float>(positions[example * features + feature]) * units[feature];
  }
  [[nodiscard]] LookupRows view() const;

  std::size_t features;
  std::size_t interpolated;
  /// Not a std::vector, which one thread would first have to fill with zeros.
  std::unique_ptr<std::uint16_t[]> positions;  // NOLINT(modernize-avoid-c-arrays)
  AlignedVector<float> units;
  std::vector<std::size_t> term_starts;  ///< Empty if there are no terms.
  std::vector<std::uint32_t> term_rows;
  std::vector<float> term_values;
  std::vector<float> targets;
  std::vector<float> weights;
};

}  // namespace lasius::detail
