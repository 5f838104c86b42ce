#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "program/features.hpp"

namespace lasius::detail {

struct SparseInputs {
  std::vector<bool> is_sparse;  ///< For each input.
  std::vector<Term> terms;      ///< For the sparse inputs that occur often enough to learn from.
};

/// In a wide table, finds the numeric inputs that are mostly 0 in `rows`.
SparseInputs find_sparse_inputs(const InputCells& cells, Rows rows);

/// A standardised line through a column's tallied values; unset if they do not vary.
std::optional<Term> straight_line(std::size_t input, std::span<const WeightedValue> tally);

/// The least count that at most `most` of the counts reach, and no less than `least`.
std::size_t least_count_to_keep(std::vector<std::size_t> counts, std::size_t least,
                                std::size_t most);

}  // namespace lasius::detail
