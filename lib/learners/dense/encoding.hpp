#pragma once

#include <cstddef>
#include <vector>

#include "program/program.hpp"

// From a table's cells to a dense network's inputs. Each type of column has one encoder.
namespace lasius::detail {

/// What is learnt about a column before the network is.
struct EncodedColumn {
  double fill = 0;              ///< What a gap becomes: the mean, or the commonest label.
  std::vector<Scale> scales{};  ///< One for each of the inputs that the column becomes, if any.
  ColumnType type = ColumnType::numeric;
};

using Encoding = std::vector<EncodedColumn>;

/// The number of inputs of a network on this encoding.
std::size_t width_of(const Encoding& encoding);

Encoding fit_encoding(const InputCells& cells, Rows rows, const RowWeights& weights,
                      Scaling scaling, Clipping clipping = Clipping::none);

/// Writes a column of `rows.size()` floats for each of the network's inputs, `stride` apart.
void encode(const Encoding& encoding, const InputCells& cells, Rows rows, float* columns,
            std::size_t stride);

/// Notices about the numbers in `rows` that the encoding clips.
std::vector<Notice> clipping_notices(const Encoding& encoding, const InputCells& cells, Rows rows);

/// An input is `resting` + `multiple` x the share with which a feature picks its row.
struct InputRow {
  double multiple;
  double resting = 0;
};

/// Adds the features, whose table has a row for each of the network's inputs.
std::vector<InputRow> lower_encoding(const Encoding& encoding, LookUp& look_up);

}  // namespace lasius::detail
