#pragma once

#include <cstdint>
#include <span>

#include "core/json.hpp"
#include "data/input_cells.hpp"

// The rows that contributions compare a row with. Their cells are by input.
namespace lasius::detail {

/// Made-up rows, so that a model holds no row of its training. Each input has the quantiles of its
/// cells, in an order of its own. An input that is not read has none.
SparseCells made_up_background(const InputCells& cells, Rows rows, const RowWeights& weights,
                               const std::vector<bool>& is_read, std::uint64_t seed);

/// Some of this many rows as they are, evenly spaced.
SparseCells sampled_background(const InputCells& cells, std::size_t rows);

Json write_background(const SparseCells& background);
SparseCells read_background(const Json& json, std::span<const Column> inputs);

}  // namespace lasius::detail
