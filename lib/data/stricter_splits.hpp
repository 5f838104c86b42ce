#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "data/splits.hpp"

// Shuffled rows put an id's rows, and the days around a date, on both sides of a split. These
// splits do not. Each is empty where the table has no such column, or splits by one already.
namespace lasius::detail {

struct ColumnSplits {
  std::string column{};
  std::vector<Split> splits{};
};

inline constexpr std::size_t id_folds = 4;

/// Cuts the ids into `id_folds`, and tests on the first `folds` of them.
ColumnSplits splits_by_ids(const Dataset& data, std::size_t folds, std::uint64_t seed);

/// One split, which tests on the latest fifth of the rows.
ColumnSplits splits_by_time(const Dataset& data);

}  // namespace lasius::detail
