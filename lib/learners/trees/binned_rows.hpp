#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/aligned.hpp"
#include "learners/lookup/training_rows.hpp"
#include "program/forest.hpp"

namespace lasius::detail {

/// The training rows as trees read them: a byte for each feature. A number is a feature, and so is
/// each cycle of a time. Labels, and some pairs of them, give their counts and mean targets.
struct BinnedRows {
  /// Call it inside Workers::run.
  explicit BinnedRows(const TrainingRows& training);

  [[nodiscard]] std::size_t size() const { return bins.size(); }

  std::size_t padded_rows;
  Features features;                              ///< As in a Forest.
  std::vector<AlignedVector<std::uint8_t>> bins;  ///< A column for each of the curves.
};

}  // namespace lasius::detail
