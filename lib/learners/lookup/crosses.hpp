#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "program/features.hpp"

// Which columns to cross. A network learns the interactions of a few labels by itself, but has too
// few rows of each pair where both columns have many labels.
namespace lasius::detail {

/// The cross of two columns, with the pairs of labels that occur in `rows`.
Cross cross_of(const InputCells& cells, Rows rows, std::size_t first, std::size_t second);

/// A column of labels, and how many of them the training rows use.
struct UsedLabels {
  std::size_t input;
  std::size_t count;
};

/// The crosses of these columns that tell more rows apart than either column does, but whose pairs
/// still repeat in `rows`. Call it inside Workers::run.
std::vector<Cross> find_crosses(const InputCells& cells, Rows rows,
                                std::vector<UsedLabels> columns);

}  // namespace lasius::detail
