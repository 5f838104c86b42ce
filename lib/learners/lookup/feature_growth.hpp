#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "program/features.hpp"

namespace lasius::detail {

struct GrownFeatures {
  std::shared_ptr<const Features> features{};
  /// For each row of the table, the old row that it starts as. Unset: it starts at 0.
  std::vector<std::optional<std::size_t>> source_rows{};
};

/// Gives rows to the labels of `rows` that had none, and knots to numbers beyond the outer ones.
/// The inputs of `cells` are the old ones with more labels. The statistics of labels stay as they
/// are, and take a new label as a gap. With `keeps_unused`, a column that is unused stays so.
GrownFeatures grown_features(const Features& old, std::span<const Column> old_inputs,
                             const InputCells& cells, Rows rows, bool keeps_unused);

}  // namespace lasius::detail
